/** Fetches the rest of the page once the board is up, for offline use, and says when a new version is ready. */

import { offer } from "./notices.ts";
import { attempt } from "./storage/store.ts";
import { loadEngine, loadFiles } from "./workers/runner.ts";

/** The file readers wait so long, to leave a slow line to the engine. */
const IDLE_MS = 4000;

export async function keepForOffline(): Promise<void> {
  // Over plain HTTP there is none, and the page works offline only until it is closed.
  const workers = attempt(() => navigator.serviceWorker);
  let isCached = Boolean(workers?.controller);
  workers?.addEventListener("controllerchange", () => {
    if (isCached) offer("A new version of this page is ready.", "Reload", () => location.reload());
    isCached = true;
  });
  // What fails here is tried again when it is used.
  await loadEngine().catch(() => null);
  // A cached page takes all its parts at once, before a new version can replace them.
  if (!isCached) await new Promise((resolve) => setTimeout(resolve, IDLE_MS));
  await loadFiles().catch(() => null);
  const registration = await workers?.register("offline.js").catch(() => null);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) void registration?.update().catch(() => null);
  });
}
