import type { Backend, PageOption } from "../backend.js";

type Options = Partial<Record<PageOption, number | boolean>>;

/** A long job, for which the live analysis waits. */
export type Task = "review" | "solver";

/** Shares the one engine among analysis, play, hints, reviews and proofs: the latest job has it. */
export class Thinker {
  task: Task | undefined;
  #job = new AbortController();
  #done: Promise<unknown> = Promise.resolve();
  readonly #options = new Map<string, number | boolean>();

  constructor(
    private readonly backend: Backend,
    private readonly onTaskChange: () => void,
  ) {}

  /** Gives nothing if the job was overtaken. A job checks its signal before each search. */
  run<Value>(
    options: Options,
    job: (signal: AbortSignal) => Promise<Value>,
    task?: Task,
  ): Promise<Value | undefined> {
    this.#abort();
    const { signal } = (this.#job = new AbortController());
    const result = this.#done.then(async () => {
      try {
        if (!signal.aborted) await this.#set(options);
        if (signal.aborted) return undefined;
        const value = await job(signal);
        return signal.aborted ? undefined : value;
      } finally {
        if (!signal.aborted) this.#setTask(undefined);
      }
    });
    this.#done = result.catch(() => undefined);
    this.#setTask(task);
    return result;
  }

  cancel(): void {
    this.#abort();
    this.#setTask(undefined);
  }

  #abort(): void {
    if (this.#job.signal.aborted) return;
    this.#job.abort();
    this.backend.stop();
  }

  #setTask(task: Task | undefined): void {
    if (task === this.task) return;
    this.task = task;
    this.onTaskChange();
  }

  async #set(options: Options): Promise<void> {
    for (const [name, value] of Object.entries(options)) {
      if (this.#options.get(name) !== value)
        await this.backend.setOption(name as PageOption, value);
      this.#options.set(name, value);
    }
  }
}
