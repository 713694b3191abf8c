/** A worker that does one task at a time. */

import type { Input, Output, Progress, Reply, Request, TaskName } from "./tasks.ts";

/** What a new worker is made from. */
export interface Kit {
  module: WebAssembly.Module;
  scriptUrl: string;
}

export interface Job<Name extends TaskName> {
  name: Name;
  input: Input<Name>;
  onProgress?: (progress: Progress<Name>) => void;
  onDone: (output: Output<Name>) => void;
  onError: (cause: string) => void;
  /** The answer is held back until so long after the start. */
  leastMs?: number;
}

export class Lane {
  private readonly kit: Kit;
  private worker: Worker | null = null;
  private isBusy = false;
  private timer = 0;
  private wanted = "";

  constructor(kit: Kit) {
    this.kit = kit;
  }

  /** Runs this job, unless the same one was wanted last. With `null`, none. */
  want<Name extends TaskName>(job: Job<Name> | null): void {
    const wanted = job ? JSON.stringify([job.name, job.input]) : "";
    if (wanted === this.wanted) return;
    this.wanted = wanted;
    if (job) this.run(job);
    else this.cancel();
  }

  /** Runs a job in place of the one in hand, which is never heard of again. */
  run<Name extends TaskName>(job: Job<Name>): void {
    this.cancel();
    const worker = (this.worker ??= new Worker(this.kit.scriptUrl));
    const due = performance.now() + (job.leastMs ?? 0);
    const fail = (cause: string): void => {
      this.cancel();
      job.onError(cause);
    };
    worker.onerror = () => fail("the worker could not be started");
    worker.onmessage = ({ data }: MessageEvent<Reply<Name>>) => {
      if ("error" in data) return fail(data.error);
      if ("progress" in data) return job.onProgress?.(data.progress);
      this.isBusy = false;
      this.timer = window.setTimeout(() => job.onDone(data.output), due - performance.now());
    };
    this.isBusy = true;
    worker.postMessage({ module: this.kit.module, name: job.name, input: job.input } satisfies Request);
  }

  /** A search cannot hear a message while it runs, so its worker is ended. */
  cancel(): void {
    clearTimeout(this.timer);
    if (!this.worker || !this.isBusy) return;
    this.worker.onmessage = this.worker.onerror = null;
    this.worker.terminate();
    [this.worker, this.isBusy] = [null, false];
  }
}
