/** The worker's side of a `TaskRunner`. A task takes its input, and a function that reports progress. */

import { cause } from "../words.ts";

export type Tasks = Record<string, (input: never, report: never) => unknown>;

export interface Request {
  module: WebAssembly.Module;
  name: string;
  input: unknown;
}

export type Reply = { progress: unknown } | { output: unknown } | { error: string };

export function serve(init: (options: { module_or_path: WebAssembly.Module }) => Promise<unknown>, tasks: Tasks): void {
  const reply = (message: Reply): void => postMessage(message);
  const answer = async ({ module, name, input }: Request): Promise<void> => {
    try {
      await init({ module_or_path: module });
      const task = tasks[name] as (input: unknown, report: (progress: unknown) => void) => unknown;
      reply({ output: await task(input, (progress) => reply({ progress })) });
    } catch (error) {
      reply({ error: cause(error) });
    }
  };
  addEventListener("message", ({ data }: MessageEvent<Request>) => void answer(data));
}
