import type { Arrow } from "../components/arrows.js";
import type { BoardView } from "../components/board_view.js";
import { fill, html } from "../components/dom.js";
import { button } from "../components/icons.js";
import { ScoreBar } from "../components/score_bar.js";
import { scoreText, standingOf } from "../model/score.js";
import { recoloured } from "../model/sides.js";
import { pathOf } from "../model/squares.js";
import type { MoveNode } from "../model/tree.js";
import type { ScoredLine, SearchResult } from "../model/types.js";
import type { Session } from "../state/session.js";
import type { BookPanel } from "./book.js";
import type { ReviewPanel } from "./review.js";

/** A search rests after this, to spare the battery, until the user asks for more. */
const SEARCH_MS = 20_000;
const PLIES_SHOWN = 12;
/** A line that is further behind the best gets no arrow. */
const ARROW_MARGIN = 40;

/** Live analysis of the position that is shown: the lines, the arrows and the score bar. */
export class AnalysisPanel {
  readonly bar = new ScoreBar();
  readonly element: HTMLElement;
  readonly #switch = html("input", { type: "checkbox", role: "switch", "aria-label": "Analysis" });
  readonly #score = html("strong", { class: "score" });
  readonly #status = html("small");
  readonly #deeper = button("Go deeper", () => this.#search(undefined), { kind: "quiet" });
  readonly #lines = html("div", { class: "lines" });
  #found: SearchResult | undefined;
  /** What the present search was started for. */
  #subject: unknown[] = [];

  constructor(
    private readonly session: Session,
    private readonly board: BoardView,
    private readonly book: BookPanel,
    private readonly review: ReviewPanel,
    private readonly onLines: (lines: readonly ScoredLine[]) => void,
  ) {
    const heading = html(
      "div",
      { class: "heading" },
      this.#switch,
      this.#score,
      this.#status,
      this.#deeper,
    );
    this.element = html(
      "section",
      { class: "analysis", "aria-label": "Engine" },
      heading,
      this.#lines,
    );
    this.#switch.addEventListener("change", () =>
      session.choose({ analyse: this.#switch.checked }),
    );
    session.on(["place", "edit", "look", "task"], () => this.#update());
  }

  get #isOn(): boolean {
    const { settings, isPlaying, position, thinker } = this.session;
    return settings.analyse && !isPlaying && !thinker.task && !position.ending;
  }

  #update(): void {
    const { node, settings, isPlaying, thinker } = this.session;
    const subject = [node, settings.analyse, settings.lines, isPlaying, thinker.task];
    if (subject.some((part, index) => part !== this.#subject[index])) {
      this.#subject = subject;
      this.#found = undefined;
      this.#deeper.hidden = true;
      this.book.expire();
      if (isPlaying) this.board.showArrows([]);
      else if (!thinker.task) void this.#search(SEARCH_MS);
    }
    this.#show();
  }

  async #search(movetime: number | undefined): Promise<void> {
    const { backend, place, settings, thinker } = this.session;
    this.#deeper.hidden = true;
    const found = await thinker.run({ MultiPV: settings.lines }, async (signal) => {
      await this.book.lookUp(signal);
      if (signal.aborted || !this.#isOn) return undefined;
      const onProgress = (soFar: SearchResult) => {
        if (!signal.aborted && soFar.depth >= (this.#found?.depth ?? 0)) this.#take(soFar);
      };
      return backend.search({ ...place, analysis: true, movetime, onProgress });
    });
    if (!found) return;
    this.#deeper.hidden = found.certain;
    this.#take(found);
  }

  #take(found: SearchResult): void {
    this.#found = found;
    this.#show();
  }

  #show(): void {
    const { bottom, isPlaying, node, position, settings } = this.session;
    const found = this.#found;
    const standing = found ? standingOf(found, position.turn) : this.review.standingAt(node);
    this.#switch.checked = settings.analyse;
    this.#score.textContent = standing ? scoreText(standing) : "";
    this.#score.title = recoloured(
      "In men. Plus favours Black, and minus White.",
      settings.colours,
    );
    this.#status.textContent = this.#statusText();
    // While the next score is on its way, the bar stays where it is.
    if (standing || !this.#isOn) this.bar.show(standing, bottom);
    this.bar.element.classList.toggle("absent", isPlaying);
    this.#showLines(found?.lines ?? []);
    this.onLines(found?.lines ?? []);
    if (!isPlaying) this.board.showArrows(settings.arrows ? this.#arrows(node) : []);
  }

  #statusText(): string {
    const { position, settings, thinker } = this.session;
    if (position.endingText) return recoloured(position.endingText, settings.colours);
    if (!settings.analyse) return "Analysis is off";
    if (thinker.task) return `Waiting for the ${thinker.task}`;
    if (!this.#found) return "Thinking…";
    const { depth, nodes, time } = this.#found;
    const speed = new Intl.NumberFormat("en", { notation: "compact" }).format(
      (1000 * nodes) / (time || 1),
    );
    return this.#deeper.hidden ? `Depth ${depth} · ${speed} nodes/s` : `Depth ${depth}`;
  }

  // The rows stay, so that the list below does not jump and a press is not lost to a new line.
  #showLines(lines: readonly ScoredLine[]): void {
    const { settings, position } = this.session;
    const count = settings.analyse ? settings.lines : 0;
    if (this.#lines.children.length !== count) {
      fill(
        this.#lines,
        Array.from({ length: count }, (_, index) => this.#row(index)),
      );
    }
    this.#lines.querySelectorAll("button").forEach((row, index) => {
      const line = lines[index];
      row.classList.toggle("absent", !line);
      fill(
        row,
        line && html("b", {}, scoreText(standingOf(line, position.turn))),
        line && html("span", {}, line.pv.slice(0, PLIES_SHOWN).join(" ")),
      );
    });
  }

  #row(index: number): HTMLElement {
    const onclick = ({ shiftKey }: MouseEvent) => {
      const moves = this.#found?.lines[index]?.pv;
      if (moves) void this.session.play(shiftKey ? moves : moves.slice(0, 1));
    };
    const title = "Play this move, or with Shift the whole line";
    return html("button", { type: "button", class: "line", title, onclick });
  }

  #arrows(node: MoveNode): Arrow[] {
    const found = this.#found;
    if (!found) return this.review.arrowsAt(node);
    return found.lines.flatMap(({ move, score }, index) =>
      move && found.score - score <= ARROW_MARGIN
        ? { path: pathOf(move), kind: index === 0 ? "best" : "other" }
        : [],
    );
  }
}
