/** Loads the package, and puts the parts of the page together. */

import init from "kinarow";
import { App } from "./app.ts";
import { mountBoard } from "./board/board.ts";
import { mountGames } from "./dialogs/games.ts";
import { mountHelp } from "./dialogs/help.ts";
import { mountNewGame } from "./dialogs/new-game.ts";
import { mountOpen, openLink } from "./dialogs/open.ts";
import { mountSave } from "./dialogs/save.ts";
import { find } from "./dom.ts";
import { newSheet } from "./game/sheet.ts";
import { Shelf, attempt } from "./keep/shelf.ts";
import { mountKeys } from "./keys.ts";
import { warn } from "./notices.ts";
import { mountAbout } from "./panels/about.ts";
import { mountAnalysis } from "./panels/analysis.ts";
import { mountModes } from "./panels/modes.ts";
import { mountPlay } from "./panels/play.ts";
import { mountPrompt } from "./panels/prompt.ts";
import { mountReview } from "./panels/review.ts";
import { mountSetup } from "./panels/setup.ts";
import { mountStatus } from "./panels/status.ts";
import { mountStudy } from "./panels/study.ts";
import { type Kit, Lane } from "./search/lane.ts";
import { runSearches } from "./search/searches.ts";
import { mountTheme } from "./theme.ts";
import { cause } from "./words.ts";

async function load(name: string): Promise<Response> {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name} is missing`);
  return response;
}

/** Fetches all that a worker needs, once, so that new ones can be started offline. */
async function loadKit(): Promise<Kit> {
  const [module, script] = await Promise.all([
    load("kinarow_bg.wasm").then(async (response) => WebAssembly.compile(await response.arrayBuffer())),
    load("worker.js").then((response) => response.text()),
  ]);
  return { module, scriptUrl: URL.createObjectURL(new Blob([script], { type: "text/javascript" })) };
}

async function start(): Promise<void> {
  mountTheme();
  const kit = await loadKit();
  await init({ module_or_path: kit.module });

  const [shelf, link] = [new Shelf(), location.hash];
  const app = new App(shelf, shelf.resume() ?? newSheet({ rules: "gomoku", engine: { seat: "other", level: "medium" } }));
  if (link) openLink(app, link);
  addEventListener("hashchange", ({ newURL }) => openLink(app, newURL));

  find("#loading").remove();
  find("#page").hidden = false;
  const panels = [mountModes, mountStatus, mountPrompt, mountPlay, mountStudy, mountAnalysis, mountReview, mountSetup, mountAbout];
  for (const mount of [mountBoard, ...panels, mountNewGame, mountSave, mountGames, mountHelp, mountKeys]) mount(app);
  mountOpen(app, new Lane(kit));
  runSearches(app, kit);

  addEventListener("error", ({ error }) => warn(`That did not work: ${cause(error)}.`));
  // Without a service worker, as over plain HTTP, the page still works offline until it is closed.
  await attempt(() => navigator.serviceWorker.register("offline.js").catch(() => null));
}

start().catch((error: unknown) => warn(`The page cannot start: ${cause(error)}.`));
