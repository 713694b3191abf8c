/** What does not fit in `localStorage` goes into IndexedDB, which holds far more but answers only later. */

const NAME = "kinarow";
const TEXTS = "texts";

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(new Error(request.error?.message));
  });
}

let opening: Promise<IDBDatabase> | undefined;

function database(): Promise<IDBDatabase> {
  if (!opening) {
    const request = indexedDB.open(NAME);
    request.onupgradeneeded = () => request.result.createObjectStore(TEXTS);
    opening = result(request);
  }
  return opening;
}

/** All that has overflowed, by its key. A browser that refuses its storage has none. */
export async function readOverflow(): Promise<Map<string, string>> {
  try {
    const texts = (await database()).transaction(TEXTS).objectStore(TEXTS);
    const [keys, values] = await Promise.all([result(texts.getAllKeys()), result(texts.getAll() as IDBRequest<string[]>)]);
    return new Map(values.map((text, index) => [keys[index] as string, text]));
  } catch {
    return new Map();
  }
}

export interface Change {
  key: string;
  /** The new text, or `null` to remove it. */
  text: string | null;
  /** What this tab takes to be there. Any other text is another tab's, and moves to the `spareKey` if there is one. */
  expected: string | undefined;
  spareKey: string | null;
}

/** Settles once the change is stored. Changes are made in the order of the calls. */
export async function writeOverflow({ key, text, expected, spareKey }: Change): Promise<void> {
  const transaction = (await database()).transaction(TEXTS, "readwrite");
  const texts = transaction.objectStore(TEXTS);
  const found = texts.get(key);
  found.onsuccess = () => {
    if (spareKey !== null && found.result !== undefined && found.result !== expected) texts.put(found.result, spareKey);
    if (text === null) texts.delete(key);
    else texts.put(text, key);
  };
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(new Error(transaction.error?.message));
  });
}
