import { fill, html } from "../components/dom.js";
import { asSentence } from "../components/notices.js";
import { scoreText, standingOf } from "../model/score.js";
import { capitalised, nameOf } from "../model/sides.js";
import type { BookMove, Probe } from "../model/types.js";
import type { Session } from "../state/session.js";

function details({ value, spoiled, distance, pliesToEnd }: Probe["moves"][number]): string {
  if (spoiled) return `a ${spoiled} without the 80-ply rule`;
  if (pliesToEnd) return `${value === "win" ? "wins" : "loses"} in ${Math.ceil(pliesToEnd / 2)}`;
  if (value === "draw" || !distance) return "";
  return `${distance} ${distance === 1 ? "ply" : "plies"} to a capture or a man's move`;
}

/** What Kelso knows without a search: the book's moves, or the endgame tables' value for each. */
export class BookPanel {
  readonly element = html("div", { class: "book" });
  #known: { book?: BookMove[]; probe?: Probe | null; failure?: string } = {};

  constructor(
    private readonly session: Session,
    private readonly onMoves: (moves: readonly BookMove[]) => void,
  ) {
    session.on(["look"], () => this.#show());
  }

  /** The rows stay until the next ones come, so that the panel does not flicker. */
  expire(): void {
    this.element.inert = true;
    this.onMoves([]);
  }

  /** It needs the engine to itself, so it runs at the start of the analysis. */
  async lookUp(signal: AbortSignal): Promise<void> {
    const { backend, place } = this.session;
    const known = await Promise.all([backend.bookMoves(place), backend.probe(place)]).then(
      ([book, probe]) => ({ book, probe }),
      (error: Error) => ({ failure: asSentence(error.message) }),
    );
    if (signal.aborted) return;
    this.#known = known;
    this.onMoves(this.#known.book ?? []);
    this.element.inert = false;
    this.#show();
  }

  #show(): void {
    const { position, settings } = this.session;
    const { book, probe, failure } = this.#known;
    const caption = (text: string) => html("p", { class: "faint" }, text);
    if (probe) {
      fill(
        this.element,
        caption(`Endgame tables, for ${nameOf(position.turn, settings.colours)}`),
        probe.moves.map((it) => this.#row(it.move, capitalised(it.value), it.value, details(it))),
      );
    } else if (book?.length) {
      fill(
        this.element,
        book.map(({ move, score, isGood, pv }) => {
          const value = scoreText(standingOf({ score, mate: null, certain: false }, position.turn));
          return this.#row(move, value, isGood ? "win" : "draw", pv.slice(1).join(" "));
        }),
      );
    } else {
      fill(this.element, caption(failure ?? "Not in the book or the endgame tables"));
    }
  }

  #row(move: string, value: string, tone: string, more: string): HTMLElement {
    return html(
      "button",
      { type: "button", class: "line", onclick: () => this.session.play([move]) },
      html("b", {}, move),
      html("span", { class: `badge ${tone}` }, value),
      html("span", { class: "faint" }, more),
    );
  }
}
