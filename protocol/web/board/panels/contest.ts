import type { BoardView } from "../components/board_view.js";
import { confirmed } from "../components/dialog.js";
import { html } from "../components/dom.js";
import { button } from "../components/icons.js";
import { notify } from "../components/notices.js";
import { nameOf, opposite, recoloured } from "../model/sides.js";
import { pathOf } from "../model/squares.js";
import type { Referee } from "../state/referee.js";
import type { Session } from "../state/session.js";

export interface AfterGame {
  review(): void;
  playAgain(): void;
}

/** How the game that is being played stands, and what a player can do besides moving. */
export function contestPanel(
  session: Session,
  referee: Referee,
  board: BoardView,
  after: AfterGame,
): HTMLElement {
  const status = html("p", { role: "status" });
  const hint = button("Hint", () => showHint(session, referee, board), { icon: "hint" });
  const takeBack = button("Take back", () => referee.takeBack(), { icon: "undo" });
  const draw = button("Offer draw", () => offerDraw(session, referee), { icon: "draw" });
  const resign = button("Resign", () => offerResignation(referee), { icon: "resign" });
  const during = html("div", { class: "buttons stacked" }, hint, takeBack, draw, resign);
  const review = button("Review", after.review, { icon: "graph", kind: "primary" });
  const afterwards = html(
    "div",
    { class: "buttons" },
    review,
    button("Play again", after.playAgain),
  );
  const element = html(
    "section",
    { class: "contest", "aria-label": "Game" },
    status,
    during,
    afterwards,
  );

  session.on(["study", "edit", "look"], () => {
    const { isPlaying, study, tree } = session;
    element.hidden = !study.contest || study.review !== undefined;
    during.hidden = !isPlaying;
    afterwards.hidden = isPlaying;
    hint.disabled = draw.disabled = referee.isEnginesTurn;
    takeBack.disabled = !referee.retractable;
    review.disabled = !tree.root.next;
    status.textContent = statusText(session, referee);
  });
  return element;
}

function statusText({ study, settings }: Session, referee: Referee): string {
  if (study.contest?.outcome) return recoloured(study.contest.outcome, settings.colours);
  if (referee.isEnginesTurn) return "Kelso is thinking…";
  const mover = nameOf(referee.turn, settings.colours);
  return study.contest?.engine ? `Your move, as ${mover}` : `${mover} to move`;
}

async function showHint(session: Session, referee: Referee, board: BoardView): Promise<void> {
  const last = session.tree.root.end;
  await session.goTo(last);
  const hint = await referee.hint();
  if (!hint || session.node !== last) return;
  board.showArrows([{ path: pathOf(hint.move), kind: "best" }]);
  notify(recoloured(`Kelso would play ${hint.move}. ${hint.reason}`, session.settings.colours));
}

async function offerDraw(session: Session, referee: Referee): Promise<void> {
  const other = nameOf(opposite(referee.turn), session.settings.colours);
  const isTaken = referee.contest?.engine
    ? await referee.engineTakesDraw()
    : await confirmed(`Does ${other} accept a draw?`, "Accept");
  if (isTaken) referee.agreeDraw();
  else if (isTaken === false) notify("The draw is declined.");
}

async function offerResignation(referee: Referee): Promise<void> {
  if (await confirmed("Resign this game?", "Resign")) referee.resign();
}
