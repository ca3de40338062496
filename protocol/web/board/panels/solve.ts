import { fill, html } from "../components/dom.js";
import { download } from "../components/download.js";
import { button } from "../components/icons.js";
import { nameOf, opposite, recoloured } from "../model/sides.js";
import type { MoveNode } from "../model/tree.js";
import type { Finding, Solution } from "../model/types.js";
import type { Session } from "../state/session.js";

/** Proves the position that is shown, and adds the solution to the game. */
export class SolvePanel {
  readonly element = html("div", { class: "solve" });
  readonly #progress = html("p");
  /** The last position that was worked on. Its answer stays while the user plays through it. */
  #answer: { node: MoveNode; solution: Solution } | undefined;

  constructor(private readonly session: Session) {
    session.on(["place", "look", "task"], () => this.#show());
  }

  async #solve(): Promise<void> {
    const { session } = this;
    const { node } = session;
    const solution = await this.#ask(node, false);
    if (!solution) return;
    this.#answer = { node, solution };
    if (solution.game.moves.length > 0) session.edit(() => node.graft(solution.game.moves));
    this.#show();
  }

  // A proof can be long, so it is made again for the few who want it.
  async #saveProof(node: MoveNode): Promise<void> {
    const solution = await this.#ask(node, true);
    if (solution?.value && solution.proof) {
      download("kelso.proof", new Blob([solution.proof], { type: "application/octet-stream" }));
    }
  }

  #ask(node: MoveNode, proof: boolean): Promise<Solution | undefined> {
    const { backend, thinker, tree } = this.session;
    const onProgress = (soFar: Finding) => (this.#progress.textContent = this.#words(soFar, node));
    this.#progress.textContent = "Solving…";
    const request = { ...tree.placeOf(node), proof, onProgress };
    return thinker.run({ MultiPV: 1 }, () => backend.solve(request), "solver");
  }

  #words({ atLeast, atMost, provedPositions }: Finding, node: MoveNode): string {
    const mover = this.session.tree.turnAt(node);
    const holder = nameOf(atLeast === "draw" ? mover : opposite(mover), this.session.look.colours);
    const bound = [atLeast, atMost].includes("draw") ? ` ${holder} has at least a draw.` : "";
    return `Solving… ${provedPositions.toLocaleString("en")} positions proved.${bound}`;
  }

  #show(): void {
    const { backend, node, position, settings, thinker, tree } = this.session;
    if (thinker.task === "solver") {
      const stop = button("Stop", () => backend.stop());
      if (!this.#progress.isConnected) fill(this.element, this.#progress, stop);
      return;
    }
    const answer = this.#answer;
    const isOnTheWay = answer && [tree.root, ...node.path].includes(answer.node);
    const offer = "Kelso proves a win, loss or draw, and adds the solution. * marks an only move.";
    const start = button("Solve this position", () => this.#solve(), { kind: "primary" });
    start.disabled = position.ending !== null;
    if (!isOnTheWay) return void fill(this.element, html("p", { class: "faint" }, offer), start);
    const place = node === answer.node ? "" : `${tree.labelOf(answer.node)}: `;
    const text = place + recoloured(answer.solution.conclusion, settings.colours);
    const save = answer.solution.value && button("Save the proof", () => this.#saveProof(answer.node));
    const buttons = html("div", { class: "buttons" }, start, save);
    fill(this.element, html("p", { role: "status" }, text), buttons);
  }
}
