/** Whose turn it is, or how the game ended. Screen readers are told of each change. */

import type { Player } from "kinarow";
import type { App } from "../app.ts";
import { betterMove } from "../board/scene.ts";
import { stoneIcon } from "../board/stones.ts";
import { find, refill } from "../dom.ts";
import { standing } from "../game/names.ts";
import { isChoice, isTrying, movesOf } from "../game/sheet.ts";
import { announce } from "../notices.ts";
import { counted } from "../words.ts";
import { actorName } from "./play.ts";
import { draftProblem } from "./setup.ts";

interface Status {
  headline: string;
  detail: string;
  stone: Player | null;
}

/** The last turn, or the last choice of the opening. */
function lastAct({ game, sides, position }: App): string {
  const step = position.steps.at(-1);
  if (step === undefined) return "";
  if (isChoice(step)) return step === "place" ? "Two more stones are to be placed." : "The colours are chosen.";
  const opponent = game.toMove === "first" ? "second" : "first";
  if (step === "pass") return `${sides[opponent]} passed.`;
  return `${sides[game.stones.first.includes(step) ? "first" : "second"]} played ${game.lastTurn.join(" and ")}.`;
}

function ending(app: App): Status {
  const { game, sheet } = app;
  const winner = game.result === "first" || game.result === "second" ? game.result : null;
  const [verdict = "", cause] = standing(game).split(": ");
  const [line] = game.lines;
  const how = cause ?? `${line?.length} in a row, from ${line?.[0]} to ${line?.at(-1)}`;
  if (!winner || !sheet.engine || sheet.mode !== "play") return { headline: verdict, detail: `${cause && !winner ? "Nobody won: " : ""}${how}.`, stone: winner };
  const headline = game.colour(sheet.engine.seat) === winner ? "The engine wins" : "You win!";
  return { headline, detail: `${verdict}: ${how}.`, stone: winner };
}

function playing(app: App): Status {
  const { game, sheet, state, sides } = app;
  const stone = game.toMove;
  if (app.isEnginesTurn) return { headline: "The engine is thinking…", detail: lastAct(app), stone };
  const hint = state.isHintWanted ? "Looking for a hint…" : state.hint && `Hint: ${state.hint.join(", then ")}.`;
  const actor = actorName(app, game.seatToAct);
  if (game.choices.length > 0) {
    return { headline: sheet.engine ? "Choose your colour" : `${actor} chooses`, detail: hint ?? `Swap2: ${sides[stone]} moves next.`, stone: null };
  }
  if (game.stonesToPlace > 0) {
    const headline = `${sheet.engine ? "Place" : `${actor}:`} ${counted(game.stonesToPlace, "stone")}`;
    return { headline, detail: hint ?? `Swap2: a ${sides[stone].toLowerCase()} one now. Keep it even, since your opponent picks a colour.`, stone };
  }
  const facts = [lastAct(app), sheet.engine && `You are ${sides[stone]}.`, game.stonesLeft > 1 && `Place ${game.stonesLeft} stones.`];
  return { headline: sheet.engine ? "Your turn" : standing(game), detail: hint ?? facts.filter(Boolean).join(" "), stone };
}

function studying(app: App): Status {
  const { game, sheet } = app;
  const [better, { at }, moves] = [betterMove(sheet), sheet.study, movesOf(sheet)];
  const place = isTrying(sheet) ? "Trying other moves." : `Move ${at} of ${moves.length}.`;
  const advice = `The game went ${moves[at]} here; ${better} was better.`;
  const remark = better ? advice : lastAct(app) || "Play on the board to try moves.";
  return { headline: standing(game), detail: `${place} ${remark}`, stone: game.toMove };
}

function statusOf(app: App): Status {
  const { sheet, state } = app;
  if (sheet.mode === "setup") {
    const detail = draftProblem(app) ?? "Tap a point to place a stone, and again to lift it.";
    return { headline: "Set up a position", detail, stone: state.tool };
  }
  if (app.isOver) return ending(app);
  const status = sheet.mode === "play" ? playing(app) : studying(app);
  if (!state.aim) return status;
  const foul = app.forbidden[state.aim];
  const detail = foul ? `${state.aim} is forbidden (${foul}), and would lose the game.` : `Tap ${state.aim} again to play it.`;
  return { ...status, detail };
}

export function mountStatus(app: App): void {
  let spoken = "";
  app.watch(() => {
    const { headline, detail, stone } = statusOf(app);
    find("#headline").textContent = headline;
    find("#detail").textContent = detail;
    find("#status").classList.toggle("busy", app.isEnginesTurn || app.state.isHintWanted);
    refill(find("#status-stone"), [stoneIcon(app.look, stone ?? "first"), ...(stone ? [] : [stoneIcon(app.look, "second")])]);
    const words = app.isOver ? `${lastAct(app)} ${headline}. ${detail}` : `${detail} ${headline}`;
    if (words !== spoken) announce((spoken = words));
  });
}
