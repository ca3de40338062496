import { Channel, type JobOptions } from "./channel.js";
import type { StartWorker } from "./messages.js";
import { loadBook, loadModule } from "./payloads.js";
import { canShareMemory } from "./signal.js";
import type * as kelso from "./types.js";
import { KelsoError } from "./types.js";

const PONDER_HITS = ["ponderhit", "ponder-hit"];

/** Kelso in a worker. Searches and options take effect in the order in which they are asked for. */
export class Engine implements kelso.Service {
  readonly #searcher: Channel;
  readonly #listeners = new Set<(line: string) => void>();
  #referee: Channel | undefined;
  #book: Promise<unknown> | undefined;
  #closed = false;

  private constructor(
    private readonly startWorker: StartWorker,
    /** How many threads the searches can have. */
    readonly threads: number,
  ) {
    this.#searcher = this.#open(threads - 1);
  }

  /** @internal */
  static async start(startWorker: StartWorker, setup: kelso.EngineSetup): Promise<Engine> {
    const { threads: option, ...others } = Object.fromEntries(
      Object.entries(setup.options ?? {}).map(([name, value]) => [name.toLowerCase(), value]),
    );
    const threads = Number(setup.threads ?? option ?? 1);
    if (!Number.isInteger(threads) || threads < 1 || threads > 64) {
      throw new KelsoError("bad-input", `threads must be from 1 to 64, not ${threads}`);
    }
    const engine = new Engine(startWorker, canShareMemory ? threads : 1);
    try {
      await engine.setOption("Threads", engine.threads);
      for (const [name, value] of Object.entries(others)) await engine.setOption(name, value);
    } catch (error) {
      await engine.close();
      throw error;
    }
    return engine;
  }

  search({ onProgress, ...request }: kelso.SearchRequest = {}): Promise<kelso.SearchResult> {
    return call(this.#searcher, "search", request, { signals: ["stop"], onProgress });
  }

  /** Judges each move of a game, with the limit for each position. */
  review({ onProgress, ...request }: kelso.ReviewRequest): Promise<kelso.Review> {
    return call(this.#searcher, "review", request, { signals: ["stop"], onProgress });
  }

  /** Proves a win, loss or draw. With no limit it goes on until it is done or stopped. */
  solve({ onProgress, ...request }: kelso.SolveRequest): Promise<kelso.Solution> {
    return call(this.#searcher, "solve", request, { signals: ["stop"], onProgress });
  }

  /** Whether the engine, playing that side, agrees to a draw. */
  acceptsDraw(offer: kelso.Place & { engineSide: kelso.Position["turn"] }): Promise<boolean> {
    return call(this.#searcher, "acceptsDraw", offer);
  }

  /** Makes every search, review and proof so far finish with what it has. */
  stop(): void {
    this.#searcher.signal("stop");
  }

  async setOption(name: string, value: kelso.OptionValue = ""): Promise<void> {
    if (/^\s*threads\s*$/i.test(name) && Number(value) > this.threads) throw this.#tooManyThreads();
    const book = /own.?book/i.test(name) && value ? this.#fetchBook() : undefined;
    await Promise.all([book, call(this.#searcher, "setOption", { name, value: String(value) })]);
  }

  /** Forgets what earlier searches learned. */
  async newGame(): Promise<void> {
    await call(this.#searcher, "newGame", {});
  }

  /** The pieces, the legal moves and the result. It does not wait for a search. */
  position(place: kelso.Place = {}): Promise<kelso.Position> {
    return this.#askReferee("position", place);
  }

  /** Why a move is illegal, or null. It does not wait for a search. */
  refusal(attempt: kelso.Place & { move: string }): Promise<kelso.Refusal | null> {
    return this.#askReferee("refusal", attempt);
  }

  /** The board as SVG. It does not wait for a search. */
  diagram(place: kelso.Place = {}): Promise<string> {
    return this.#askReferee("diagram", place);
  }

  /** The ballots in play of a deck, or the named openings. It does not wait for a search. */
  openings(set: kelso.Deck | "named" = "3move"): Promise<kelso.Opening[]> {
    return this.#askReferee("openings", { set });
  }

  /** An opening by its name or number, or moves with their name. */
  findOpening(request: { text: string; deck?: kelso.Deck }): Promise<kelso.Opening> {
    return this.#askReferee("findOpening", request);
  }

  /** Null if the collection has made way for others, and must be listed again. */
  exploreGames(request: kelso.ExploreRequest): Promise<kelso.Exploration | null> {
    return this.#askReferee("exploreGames", request);
  }

  /** One that suits the progress, or null if all are solved. */
  nextPuzzle(request: kelso.PuzzleRequest = {}): Promise<kelso.Exercise | null> {
    return this.#askReferee("nextPuzzle", request);
  }

  /** The standard endings. */
  drills(request: { progress?: string } = {}): Promise<kelso.Exercise[]> {
    return this.#askReferee("drills", request);
  }

  /** Adds to what a learner has tried. */
  progress(request: kelso.ProgressChange): Promise<kelso.Progress> {
    return this.#askReferee("progress", request);
  }

  /** The positions of a game in which just one move wins or draws. */
  findPuzzles(request: { game: kelso.GameDraft; nodes?: number }): Promise<kelso.Exercise[]> {
    return call(this.#searcher, "findPuzzles", request, { signals: ["stop"] });
  }

  /** An exercise for each mistake of a game. */
  findMistakes(request: { game: kelso.GameDraft } & kelso.Limits): Promise<kelso.Exercise[]> {
    return call(this.#searcher, "findMistakes", request, { signals: ["stop"] });
  }

  /** Judges a move of an exercise, and answers it. */
  attempt(request: kelso.Attempt & { move: string }): Promise<kelso.Feedback> {
    return call(this.#searcher, "attempt", request, { signals: ["stop"] });
  }

  /** A good move, and why. */
  hint(request: kelso.Attempt | (kelso.Place & kelso.Limits)): Promise<kelso.Hint> {
    return call(this.#searcher, "hint", request, { signals: ["stop"] });
  }

  /** Each record of a text, good or bad, without its moves. It does not wait for a search. */
  listGames(text: string, shelving?: kelso.Shelving): Promise<kelso.ListedGame[]> {
    return this.#askReferee("listGames", { ...shelving, text });
  }

  /** Also reads lists of FENs and lines of moves. It does not wait for a search. */
  readPdn(text: string, rule: Pick<kelso.Place, "maxCapture"> = {}): Promise<kelso.PdnContents> {
    return this.#askReferee("readPdn", { ...rule, text });
  }

  /** The texts of several games can simply be joined. It does not wait for a search. */
  writePdn(game: kelso.GameDraft): Promise<string> {
    return this.#askReferee("writePdn", game);
  }

  /** The exact values in an ending of up to four pieces, or null. */
  probe(place: kelso.Place): Promise<kelso.Probe | null> {
    return call(this.#searcher, "probe", place);
  }

  /** The book's moves, the best first. The first call loads the book. */
  async bookMoves(place: kelso.Place = {}): Promise<kelso.BookMove[]> {
    const [, moves] = await Promise.all([
      this.#fetchBook(),
      call<kelso.BookMove[]>(this.#searcher, "bookMoves", place),
    ]);
    return moves;
  }

  /** Sends one line of the text protocol, or several. */
  send(lines: string): void {
    if (this.#closed) throw new KelsoError("closed", "the engine is closed");
    const complain = (error: Error) => {
      if (!this.#closed) this.#emit(`info string error: ${error.message}`);
    };
    for (const line of lines.split("\n")) {
      const word = line.trim().split(/\s/, 1).join();
      if (word === "isready" && this.#searcher.isSearching) {
        queueMicrotask(() => this.#emit("readyok"));
        continue;
      }
      if (Number(/\bthreads\s+value\W+(\d+)/i.exec(line)?.[1]) > this.threads) {
        queueMicrotask(() => complain(this.#tooManyThreads()));
        continue;
      }
      // The line follows its signal, in case the search ends without seeing that.
      this.#searcher.signal(word === "quit" ? "stop" : word);
      if (/own.?book/i.test(line)) this.#fetchBook().catch(complain);
      const signals = word === "go" ? ["stop", ...(/ponder/.test(line) ? PONDER_HITS : [])] : [];
      this.#searcher.run({ type: "send", line }, { signals }).catch(complain);
    }
  }

  /** Calls `listener` with each reply of the text protocol, until the returned function is called. */
  onLine(listener: (line: string) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Ends the workers. Whatever is still unanswered is rejected. */
  async close(): Promise<void> {
    this.#closed = true;
    this.stop();
    await Promise.all([this.#searcher.close(), this.#referee?.close()]);
  }

  #open(helperThreads: number): Channel {
    const channel = new Channel(this.startWorker, (line) => this.#emit(line));
    const { script } = channel;
    channel
      .run(loadModule().then((module) => ({ type: "start", module, helperThreads, script })))
      .catch((error: Error) => channel.close(`the engine cannot start: ${error.message}`));
    return channel;
  }

  // A worker cannot start another while it searches, so they are all started beforehand.
  #tooManyThreads(): KelsoError {
    return new KelsoError("resources", `Threads is at most ${this.threads}: see createEngine()`);
  }

  #emit(line: string): void {
    for (const listener of this.#listeners) listener(line);
  }

  // A second worker, since a GUI needs the rules while the first is searching.
  #askReferee<Value>(method: string, request: object): Promise<Value> {
    return call(this.#closed ? this.#searcher : (this.#referee ??= this.#open(0)), method, request);
  }

  #fetchBook(): Promise<unknown> {
    return (this.#book ??= this.#searcher
      .run(loadBook().then((bytes) => ({ type: "book", bytes })))
      .catch((error: unknown) => {
        this.#book = undefined; // The network may be back by the next call.
        throw error;
      }));
  }
}

async function call<Value>(
  channel: Channel,
  method: string,
  request: object,
  options?: JobOptions,
): Promise<Value> {
  // JSON would turn NaN into null, which means "no limit".
  const keepOdd = (_: string, value: unknown) =>
    typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
  return channel.run({ type: "call", method, request: JSON.stringify(request, keepOdd) }, options);
}
