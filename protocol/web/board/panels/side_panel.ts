import { html } from "../components/dom.js";
import { MoveList } from "../components/move_list.js";
import { Navigation } from "../components/navigation.js";
import { Tabs } from "../components/tabs.js";
import { showNewGame } from "../dialogs/new_game.js";
import { scoreText } from "../model/score.js";
import type { Coach } from "../state/coach.js";
import type { Library } from "../state/library.js";
import type { Referee } from "../state/referee.js";
import type { Session } from "../state/session.js";
import { AnalysisPanel } from "./analysis.js";
import { BookPanel } from "./book.js";
import { contestPanel } from "./contest.js";
import { detailsPanel } from "./details.js";
import { ExplorerPanel } from "./explorer.js";
import { lessonPanel } from "./lesson.js";
import type { MoveInput } from "./move_input.js";
import { notesPanel, treeTools } from "./notes.js";
import { ReviewPanel } from "./review.js";
import { SolvePanel } from "./solve.js";

function moveList(session: Session, review: ReviewPanel): HTMLElement {
  const list = new MoveList({
    onPick: (node) => void session.goTo(node, "leap"),
    aside: (node) => {
      const standing = review.standingAt(node);
      return standing && scoreText(standing);
    },
  });
  session.on(["study", "edit"], () => list.show(session.tree, session.node));
  session.on(["place"], () => list.select(session.node));
  return list.element;
}

function navigation(session: Session): HTMLElement {
  const buttons = new Navigation({
    current: () => session.wanted,
    onStep: (node) => void session.goTo(node),
    onFlip: () => session.flip(),
  });
  session.on(["place", "edit"], () => buttons.show(session.tree, session.node));
  return buttons.element;
}

/** Everything beside the board, and the score bar that the analysis fills. */
export function sidePanel(
  session: Session,
  referee: Referee,
  coach: Coach,
  library: Library,
  input: MoveInput,
): Record<"panel" | "bar", HTMLElement> {
  const explorer = new ExplorerPanel(session, library);
  const book = new BookPanel(session, (moves) => explorer.showBook(moves));
  const review = new ReviewPanel(session);
  const analysis = new AnalysisPanel(session, input.view, book, review, (lines) =>
    explorer.showLines(lines),
  );
  const panes = {
    Moves: null,
    Book: book.element,
    Games: explorer.element,
    Review: review.element,
    Solve: new SolvePanel(session).element,
    Notes: notesPanel(session),
    Details: detailsPanel(session),
  };
  const tabs = new Tabs(panes, () => void explorer.update());
  const contest = contestPanel(session, referee, input.view, {
    playAgain: () => showNewGame(session),
    review: () => {
      tabs.select("Review");
      void review.start();
    },
  });
  const panel = html(
    "div",
    { class: "panel" },
    analysis.element,
    moveList(session, review),
    html("div", { class: "tools" }, input.field, treeTools(session)),
    contest,
    lessonPanel(session, coach, input.view),
    tabs.panes,
    navigation(session),
  );

  // Where there is room, the moves are always shown and have no tab.
  const compact = matchMedia("(max-width: 820px), (max-height: 560px)");
  const resetTabs = () => {
    if (compact.matches) panel.prepend(tabs.bar);
    else tabs.panes.after(tabs.bar);
    tabs.select(compact.matches ? "Moves" : session.study.review ? "Review" : "Book");
  };
  compact.addEventListener("change", resetTabs);
  // A game that is picked in the explorer is explored in its turn.
  session.on(["study"], () => (tabs.bar.isConnected && !explorer.element.hidden) || resetTabs());
  session.on(["study", "edit"], () => panel.classList.toggle("playing", session.isPlaying));
  return { panel, bar: analysis.bar.element };
}
