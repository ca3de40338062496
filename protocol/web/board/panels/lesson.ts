import type { BoardView } from "../components/board_view.js";
import { html } from "../components/dom.js";
import { button } from "../components/icons.js";
import { showTraining } from "../dialogs/training.js";
import { recoloured } from "../model/sides.js";
import { pathOf } from "../model/squares.js";
import type { Coach } from "../state/coach.js";
import type { Session } from "../state/session.js";

/** The task of the exercise on the board, and what the coach has to say. */
export function lessonPanel(session: Session, coach: Coach, board: BoardView): HTMLElement {
  const showHint = async () => {
    const last = session.tree.root.end;
    await session.goTo(last);
    const hint = await coach.hint();
    if (hint && session.node === last) board.showArrows([{ path: pathOf(hint.move), kind: "best" }]);
  };
  const goOn = async () => {
    const course = session.study.lesson?.course;
    if (!course || !(await coach.begin(course))) await showTraining(session, coach);
  };
  const task = html("p");
  const words = html("div", { role: "status" });
  const hint = button("Hint", showHint, { icon: "hint" });
  const giveUp = button("Give up", () => coach.giveUp(), { icon: "resign" });
  const next = button("Next exercise", goOn, { kind: "primary" });
  const buttons = html("div", { class: "buttons" }, hint, giveUp, next);
  const element = html("section", { class: "contest", "aria-label": "Lesson" }, task, words, buttons);

  session.on(["study", "edit", "look"], () => {
    const { lesson } = session.study;
    element.hidden = !lesson;
    if (!lesson) return;
    const { advice, caveat = "", themes } = lesson.exercise;
    const theirs = themes.length > 0 ? ` Themes: ${themes.join(", ")}.` : "";
    const text = session.isPlaying ? lesson.text || `${advice} ${caveat}` : lesson.outcome + theirs;
    task.textContent = recoloured(lesson.exercise.task, session.settings.colours);
    words.textContent = recoloured(text, session.settings.colours);
    hint.hidden = giveUp.hidden = !session.isPlaying;
    hint.disabled = giveUp.disabled = coach.isJudging;
    next.hidden = session.isPlaying;
  });
  return element;
}
