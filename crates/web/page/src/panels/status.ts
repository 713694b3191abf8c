/** Whose turn it is, or how the game ended. Screen readers are told of each change. */

import type { Player, Seat } from "kinarow/judge";
import type { App } from "../app.ts";
import { stoneIcon } from "../board/stones.ts";
import { find } from "../dom.ts";
import { explainLast, explainStep, which } from "../game/explain.ts";
import { standing, stepName } from "../game/names.ts";
import { isMove } from "../game/session.ts";
import { isOnMainLine, nextMoment } from "../game/study.ts";
import { announce } from "../notices.ts";
import { refill } from "../refill.ts";
import { capitalised, counted } from "../words.ts";
import { SEAT_NAMES } from "./play.ts";
import { draftProblem } from "./setup.ts";

interface Status {
  headline: string;
  detail: string;
  stone: Player | null;
}

function sentences(...parts: (string | false | null)[]): string {
  return parts.filter(Boolean).join(" ");
}

function seatName({ session: { engine, mode } }: App, seat: Seat): string {
  if (!engine || mode !== "play") return SEAT_NAMES[seat];
  return engine.seat === seat ? "The engine" : "You";
}

/** The last turn, perhaps with what it `does`, or the last choice of the opening. */
function lastAct(app: App, does = ""): string {
  const { game, sides, node } = app;
  const { step, player, seat } = node ?? {};
  if (!step || !player || !seat) return "";
  if (step === "pass") return `${sides[player]} passed.`;
  if (isMove(step)) return `${sides[player]} played ${game.lastTurn.join(" and ")}${which(does)}.`;
  if (step.startsWith("+")) return `${sides[player]} offered ${game.offersToMake > 0 ? step.slice(1) : counted(game.offers.length, "move")}.`;
  return `${seatName(app, seat)} ${stepName(step, sides).replace(/^take/, "took").replace(/^ask/, "asked").replace(/^(place|make)/, "chose to $1")}.`;
}

/** What the opening asks for, as a headline and in more words; `null` if it is a plain move. */
function openingTask({ game, sides }: App): [string, string] | null {
  const [{ choices, offersToMake, stonesToPlace }, mover] = [game, sides[game.toMove]];
  if (choices.includes("1")) return ["ask for offers", `How many fifth moves must ${sides.first} offer?`];
  if (choices.length > 0) return ["choose a colour", `${mover} moves next.`];
  if (offersToMake > 0) return [`make ${counted(offersToMake, "offer")}`, `${sides.second} picks one as the fifth stone. No two may be symmetric.`];
  if (game.offers.length > 0) return ["pick an offer", `It becomes ${sides.first}’s fifth stone.`];
  if (stonesToPlace > 0) return [`place ${counted(stonesToPlace, "stone")}`, `${mover}’s now. Keep it even for the swap.`];
  return null;
}

function stonesDue({ game, node }: App): string | false {
  const { stonesLeft, toMove } = game;
  if (node?.player === toMove && game.stonesPerTurn > 1) return `Place ${counted(stonesLeft, "more stone")}.`;
  return stonesLeft > 1 && `Place ${stonesLeft} stones.`;
}

function ending(app: App): Status {
  const { game, tree, sides, session: { engine, mode } } = app;
  const result = game.done ? game.result : tree.ending?.claim;
  const winner = result === "first" || result === "second" ? result : null;
  const [verdict = "", cause] = standing(tree, sides).split(/: | (?=by |on time)/);
  const [line] = game.lines;
  const how = cause ?? `${line?.length} in a row, from ${line?.[0]} to ${line?.at(-1)}`;
  const isUnchosen = game.done && game.colour("opener") === null;
  const seat = game.side("opener") === winner ? "opener" : "other";
  if (winner && engine && mode === "play" && !isUnchosen) {
    return { headline: seat === engine.seat ? "The engine wins" : "You win!", detail: `${verdict}${game.done ? ":" : ""} ${how}.`, stone: winner };
  }
  const who = isUnchosen ? "The game ended before the colours were chosen." : winner && game.opening && `${SEAT_NAMES[seat]} had ${sides[winner]}.`;
  return { headline: verdict, detail: sentences(`${capitalised(how)}.`, who), stone: winner };
}

function playing(app: App): Status {
  const { game, session: { engine }, state: { hint, isHintWanted, failure }, sides } = app;
  const [stone, task] = [game.choices.length > 0 ? null : game.toMove, openingTask(app)];
  if (failure !== null && app.isEnginesTurn) return { headline: "The engine has failed", detail: `${capitalised(failure)}.`, stone };
  if (app.isEnginesTurn) return { headline: "The engine is thinking…", detail: lastAct(app), stone };
  const steps = hint?.map((step) => stepName(step, sides)).join(", then ");
  const advice = isHintWanted ? "Looking for a hint…" : hint && `Hint: ${steps}${which(explainLast(game, hint))}.`;
  if (task) {
    const headline = engine ? capitalised(task[0]) : `${SEAT_NAMES[game.seatToAct]}, ${task[0]}`;
    return { headline, detail: advice ?? sentences(!isMove(app.path.at(-1) ?? "") && game.offers.length === 0 && lastAct(app), task[1]), stone };
  }
  const mover = sides[game.toMove];
  const holder = engine ? `You are ${mover}.` : game.opening && `${SEAT_NAMES[game.seatToAct]} is ${mover}.`;
  return { headline: engine ? "Your turn" : `${mover} to move`, detail: advice ?? sentences(lastAct(app), holder, stonesDue(app)), stone };
}

function studying(app: App): Status {
  const { game, tree, sides } = app;
  const [moment, task, number] = [nextMoment(app), openingTask(app), game.moves.length];
  const place = isOnMainLine(app) ? `Move ${number} of ${tree.mainLine.filter(isMove).length}.` : `Move ${number}, in a variation.`;
  const remark = moment
    ? `The game went ${moment.move} here; better was ${moment.best}${which(moment.bestExplanation)}.`
    : sentences(lastAct(app, explainStep(app)), stonesDue(app));
  const headline = task && !tree.ending ? `${SEAT_NAMES[game.seatToAct]}, ${task[0]}` : standing(tree, sides);
  return { headline, detail: sentences(place, remark), stone: game.choices.length > 0 ? null : game.toMove };
}

function statusOf(app: App): Status {
  const { session: { mode }, state: { aim, tool }, game, tree } = app;
  if (mode === "setup") {
    const help = game.hasGravity ? "Tap a column to drop a disc, and a disc to take it out." : "Tap a point to place a stone, and again to lift it.";
    const blocking = "Tap a cell to block it, and again to free it.";
    return { headline: "Set up a position", detail: draftProblem(app) ?? (tool === "blocked" ? blocking : help), stone: tool === "first" || tool === "second" ? tool : null };
  }
  const hasEnded = tree.isOver || (mode === "study" && tree.ending !== null && tree.mainLine.join() === app.path.join());
  const status = hasEnded ? ending(app) : mode === "play" ? playing(app) : studying(app);
  return aim ? { ...status, detail: `Tap ${aim} again to ${game.offersToMake > 0 ? "offer" : "play"} it.` } : status;
}

export function mountStatus(app: App): void {
  let spoken = "";
  app.watch(() => {
    const { headline, detail, stone } = statusOf(app);
    find("#headline").textContent = headline;
    find("#detail").textContent = detail;
    find("#status").classList.toggle("busy", app.isEnginesTurn ? app.state.failure === null : app.state.isHintWanted);
    refill(find("#status-stone"), [stoneIcon(app.style, stone ?? "first"), ...(stone ? [] : [stoneIcon(app.style, "second")])]);
    const words = app.game.done ? `${lastAct(app)} ${headline}. ${detail}` : `${detail} ${headline}`;
    if (words !== spoken) announce((spoken = words));
  });
}
