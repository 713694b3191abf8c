/** A move's value, in words. */

import { counted, percent } from "../words.ts";
import type { Candidate } from "../workers/analysis.ts";

export function resultOf({ isProved, expected }: Candidate): "win" | "draw" | "loss" | "estimate" {
  if (!isProved) return "estimate";
  if (expected === 0.5) return "draw";
  return expected === 1 ? "win" : "loss";
}

/** Whether a search has seen the end of the game. */
export function isDecided({ expected }: Candidate): boolean {
  return expected === 0 || expected === 1;
}

/** Short enough for a cell: `W5`, `D`, `L4`, or an expected score in percent. */
export function briefValue(candidate: Candidate): string {
  const result = resultOf(candidate);
  if (result === "estimate") return String(Math.round(candidate.expected * 100));
  return `${result.charAt(0).toUpperCase()}${candidate.plies ?? ""}`;
}

export function spokenValue(candidate: Candidate): string {
  const result = resultOf(candidate);
  if (result === "estimate" && isDecided(candidate)) return `a ${candidate.expected === 1 ? "win" : "loss"}, not yet proved`;
  if (result === "estimate") return `about ${percent(candidate.expected)}`;
  return `a proved ${result}${candidate.plies === null ? "" : ` in ${counted(candidate.plies, "stone")}`}`;
}
