import { Dialog } from "../components/dialog.js";
import { html } from "../components/dom.js";
import { download } from "../components/download.js";
import { labelled, menu } from "../components/fields.js";
import { button } from "../components/icons.js";
import { capitalised } from "../model/sides.js";
import type { Coach } from "../state/coach.js";
import { changeProgress, storedProgress } from "../state/progress.js";
import type { Session } from "../state/session.js";

const THEMES =
  "shot sacrifice exchange breakthrough fork squeeze block jump quiet defence opening ending";

/** Offers the puzzles, the user's own mistakes and the standard endings. */
export async function showTraining(session: Session, coach: Coach): Promise<void> {
  const { backend, thinker, tree } = session;
  const progress = storedProgress();
  const [{ summary }, drills] = await Promise.all([
    backend.progress({ progress }),
    backend.drills({ progress }),
  ]);
  const dialog = new Dialog("Train");
  const record = html("p", { class: "record", role: "status" }, summary);
  const action = (label: string, job: () => unknown, kind?: "primary") =>
    button(label, () => dialog.attempt(job), { kind });

  let theme = "";
  const themes = THEMES.split(" ").map((it) => [it, capitalised(it)] as const);
  const solvePuzzles = async () => {
    if (!(await coach.begin({ theme }))) throw new Error("You have solved them all");
  };

  const retry = action("Retry the mistakes of this game", async () => {
    record.textContent = "Kelso is looking through the game…";
    const game = tree.toGame();
    const left = await thinker.run({ MultiPV: 1 }, () => backend.findMistakes({ game }), "review");
    record.textContent = summary;
    if (!dialog.element.open || !left) return;
    if (!(await coach.begin({ left }))) throw new Error("Kelso finds no mistake to retry");
  });
  retry.disabled = !tree.root.next || session.isPlaying;

  let first = `${Math.max(0, drills.findIndex(({ solved }) => !solved))}`;
  const endings = drills.map(
    ({ name, solved }, index) => [`${index}`, solved ? `${name} (done)` : name] as const,
  );

  const chooser = html("input", { type: "file", hidden: true });
  chooser.addEventListener("change", () => {
    void dialog.attempt(async () => {
      const imported = await chooser.files?.[0]?.text();
      record.textContent = (await changeProgress(backend, { imported })).summary;
      return false;
    });
  });
  const exportIt = async () => {
    const { text } = await backend.progress({ progress: storedProgress() });
    download("kelso-progress.txt", new Blob([text], { type: "text/plain" }));
  };

  dialog.show([
    labelled("Theme", menu([["", "Any"], ...themes], theme, (it) => (theme = it))),
    action("Solve puzzles", solvePuzzles, "primary"),
    labelled("Ending", menu(endings, first, (it) => (first = it))),
    action("Play the ending", () => coach.begin({ left: drills.slice(Number(first)) })),
    retry,
    html("h3", {}, "Progress"),
    record,
    html(
      "div",
      { class: "buttons" },
      button("Export", exportIt),
      button("Import", () => chooser.click()),
      chooser,
    ),
  ]);
}
