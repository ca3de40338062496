import { opposite, type Side, capitalised } from "../model/sides.js";
import type { MoveNode } from "../model/tree.js";
import type { Hint, Result } from "../model/types.js";
import { Clock } from "./clock.js";
import type { Session } from "./session.js";
import type { Contest } from "./study.js";

export const FULL_LEVEL = 10;
const MOVE_TIME_MS = 1000;
/** An instant reply is hard to follow. */
const SHORTEST_REPLY_MS = 450;

const VERDICTS = {
  "1-0": "Black wins.",
  "0-1": "White wins.",
  "1/2-1/2": "It is a draw.",
  "*": "",
};

/** Runs the contest on the board: the clock, Kelso's moves, and each way in which it can end. */
export class Referee {
  readonly clock: Clock;
  onTick: () => void = () => undefined;
  /** The last node of the game, once it has been dealt with. */
  #seen: MoveNode | undefined;

  constructor(private readonly session: Session) {
    this.clock = new Clock(
      () => this.onTick(),
      (side) => this.#lose(side, "ran out of time"),
    );
    session.on(["study"], () => {
      this.clock.stop();
      this.#seen = undefined;
    });
    session.on(["study", "edit"], () => void this.#advance());
    addEventListener("pagehide", () => this.clock.side && session.tell("edit"));
  }

  get contest(): Contest | undefined {
    return this.session.isPlaying ? this.session.study.contest : undefined;
  }

  get turn(): Side {
    return this.session.tree.turnAt(this.#last);
  }

  get isEnginesTurn(): boolean {
    return this.contest?.engine === this.turn;
  }

  /** Whether the user may move in the position that is shown. */
  get allowsMove(): boolean {
    const { node, wanted, position } = this.session;
    if (node !== wanted) return false;
    const lesson = this.session.isPlaying && this.session.study.lesson;
    if (lesson) return node === this.#last && node.ply === lesson.plies;
    return !this.contest || (node === this.#last && !this.isEnginesTurn && !position.ending);
  }

  /** The move that a take-back removes: the last that a person made. */
  get retractable(): MoveNode | undefined {
    const { contest } = this;
    return this.#last.path
      .slice(contest?.givenPlies)
      .reverse()
      .find((node) => opposite(this.session.tree.turnAt(node)) !== contest?.engine);
  }

  async takeBack(): Promise<void> {
    const node = this.retractable;
    if (!node?.parent) return;
    this.clock.stop();
    const shown = this.session.goTo(node.parent);
    this.session.edit(() => node.remove());
    await shown;
  }

  hint(): Promise<Hint | undefined> {
    const { backend, thinker, tree } = this.session;
    const request = { ...tree.placeOf(this.#last), movetime: MOVE_TIME_MS / 4 };
    return thinker.run({ MultiPV: 1 }, () => backend.hint(request));
  }

  /** Kelso's answer to an offer made on the user's turn, unless the game has moved on. */
  engineTakesDraw(): Promise<boolean | undefined> {
    const { backend, thinker, tree } = this.session;
    const offer = { ...tree.placeOf(this.#last), engineSide: opposite(this.turn) };
    return thinker.run({ MultiPV: 1 }, () => backend.acceptsDraw(offer));
  }

  agreeDraw(): void {
    this.#finish("1/2-1/2", "The offer is accepted.");
  }

  resign(): void {
    const engine = this.contest?.engine;
    this.#lose(engine ? opposite(engine) : this.turn, "resigned");
  }

  forfeit(): void {
    this.#lose(this.turn, "missed a jump, and forfeits");
  }

  get #last(): MoveNode {
    return this.session.tree.root.end;
  }

  async #advance(): Promise<void> {
    const { contest, session } = this;
    const last = this.#last;
    if (!contest || last === this.#seen) return;
    this.#seen = last;
    this.clock.press();
    session.thinker.cancel();
    try {
      const position = await session.positionAt(last);
      if (last !== this.#seen || !this.contest) return;
      if (position.endingText) return this.#finish(position.result, position.endingText);
      if (contest.clock && last.ply > contest.givenPlies)
        this.clock.start(contest.clock, this.turn);
      if (this.isEnginesTurn) await this.#reply(contest, last);
    } catch (error) {
      this.clock.stop();
      throw error;
    }
  }

  async #reply({ level, clock }: Contest, last: MoveNode): Promise<void> {
    const { backend, thinker, tree } = this.session;
    const remaining = Math.ceil(clock?.[this.turn] ?? Infinity);
    const limit = clock
      ? { clock: { remaining, increment: clock.increment } }
      : { movetime: MOVE_TIME_MS };
    const options = { MultiPV: 1, "Skill Level": level, OwnBook: level === FULL_LEVEL };
    const found = await thinker.run(options, async () => {
      const pause = new Promise((done) =>
        setTimeout(done, Math.min(SHORTEST_REPLY_MS, remaining / 100)),
      );
      return (await Promise.all([backend.search({ ...tree.placeOf(last), ...limit }), pause]))[0];
    });
    if (found?.move) await this.session.play([found.move], last);
  }

  #lose(side: Side, how: string): void {
    this.#finish(side === "black" ? "0-1" : "1-0", `${capitalised(side)} ${how}.`);
  }

  #finish(result: Result, cause: string): void {
    const { contest, session } = this;
    if (!contest) return;
    this.clock.stop();
    session.thinker.cancel();
    session.edit(() => {
      contest.outcome = `${cause} ${VERDICTS[result]}`;
      session.tree.result = result;
    });
  }
}
