import type { Backend } from "./backend.js";
import { fill, html } from "./components/dom.js";
import { button, type Icon } from "./components/icons.js";
import { noticeArea, notify } from "./components/notices.js";
import { showNewGame } from "./dialogs/new_game.js";
import { acceptPasteAndDrop, OpenDialog, showOpen } from "./dialogs/open.js";
import { showPreferences } from "./dialogs/preferences.js";
import { showSave } from "./dialogs/save.js";
import { showSetUp } from "./dialogs/set_up.js";
import { showTraining } from "./dialogs/training.js";
import { MoveInput } from "./panels/move_input.js";
import { playerStrips } from "./panels/players.js";
import { sidePanel } from "./panels/side_panel.js";
import { Autosave } from "./state/autosave.js";
import { Coach } from "./state/coach.js";
import { Library } from "./state/library.js";
import { Referee } from "./state/referee.js";
import { Session } from "./state/session.js";
import { completed, newStudy, titleOf } from "./state/study.js";

/** Whatever fails, and is not dealt with where it happened, is told to the user. */
function report(error: Error & { kind?: string }): void {
  const gone = "Kelso has stopped. Your game is kept in this browser: start Kelso again to go on.";
  notify(error.kind === "closed" ? gone : error.message, "problem");
}

function header(session: Session, library: Library, coach: Coach): HTMLElement {
  const action = (label: string, icon: Icon, act: () => unknown) =>
    button(label, act, { icon, kind: "quiet" });
  const title = html("p", { class: "title" });
  session.on(["study", "edit", "look"], () => {
    const { colours, theme } = session.settings;
    title.textContent = titleOf(session.tree, colours);
    document.title = title.textContent ? `${title.textContent} · Kelso` : "Kelso";
    Object.assign(document.documentElement.dataset, { colours, theme });
  });
  return html(
    "header",
    {},
    html("h1", {}, html("img", { src: "icon.svg", alt: "" }), "Kelso"),
    title,
    html(
      "nav",
      {},
      action("Play", "play", () => showNewGame(session)),
      action("Analyse", "analyse", async () =>
        session.open(newStudy(await completed(session.backend, {}))),
      ),
      action("Train", "hint", () => showTraining(session, coach)),
      action("Set up", "edit", () => showSetUp(session)),
      action("Open", "open", () => showOpen(session, library)),
      action("Save", "save", () => showSave(session, library)),
      action("Settings", "settings", () => showPreferences(session)),
    ),
  );
}

/** Builds the page on an engine, be that the program or WebAssembly. */
export async function startBoard(backend: Backend | Promise<Backend>): Promise<void> {
  document.body.append(noticeArea);
  addEventListener("unhandledrejection", (event) => report(event.reason as Error));

  const engine = await backend;
  const [game, start] = await Promise.all([completed(engine, {}), engine.position({})]);
  const session = new Session(engine, newStudy(game), start);
  const library = await Library.start(session);
  const autosave = new Autosave(session, start.fen);
  const referee = new Referee(session);
  const coach = new Coach(session);
  const input = new MoveInput(session, referee);
  const [top, bottom] = playerStrips(session, referee);
  const { panel, bar } = sidePanel(session, referee, coach, library, input);
  const main = html("main", {}, top, bar, input.view.element, bottom, panel);
  const page = html("div", { class: "app" }, header(session, library, coach), main);

  const file = autosave.hasPlace ? undefined : library.named[0];
  await autosave.restore();
  fill(document.body, page, noticeArea);
  acceptPasteAndDrop(session, library);
  if (file) await new OpenDialog(session, library).browse(file, true);
}
