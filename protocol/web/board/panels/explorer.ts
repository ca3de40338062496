import { fill, html } from "../components/dom.js";
import { checkbox, menu } from "../components/fields.js";
import { asSentence } from "../components/notices.js";
import { scoreText, standingOf } from "../model/score.js";
import type { MoveNode } from "../model/tree.js";
import type { BookMove, Exploration, ResultCounts, ScoredLine } from "../model/types.js";
import type { Collection } from "../state/collection.js";
import type { Library } from "../state/library.js";
import type { Session } from "../state/session.js";

interface Answer {
  collection: Collection | undefined;
  found: Exploration | undefined;
  opening: string;
}

function resultsBar({ games, blackWins, draws, whiteWins }: ResultCounts): HTMLElement {
  const label = `${blackWins} won by the first player, ${draws} drawn, ${whiteWins} by the second`;
  const shares = { first: blackWins, drawn: draws, second: whiteWins };
  const parts = Object.entries(shares).map(([name, count]) => {
    const part = html("i", { class: name });
    part.style.width = `${(100 * count) / games}%`;
    return part;
  });
  return html("span", { class: "results", role: "img", "aria-label": label, title: label }, parts);
}

/** The moves that a file's games played in the position shown, beside the book's and the engine's. */
export class ExplorerPanel {
  readonly #sources = html("div");
  readonly #heading = html("p", { class: "faint" });
  readonly #moves = html("div");
  readonly #games = html("div");
  readonly #player = html("input", { type: "search", "aria-label": "Player", placeholder: "Player" });
  readonly element: HTMLElement;
  #name: string | undefined;
  #reversed = false;
  #found: Exploration | undefined;
  #book: readonly BookMove[] = [];
  #lines: readonly ScoredLine[] = [];
  #asked = 0;
  #early: { node: MoveNode; answer: Promise<Answer> } | undefined;

  constructor(
    private readonly session: Session,
    private readonly library: Library,
  ) {
    const reversed = checkbox("Colours reversed too", false, (it) => {
      this.#reversed = it;
      void this.update();
    });
    const filters = html("div", { class: "filters" }, this.#sources, this.#player, reversed);
    const parts = [this.#heading, this.#moves, this.#games, filters];
    this.element = html("div", { class: "explorer" }, parts);
    this.#player.addEventListener("input", () => void this.update());
    session.on(["wanted"], () => this.#askEarly(session.wanted));
    session.on(["place", "files"], () => void this.update());
  }

  showBook(moves: readonly BookMove[]): void {
    this.#book = moves;
    this.#showMoves();
  }

  showLines(lines: readonly ScoredLine[]): void {
    this.#lines = lines;
    this.#showMoves();
  }

  async update(): Promise<void> {
    const { node } = this.session;
    const early = this.#early?.node === node ? this.#early.answer : undefined;
    this.#early = undefined;
    if (!this.#isInView) return;
    const asked = ++this.#asked;
    this.#moves.inert = this.#games.inert = true;
    this.#showSources(this.#source);
    try {
      const { collection, found, opening } = await (early ?? this.#ask(node));
      if (asked !== this.#asked) return;
      const count = found
        ? `${found.games.toLocaleString("en")} ${found.games === 1 ? "game" : "games"}`
        : "Open a file of games to see how they went on";
      this.#heading.textContent = [opening, count].filter(Boolean).join(" · ");
      this.#found = found;
      this.#showGames(collection);
    } catch (error) {
      this.#heading.textContent = asSentence((error as Error).message);
      this.#found = undefined;
      this.#showGames(undefined);
    }
    this.#moves.inert = this.#games.inert = false;
    this.#showMoves();
  }

  /** A large file is read only when this panel is in view. */
  get #isInView(): boolean {
    return !this.element.hidden && !this.session.isPlaying;
  }

  get #source(): string | undefined {
    const { names, latest } = this.library;
    return [this.#name, latest, this.session.study.source?.file, names[0]].find(
      (it) => it && names.includes(it),
    );
  }

  // The engine can look through the games while the board is being drawn.
  #askEarly(node: MoveNode): void {
    this.#early = this.#isInView ? { node, answer: this.#ask(node) } : undefined;
    this.#early?.answer.catch(() => undefined);
  }

  async #ask(node: MoveNode): Promise<Answer> {
    const { backend, tree } = this.session;
    const request = { ...tree.placeOf(node), player: this.#player.value, reversed: this.#reversed };
    const name = this.#source;
    const collection = name ? await this.library.collection(name) : undefined;
    const [found, opening] = await Promise.all([
      collection?.explore(backend, request),
      backend.findOpening({ text: `${tree.fen} ${node.moves.join(" ")}` }),
    ]);
    return { collection, found, opening: opening.name };
  }

  #showSources(chosen = ""): void {
    const { names } = this.library;
    const shown = this.#sources.querySelector("select");
    if (shown?.value === chosen && shown.length === names.length) return;
    const options = names.map((name) => [name, name] as const);
    const select = menu(options, chosen, (name) => {
      this.#name = name;
      void this.update();
    });
    select.ariaLabel = "Games in";
    fill(this.#sources, names.length > 0 && select);
  }

  // The rows stay while their moves do, so that a press is not lost to a new score.
  #showMoves(): void {
    if (this.element.hidden || this.#moves.inert) return;
    const played = this.#found?.moves ?? [];
    const moves = [...new Set([...played, ...this.#book].map(({ move }) => move))];
    if (this.#moves.dataset.moves !== moves.join()) {
      this.#moves.dataset.moves = moves.join();
      const titles = ["Move", "Games", "Results", "Book", "Engine"];
      const row = (move: string) =>
        html("button", { type: "button", class: "row", onclick: () => this.session.play([move]) });
      const head = html("div", { class: "row faint" }, titles.map((it) => html("span", {}, it)));
      fill(this.#moves, moves.length > 0 && head, moves.map(row));
    }
    const score = (line?: Pick<ScoredLine, "score" | "mate" | "certain">) =>
      html("span", {}, line && scoreText(standingOf(line, this.session.position.turn)));
    this.#moves.querySelectorAll("button").forEach((row, index) => {
      const isIt = ({ move }: { move: string | null }) => move === moves[index];
      const [counts, book] = [played.find(isIt), this.#book.find(isIt)];
      fill(
        row,
        html("b", {}, moves[index]),
        html("span", {}, counts?.games.toLocaleString("en")),
        counts ? resultsBar(counts) : html("span"),
        score(book && { score: book.score, mate: null, certain: false }),
        score(this.#lines.find(isIt)),
      );
    });
  }

  #showGames(collection: Collection | undefined): void {
    const rows = this.#found?.list.map(({ index, ply }) => {
      const record = collection?.records[index];
      if (!collection || !record) return undefined;
      const { black, white, result, date } = record;
      const onclick = () => this.library.open(collection, index, ply);
      return html(
        "button",
        { type: "button", class: "line", onclick },
        html("b", {}, result === "1/2-1/2" ? "½-½" : result),
        html("span", {}, `${black || "?"} – ${white || "?"} ${/^\d{4}/.exec(date)?.[0] ?? ""}`),
      );
    });
    fill(this.#games, rows ?? []);
  }
}
