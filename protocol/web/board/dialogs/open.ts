import { confirmed, Dialog } from "../components/dialog.js";
import { fill, html, isSpokenFor } from "../components/dom.js";
import { labelled, menu } from "../components/fields.js";
import { button } from "../components/icons.js";
import { Picker, type PickerRow } from "../components/picker.js";
import type { Collection, Progress } from "../state/collection.js";
import type { Library } from "../state/library.js";
import type { Session } from "../state/session.js";
import { forgetGame, storedGames } from "../state/store.js";
import { completed, newStudy, studyOf, titleOf } from "../state/study.js";

const RECENT = "";
const PASTED = "Pasted text";

const known = (...parts: string[]) => parts.filter((part) => /[^?.\s]/.test(part));
const lengthOf = (plies: number) =>
  plies === 0 ? "Position" : `${Math.ceil(plies / 2)} ${plies > 2 ? "moves" : "move"}`;

/** Takes a file or pasted text, and lists a file's games or those that the browser has kept. */
export class OpenDialog {
  readonly #dialog = new Dialog("Open", "open");
  readonly #picker = new Picker();
  readonly #sources = html("div");
  readonly #progress = html("progress", { "aria-label": "Reading", hidden: true });

  constructor(
    private readonly session: Session,
    private readonly library: Library,
  ) {
    const chooser = html("input", { type: "file", hidden: true });
    chooser.addEventListener(
      "change",
      () => chooser.files?.[0] && void this.takeFile(chooser.files[0]),
    );
    const text = html("textarea", {
      rows: 2,
      "aria-label": "FEN or PDN",
      placeholder: "Paste FEN or PDN, or name an opening",
    });
    const inputs = [
      text,
      button("Load", () => this.takeText(text.value)),
      button("Choose a file", () => chooser.click(), { icon: "open", kind: "primary" }),
      chooser,
    ];
    this.#listRecent();
    this.#dialog.show([
      html("div", { class: "inputs" }, inputs),
      this.#sources,
      this.#progress,
      this.#picker.element,
    ]);
  }

  takeFile(file: File): Promise<void> {
    return this.#load((onProgress) => this.library.addFile(file, onProgress), true);
  }

  async takeText(text: string): Promise<void> {
    const { backend } = this.session;
    // A name or a number, with any further moves.
    const opening = /^\s*(\d+\s*$|\d*[a-z][^:[\n]{0,200}$)/i.test(text)
      ? await backend.findOpening({ text }).catch(() => undefined)
      : undefined;
    if (opening) {
      return this.#dialog.attempt(async () => {
        const study = newStudy(await completed(backend, { fen: opening.fen, moves: opening.moves }));
        await this.session.open(study, study.tree.root.end);
      });
    }
    return this.#load((onProgress) => this.library.addText(PASTED, text, onProgress), true);
  }

  /** With `opensSingle`, a file's only game goes straight to the board. */
  browse(name: string, opensSingle = false): Promise<void> {
    return this.#load((onProgress) => this.library.collection(name, onProgress), opensSingle);
  }

  async #load(
    read: (onProgress: Progress) => Promise<Collection>,
    opensSingle: boolean,
  ): Promise<void> {
    this.#progress.removeAttribute("value");
    this.#progress.hidden = false;
    await this.#dialog.attempt(async () => {
      const collection = await read((share) => (this.#progress.value = share));
      if (opensSingle && collection.records.length === 1) return this.library.open(collection, 0);
      this.#listFile(collection);
      return false;
    });
    this.#progress.hidden = true;
  }

  #list(source: string, rows: PickerRow[]): void {
    const names = this.library.names.map((name) => [name, name] as const);
    const choose = (name: string) =>
      name === RECENT ? this.#listRecent() : void this.browse(name);
    const hadFocus = this.#sources.contains(document.activeElement);
    const sources = menu([[RECENT, "Recent games"], ...names], source, choose);
    fill(this.#sources, labelled("Games in", sources));
    if (hadFocus) sources.focus();
    this.#picker.show(rows);
  }

  #listFile(collection: Collection): void {
    const { source } = this.session.study;
    const rows = collection.records.map(
      ({ black, white, event, date, opening, result, plies, line, error }, index) => {
        const [title = `Game ${index + 1}`, ...rest] = known(
          known(black, white).join(" – "),
          event,
        );
        return {
          number: index + 1,
          title,
          details: error
            ? `Line ${line}: ${error}`
            : known(...rest, date.replaceAll(".??", ""), opening, lengthOf(plies)).join(" · "),
          result,
          isBad: error !== null,
          isCurrent: source?.file === collection.name && source.index === index,
          pick: () => this.#dialog.attempt(() => this.library.open(collection, index)),
        };
      },
    );
    this.#list(collection.name, rows);
  }

  #listRecent(): void {
    const { session } = this;
    const rows = storedGames()
      .map(studyOf)
      .map((study) => {
        const { id, time, tree, unsaved } = study;
        const when = new Date(time).toLocaleString(undefined, {
          dateStyle: "medium",
          timeStyle: "short",
        });
        const remove = async () => {
          if (unsaved && !(await confirmed("Remove this unsaved game?", "Remove"))) return;
          forgetGame(id);
          this.#listRecent();
        };
        return {
          title: titleOf(tree, session.settings.colours) || "Analysis",
          details: known(when, lengthOf(tree.root.end.ply), unsaved ? "Not saved" : "").join(" · "),
          result: tree.result,
          isCurrent: id === session.study.id,
          pick: () =>
            this.#dialog.attempt(
              () => id === session.study.id || session.open(study, tree.root.end),
            ),
          remove: id === session.study.id ? undefined : remove,
        };
      });
    this.#list(RECENT, rows);
  }
}

export function showOpen(session: Session, library: Library): void {
  const dialog = new OpenDialog(session, library);
  const file = session.study.source?.file ?? library.named[0];
  if (file && library.names.includes(file)) void dialog.browse(file);
}

/** Text can be pasted, and a file dropped, anywhere on the page. */
export function acceptPasteAndDrop(session: Session, library: Library): void {
  const take = (event: Event, data: DataTransfer | null) => {
    const [file, text] = [data?.files[0], data?.getData("text")];
    if (!file && (!text || isSpokenFor(event))) return;
    event.preventDefault();
    document.querySelector("dialog")?.close();
    const dialog = new OpenDialog(session, library);
    void (file ? dialog.takeFile(file) : dialog.takeText(text ?? ""));
  };
  addEventListener("paste", (event) => take(event, event.clipboardData));
  addEventListener("drop", (event) => take(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
}
