import type { MoveNode } from "../model/tree.js";
import type { Feedback, Hint } from "../model/types.js";
import { changeProgress, storedProgress } from "./progress.js";
import type { Session } from "./session.js";
import { completed, type Course, type Lesson, newStudy } from "./study.js";

/** Runs the lesson on the board: it has each move judged, answers it or takes it back. */
export class Coach {
  #judged: MoveNode | undefined;

  constructor(private readonly session: Session) {
    session.on(["study", "edit"], () => void this.#judgeLastMove());
  }

  get lesson(): Lesson | undefined {
    return this.session.isPlaying ? this.session.study.lesson : undefined;
  }

  get isJudging(): boolean {
    return this.session.tree.root.end.ply > (this.lesson?.plies ?? Infinity);
  }

  /** Returns whether the course had an exercise left. */
  async begin(course: Course): Promise<boolean> {
    const { backend } = this.session;
    const [first, ...left] = course.left ?? [];
    const exercise = course.left
      ? first
      : await backend.nextPuzzle({ theme: course.theme, progress: storedProgress() });
    if (!exercise) return false;
    const { fen, maxCapture, name, difficulty } = exercise;
    const title = name || `Puzzle of difficulty ${difficulty}`;
    const game = await completed(backend, { fen, maxCapture, tags: [["Event", title]] });
    const rest = course.left ? { left } : course;
    const lesson = { exercise, course: rest, plies: 0, isClean: true, isKept: false, text: "" };
    await this.session.open(newStudy(game, { lesson }));
    return true;
  }

  async hint(): Promise<Hint | undefined> {
    const { backend, thinker, tree } = this.session;
    const { lesson } = this;
    if (!lesson) return undefined;
    const request = { exercise: lesson.exercise, moves: tree.root.end.moves };
    const hint = await thinker.run({ MultiPV: 1 }, () => backend.hint(request));
    if (hint) await this.#miss(lesson, `Hint: ${hint.move}. ${hint.reason}`);
    return hint;
  }

  async giveUp(): Promise<void> {
    const { lesson, session } = this;
    if (!lesson) return;
    await this.#miss(lesson, "");
    session.thinker.cancel();
    session.edit(() => {
      session.tree.root.add(lesson.exercise.pv);
      lesson.outcome = lesson.exercise.pv.length > 0 ? "The solution is in the list of moves." : "";
    });
  }

  async #judgeLastMove(): Promise<void> {
    const { lesson, session } = this;
    const last = session.tree.root.end;
    const before = last.parent;
    if (!lesson || !before || !this.isJudging || last === this.#judged) return;
    this.#judged = last;
    const request = { exercise: lesson.exercise, moves: before.moves, move: last.move };
    let feedback: Feedback | undefined;
    try {
      feedback = await session.thinker.run({ MultiPV: 1 }, () => session.backend.attempt(request));
    } finally {
      if (lesson === this.lesson && (!feedback || feedback.mark === "wrong")) {
        const shown = session.goTo(before);
        session.edit(() => last.remove());
        await shown;
      }
    }
    if (!feedback || lesson !== this.lesson) return;
    if (feedback.mark === "wrong") await this.#miss(lesson, `${feedback.text} Try again.`);
    else await this.#accept(lesson, last, feedback);
  }

  async #accept(lesson: Lesson, move: MoveNode, { mark, reply, text }: Feedback): Promise<void> {
    const node = this.session.edit(() => {
      const end = move.add(reply ? [reply] : []);
      lesson.plies = end.ply;
      lesson.text = `Right. ${text}`;
      const solved = lesson.isClean ? "Solved!" : "Solved, with help.";
      if (mark !== "right") lesson.outcome = `${text} ${mark === "solved" ? solved : "Not this time."}`;
      return end;
    });
    await this.session.goTo(node);
    if (mark !== "right") await this.#keep(lesson, mark === "solved");
  }

  // A miss is kept at once, since the learner may leave.
  #miss(lesson: Lesson, text: string): Promise<void> {
    this.session.edit(() => Object.assign(lesson, { isClean: false, text }));
    return this.#keep(lesson, false);
  }

  async #keep(lesson: Lesson, solved: boolean): Promise<void> {
    if (lesson.isKept) return;
    lesson.isKept = true;
    this.session.tell("edit");
    await changeProgress(this.session.backend, { exercise: lesson.exercise, solved });
  }
}
