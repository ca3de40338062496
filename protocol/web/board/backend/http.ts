// The client of protocol/web/server/board_server.hpp.

import type * as kelso from "../../../javascript/src/types.js";
import { KelsoError } from "../../../javascript/src/types.js";
import type { Backend, NamedFiles, PageOption } from "../backend.js";
import { linesOf, post, textOf, valueOf } from "./transport.js";

interface Job {
  name: string;
  /** Whether the server knows of it yet. */
  begun: boolean;
  stopped: boolean;
}

async function ask<Value>(path: string, request: object): Promise<Value> {
  return valueOf(await textOf(await post(path, JSON.stringify(request))));
}

class ServedFiles implements NamedFiles {
  readonly #versions = new Map<number, string>();

  list(): Promise<string[]> {
    return ask("files/list", {});
  }

  async read(index: number): Promise<string> {
    const reply = await textOf(await post("files/read", JSON.stringify({ index })));
    const textStart = reply.indexOf("\n") + 1;
    this.#versions.set(index, valueOf(reply.slice(0, textStart)));
    return reply.slice(textStart);
  }

  async save(index: number, record: number | null, game: kelso.GameDraft): Promise<void> {
    const version = this.#versions.get(index);
    this.#versions.set(index, await ask("files/save", { index, record, game, version }));
  }
}

/** The native engine, behind `kelso board`. */
export class HttpBackend implements Backend {
  readonly files = new ServedFiles();
  readonly #options = new Map<PageOption, kelso.OptionValue>();
  readonly #jobs = new Set<Job>();
  #lastJob: Promise<unknown> = Promise.resolve();

  position(place: kelso.Place = {}): Promise<kelso.Position> {
    return ask("call/position", place);
  }

  refusal(attempt: kelso.Place & { move: string }): Promise<kelso.Refusal | null> {
    return ask("call/refusal", attempt);
  }

  diagram(place: kelso.Place = {}): Promise<string> {
    return ask("call/diagram", place);
  }

  openings(set: kelso.Deck | "named" = "3move"): Promise<kelso.Opening[]> {
    return ask("call/openings", { set });
  }

  findOpening(request: { text: string; deck?: kelso.Deck }): Promise<kelso.Opening> {
    return ask("call/findOpening", request);
  }

  exploreGames(request: kelso.ExploreRequest): Promise<kelso.Exploration | null> {
    return ask("call/exploreGames", request);
  }

  nextPuzzle(request: kelso.PuzzleRequest = {}): Promise<kelso.Exercise | null> {
    return ask("call/nextPuzzle", request);
  }

  drills(request: { progress?: string } = {}): Promise<kelso.Exercise[]> {
    return ask("call/drills", request);
  }

  progress(request: kelso.ProgressChange): Promise<kelso.Progress> {
    return ask("call/progress", request);
  }

  findPuzzles(request: { game: kelso.GameDraft; nodes?: number }): Promise<kelso.Exercise[]> {
    return this.#enqueue("findPuzzles", request);
  }

  findMistakes(request: { game: kelso.GameDraft } & kelso.Limits): Promise<kelso.Exercise[]> {
    return this.#enqueue("findMistakes", request);
  }

  attempt(request: kelso.Attempt & { move: string }): Promise<kelso.Feedback> {
    return this.#enqueue("attempt", request);
  }

  hint(request: kelso.Attempt | (kelso.Place & kelso.Limits)): Promise<kelso.Hint> {
    return this.#enqueue("hint", request);
  }

  listGames(text: string, shelving?: kelso.Shelving): Promise<kelso.ListedGame[]> {
    return ask("call/listGames", { ...shelving, text });
  }

  readPdn(text: string, rule: Pick<kelso.Place, "maxCapture"> = {}): Promise<kelso.PdnContents> {
    return ask("call/readPdn", { ...rule, text });
  }

  writePdn(game: kelso.GameDraft): Promise<string> {
    return ask("call/writePdn", game);
  }

  probe(place: kelso.Place): Promise<kelso.Probe | null> {
    return ask("call/probe", place);
  }

  bookMoves(place: kelso.Place = {}): Promise<kelso.BookMove[]> {
    return ask("call/bookMoves", place);
  }

  search({ onProgress, ...request }: kelso.SearchRequest = {}): Promise<kelso.SearchResult> {
    return this.#enqueue("search", request, onProgress);
  }

  review({ onProgress, ...request }: kelso.ReviewRequest): Promise<kelso.Review> {
    return this.#enqueue("review", request, onProgress);
  }

  solve({ onProgress, ...request }: kelso.SolveRequest): Promise<kelso.Solution> {
    return this.#enqueue("solve", request, onProgress);
  }

  acceptsDraw(offer: kelso.Place & { engineSide: kelso.Position["turn"] }): Promise<boolean> {
    return this.#enqueue("acceptsDraw", offer);
  }

  async newGame(): Promise<void> {
    await this.#enqueue("newGame", {});
  }

  stop(): void {
    for (const job of this.#jobs) {
      if (job.begun && !job.stopped) sendStop(job);
      job.stopped = true;
    }
  }

  setOption(name: PageOption, value: kelso.OptionValue): Promise<void> {
    this.#options.set(name, value);
    return Promise.resolve();
  }

  async decode(bytes: ArrayBuffer | Uint8Array<ArrayBuffer>): Promise<string> {
    return plainUtf8(bytes) ?? textOf(await post("decode", bytes));
  }

  /** The engine's jobs run one at a time, each with the options that held when it was asked for. */
  #enqueue<Value>(method: string, request: object, onProgress?: (it: never) => void) {
    const job = { name: crypto.randomUUID(), begun: false, stopped: false };
    const options = [...this.#options].map((option) => option.join("=")).join();
    const body = JSON.stringify(request);
    const run = async (): Promise<Value> => {
      const headers = { "Kelso-Job": job.name, "Kelso-Options": options };
      const response = await post(`call/${method}`, body, headers);
      job.begun = true;
      if (job.stopped) sendStop(job);
      for await (const line of linesOf(response)) {
        if (!line.startsWith('{"progress"')) return valueOf(line);
        onProgress?.((JSON.parse(line) as { progress: never }).progress);
      }
      throw new KelsoError("closed", "Kelso has stopped");
    };
    this.#jobs.add(job);
    const result = this.#lastJob.then(run).finally(() => this.#jobs.delete(job));
    this.#lastJob = result.catch(() => undefined);
    return result;
  }
}

// If this fails, so does the job, which says why.
function sendStop(job: Job): void {
  post("stop", job.name).catch(() => undefined);
}

/** Most files need no decoder, and so are not held to the limit on a request. */
function plainUtf8(bytes: BufferSource): string | undefined {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}
