/** Runs one task at a time, away from the page. */

import init from "kinarow";
import { type Request, tasks } from "./search/tasks.ts";
import { cause } from "./words.ts";

type Task = (input: unknown, report: (progress: unknown) => void) => unknown;

async function answer({ module, name, input }: Request): Promise<void> {
  try {
    await init({ module_or_path: module });
    postMessage({ output: await (tasks[name] as Task)(input, (progress) => postMessage({ progress })) });
  } catch (error) {
    postMessage({ error: cause(error) });
  }
}

addEventListener("message", ({ data }: MessageEvent<Request>) => void answer(data));
