/** Runs one task at a time in a worker, whose code is fetched when it is first needed. */

import { cause } from "../words.ts";
import type { EngineTasks } from "./engine.ts";
import type { FileTasks } from "./files.ts";
import type { Reply, Request, Tasks } from "./serve.ts";

type Input<Task extends Tasks[string]> = Parameters<Task>[0];
type Output<Task extends Tasks[string]> = Awaited<ReturnType<Task>>;
type Progress<Task extends Tasks[string]> = Parameters<Task> extends [unknown, (progress: infer P) => void] ? P : never;

export interface Job<All extends Tasks, Name extends keyof All & string> {
  name: Name;
  input: Input<All[Name]> | Promise<Input<All[Name]>>;
  onProgress?: (progress: Progress<All[Name]>) => void;
  onDone: (output: Output<All[Name]>) => void;
  onError: (cause: string) => void;
  /** The answer is held back until so long after the start. */
  leastMs?: number;
}

interface Code {
  module: WebAssembly.Module;
  scriptUrl: string;
}

async function download(name: string): Promise<ArrayBuffer> {
  const response = await fetch(name).catch(() => null);
  if (!response?.ok) throw new Error("a part of the page could not be downloaded");
  return response.arrayBuffer();
}

/** Loads something once, so that it is at hand offline. A failure is not remembered. */
function once<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () => (loading ??= load().catch((error: unknown) => {
    loading = undefined;
    throw error;
  }));
}

/** Fetches all that a worker needs. */
function loader(script: string, wasm: string): () => Promise<Code> {
  return once(async () => {
    const [text, module] = await Promise.all([download(script), download(wasm).then((bytes) => WebAssembly.compile(bytes))]);
    return { module, scriptUrl: URL.createObjectURL(new Blob([text], { type: "text/javascript" })) };
  });
}

export const loadBook = once(() => download("connect4.book"));
export const loadEngine = loader("engine.js", "engine_bg.wasm");
export const loadFiles = loader("files.js", "kinarow_bg.wasm");

export class TaskRunner<All extends Tasks> {
  private readonly load: () => Promise<Code>;
  private worker: Worker | null = null;
  private isBusy = false;
  /** Counts the jobs, so that the answer to an earlier one is never heard. */
  private turn = 0;
  private wanted: string | null = null;

  constructor(load: () => Promise<Code>) {
    this.load = load;
  }

  /** Runs the job that has this key, unless it was wanted last. With `null`, none. */
  want<Name extends keyof All & string>(key: string | null, job: () => Job<All, Name>): void {
    if (key === this.wanted) return;
    this.wanted = key;
    if (key === null) this.cancel();
    else this.run(job());
  }

  /** Runs a job in place of the one in hand. */
  run<Name extends keyof All & string>(job: Job<All, Name>): void {
    this.cancel();
    const [turn, due] = [this.turn, performance.now() + (job.leastMs ?? 0)];
    const ifCurrent = <T>(act: (value: T) => void) => (value: T): void => {
      if (turn === this.turn) act(value);
    };
    const fail = ifCurrent((error: unknown) => {
      this.cancel();
      job.onError(cause(error));
    });
    const hear = ifCurrent(({ data }: MessageEvent<Reply>) => {
      if ("error" in data) return fail(data.error);
      if ("progress" in data) return job.onProgress?.(data.progress as Progress<All[Name]>);
      this.isBusy = false;
      setTimeout(ifCurrent(job.onDone), due - performance.now(), data.output);
    });
    Promise.all([this.load(), job.input]).then(ifCurrent(([{ module, scriptUrl }, input]: [Code, unknown]) => {
      this.isBusy = true;
      this.worker ??= new Worker(scriptUrl);
      this.worker.onmessage = hear;
      this.worker.onerror = (event) => {
        // Otherwise the page would hear of it again, with no cause.
        event.preventDefault();
        fail("its worker has stopped");
      };
      this.worker.postMessage({ module, name: job.name, input } satisfies Request);
    })).catch(fail);
  }

  /** A search cannot hear a message while it runs, so its worker is ended. */
  cancel(): void {
    this.turn += 1;
    if (this.isBusy) this.close();
  }

  close(): void {
    this.worker?.terminate();
    [this.worker, this.isBusy] = [null, false];
  }
}

export const engineRunner = (): TaskRunner<EngineTasks> => new TaskRunner(loadEngine);
export const fileRunner = (): TaskRunner<FileTasks> => new TaskRunner(loadFiles);

/** Runs one task in a worker of its own. */
export function askFileWorker<Name extends keyof FileTasks>(name: Name, input: Input<FileTasks[Name]>): Promise<Output<FileTasks[Name]>> {
  const runner = fileRunner();
  const answer = new Promise<Output<FileTasks[Name]>>((onDone, reject) => runner.run({ name, input, onDone, onError: (why) => reject(new Error(why)) }));
  return answer.finally(() => runner.close());
}
