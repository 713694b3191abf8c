/** The worker that reads and writes files. It has the whole package, which the page needs for nothing else. */

import init, { GameRecord, GameTree, type Stored, type WritableFormat, type Written, formats } from "kinarow";
import type { Facts } from "../game/session.ts";
import { list, readOne } from "./listing.ts";
import { serve } from "./serve.ts";

function write({ tree, record, facts, format }: { tree: Stored; record: Stored | null; facts: Facts; format: WritableFormat | "svg" }): Written {
  const { names, event, date } = facts;
  const game = GameTree.fromJSON(tree);
  const whole = record ? GameRecord.fromJSON(record).withTree(game) : new GameRecord(game, { names: [names.first, names.second], event, date });
  return format === "svg" ? { text: whole.toSvg(), losses: [] } : whole.write(format);
}

const tasks = { list, readOne, write, formats };
export type FileTasks = typeof tasks;

serve(init, tasks);
