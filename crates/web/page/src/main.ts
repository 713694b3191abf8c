/** Loads the rules, and puts the parts of the page together. The engine and the file readers come later. */

import init, { GameTree } from "kinarow/judge";
import { App } from "./app.ts";
import { mountBoard } from "./board/board.ts";
import { mountFoul } from "./dialogs/foul.ts";
import { mountGames } from "./dialogs/games.ts";
import { mountHelp } from "./dialogs/help.ts";
import { mountNewGame } from "./dialogs/new-game.ts";
import { mountOpen } from "./dialogs/open.ts";
import { mountSave } from "./dialogs/save.ts";
import { find } from "./dom.ts";
import { type Session, newSession } from "./game/session.ts";
import { keepFocus, mountKeys } from "./keys.ts";
import { warn } from "./notices.ts";
import { mountAbout } from "./panels/about.ts";
import { mountAnalysis } from "./panels/analysis.ts";
import { mountForcedWin } from "./panels/forced-win.ts";
import { mountModes } from "./panels/modes.ts";
import { mountMoves } from "./panels/moves.ts";
import { mountPlay } from "./panels/play.ts";
import { mountPrompt } from "./panels/prompt.ts";
import { mountReview } from "./panels/review.ts";
import { mountSetup } from "./panels/setup.ts";
import { mountStatus } from "./panels/status.ts";
import { mountStudy } from "./panels/study.ts";
import { watchPresses } from "./refill.ts";
import { runSearches } from "./search/searches.ts";
import { load, openLink } from "./storage/open.ts";
import { lastOpponent } from "./storage/opponent.ts";
import { readOverflow } from "./storage/overflow.ts";
import { GameStore } from "./storage/store.ts";
import { guardTaps } from "./taps.ts";
import { mountTheme } from "./theme.ts";
import { keepForOffline } from "./updates.ts";
import { cause } from "./words.ts";

async function firstSession(store: GameStore): Promise<Session> {
  const latest = store.latest();
  try {
    if (latest) {
      const session = await load(latest);
      store.take(latest.key, session);
      return session;
    }
  } catch (error) {
    warn(`Your last game cannot be opened: ${cause(error)}. It stays in My games.`);
  }
  return newSession(new GameTree("gomoku"), { engine: lastOpponent() });
}

async function start(): Promise<void> {
  mountTheme();
  watchPresses();
  guardTaps();
  const overflow = readOverflow();
  await init({ module_or_path: fetch("judge_bg.wasm").then((response) => response.arrayBuffer()) });

  const [link, store] = [location.hash, new GameStore(await overflow)];
  const app = new App(store, await firstSession(store));
  if (link) await openLink(app, link);
  addEventListener("hashchange", ({ newURL }) => void openLink(app, newURL));
  addEventListener("pagehide", () => app.flush());

  find("#loading").remove();
  find("#page").hidden = false;
  const panels = [mountModes, mountStatus, mountPrompt, mountPlay, mountSetup, mountAbout];
  const study = [mountStudy, mountMoves, mountAnalysis, mountForcedWin, mountReview];
  const dialogs = [mountNewGame, mountOpen, mountSave, mountGames, mountHelp, mountFoul];
  for (const mount of [mountBoard, ...panels, ...study, ...dialogs, mountKeys, keepFocus, runSearches]) mount(app);

  addEventListener("error", ({ error }) => warn(`That did not work: ${cause(error)}.`));
  await keepForOffline();
}

start().catch((error: unknown) => warn(`The page cannot start: ${cause(error)}.`));
