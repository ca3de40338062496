import type { Arrow } from "../components/arrows.js";
import { fill, html } from "../components/dom.js";
import { Graph, type GraphPoint } from "../components/graph.js";
import { button } from "../components/icons.js";
import { scoreText, type Standing, standingOf } from "../model/score.js";
import { nameOf, opposite, recoloured, SIDES } from "../model/sides.js";
import { pathOf } from "../model/squares.js";
import { marksOf, type MoveNode } from "../model/tree.js";
import type { MoveReview } from "../model/types.js";
import type { Session } from "../state/session.js";

/** For each position. Unlike a time, it gives the same review on any device. */
const NODES = 150_000;
const BETTER_PLIES = 10;

/** Judges the main line, and shows the graph, the mistakes and the move that lost. */
export class ReviewPanel {
  readonly element = html("div", { class: "review" });
  readonly #progress = html("progress", { "aria-label": "Review" });
  readonly #graph = new Graph((ply) => this.#goTo(ply));
  /** The verdicts that still hold, by the node that each move leads to. */
  #verdicts = new Map<MoveNode, MoveReview>();

  constructor(private readonly session: Session) {
    session.on(["study", "edit", "look", "task"], () => this.#show());
    session.on(["place"], () => this.#select());
  }

  standingAt(node: MoveNode): Standing | undefined {
    const line = this.#verdicts.get(node)?.played;
    return line && standingOf(line, opposite(this.session.tree.turnAt(node)));
  }

  /** On the position before a mistake: the better move, and the one that was played. */
  arrowsAt({ next }: MoveNode): Arrow[] {
    const judged = next && this.#verdicts.get(next);
    if (!judged?.best.move || judged.verdict === "good") return [];
    return [
      { path: pathOf(judged.best.move), kind: "best" },
      { path: pathOf(judged.move), kind: "mistake" },
    ];
  }

  async start(): Promise<void> {
    const { session } = this;
    const { backend, study, thinker } = session;
    const onProgress = (share: number) => (this.#progress.value = share);
    onProgress(0);
    const request = { game: study.tree.toGame(), nodes: NODES, onProgress };
    const review = await thinker.run({ MultiPV: 1 }, () => backend.review(request), "review");
    if (!review) return;
    const { moves, losingPly, stopped, conclusion } = review;
    study.review = { moves, losingPly, stopped, conclusion };
    session.edit(() => this.#annotate());
  }

  /** The user's own marks and lines stay as they are. */
  #annotate(): void {
    for (const [node, { verdict, best }] of this.#matched()) {
      if (verdict === "good") continue;
      if (!marksOf(node)) node.marks = verdict === "blunder" ? "??" : "?";
      if (!best.move || !node.parent || node.parent.child(best.move)) continue;
      node.parent.add(best.pv.slice(0, BETTER_PLIES));
      node.parent.child(best.move)?.foreword.push("Better was");
    }
  }

  #matched(): Map<MoveNode, MoveReview> {
    const { study, tree } = this.session;
    const line = tree.root.end.path;
    const verdicts = new Map<MoveNode, MoveReview>();
    for (const judged of study.review?.moves ?? []) {
      const node = line[judged.ply];
      if (node?.move !== judged.move) break;
      verdicts.set(node, judged);
    }
    return verdicts;
  }

  #show(): void {
    const { study, thinker, tree } = this.session;
    this.#verdicts = this.#matched();
    const judged = this.#verdicts.size;
    if (thinker.task === "review") {
      const cancel = button("Cancel", () => thinker.cancel());
      fill(this.element, html("p", {}, "Judging each move…"), this.#progress, cancel);
    } else if (judged > 0 && judged === study.review?.moves.length) {
      this.#graph.show(this.#points());
      this.#select();
      const again = judged < tree.root.end.ply && button("Review again", () => this.start());
      fill(this.element, this.#graph.element, this.#conclusion(), this.#mistakes(), again);
    } else {
      const start = button("Review the game", () => this.start(), {
        icon: "graph",
        kind: "primary",
      });
      start.disabled = !tree.root.next;
      const offer = "Kelso marks each mistake, adds the better line, and finds the move that lost.";
      fill(this.element, html("p", { class: "faint" }, offer), start);
    }
  }

  #points(): GraphPoint[] {
    const { tree } = this.session;
    return [...this.#verdicts].flatMap(([node, { verdict, best, played }]) => {
      const mover = opposite(tree.turnAt(node));
      const standing = standingOf(played, mover);
      const point = {
        ply: node.ply,
        standing,
        verdict,
        label: `${tree.labelOf(node)} ${scoreText(standing)}`,
      };
      return node.ply > 1
        ? point
        : [{ ply: 0, standing: standingOf(best, mover), label: "Start" }, point];
    });
  }

  #conclusion(): HTMLElement | undefined {
    const { settings, study } = this.session;
    if (!study.review?.conclusion) return undefined;
    const { conclusion, losingPly } = study.review;
    const text = recoloured(conclusion, settings.colours);
    if (losingPly === null) return html("p", {}, text);
    const onclick = () => this.#goTo(losingPly + 1);
    return html("button", { type: "button", class: "conclusion", onclick }, text);
  }

  #mistakes(): HTMLElement[] {
    const { settings, tree } = this.session;
    return SIDES.map((side) => {
      const links = [...this.#verdicts]
        .filter(([node, { verdict }]) => verdict !== "good" && tree.turnAt(node) !== side)
        .map(([node, { verdict }]) => {
          const onclick = () => this.#goTo(node.ply);
          const attributes = {
            type: "button",
            class: `quiet move ${verdict}`,
            title: verdict,
            onclick,
          };
          return html("button", attributes, tree.labelOf(node));
        });
      const name = html("b", {}, nameOf(side, settings.colours));
      const none = links.length === 0 && html("span", { class: "faint" }, "No mistake found");
      return html("div", { class: "mistakes" }, name, links, none);
    });
  }

  #select(): void {
    const { node } = this.session;
    this.#graph.select(node.branch ? undefined : node.ply);
  }

  #goTo(ply: number): void {
    const { root } = this.session.tree;
    void this.session.goTo(root.end.path[ply - 1] ?? root, "leap");
  }
}
