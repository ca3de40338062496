import { pngDiagram, svgDiagram } from "../components/diagram.js";
import { Dialog } from "../components/dialog.js";
import { html } from "../components/dom.js";
import { download } from "../components/download.js";
import { labelled } from "../components/fields.js";
import { button } from "../components/icons.js";
import { notify } from "../components/notices.js";
import type { Library } from "../state/library.js";
import type { Session } from "../state/session.js";
import { titleOf } from "../state/study.js";

function copyable(
  label: string,
  field: HTMLInputElement | HTMLTextAreaElement,
  text: string,
): HTMLElement {
  Object.assign(field, { value: text, readOnly: true });
  const copy = button("Copy", async () => {
    field.select();
    await navigator.clipboard.writeText(text);
    copy.textContent = "Copied";
  });
  copy.ariaLabel = `Copy ${label}`;
  return html("div", { class: "inputs" }, labelled(label, field), copy);
}

function fileButtons({ study }: Session, library: Library, dialog: Dialog): HTMLElement[] {
  const action = (label: string, job: () => Promise<void>) =>
    button(label, () => dialog.attempt(job));
  const save = (name: string, how: "replace" | "add") => async () => {
    await library.saveInPlace(name, how);
    notify(`Saved in ${name}`);
  };
  return library.names.flatMap((name) => {
    const index = study.source?.file === name ? study.source.index : undefined;
    if (library.named.includes(name)) {
      const add = action(`Add to ${name}`, save(name, "add"));
      return index === undefined
        ? add
        : [action(`Replace game ${index + 1} of ${name}`, save(name, "replace")), add];
    }
    const job = async () =>
      download(name.includes(".") ? name : `${name}.pdn`, await library.savedInCopy(name));
    return index === undefined ? [] : action(`Download all of ${name}, with these changes`, job);
  });
}

export async function showSave(session: Session, library: Library): Promise<void> {
  const { backend, look, position, study, tree } = session;
  const pdn = await backend.writePdn(tree.toGame());
  const name =
    titleOf(tree, look.colours)
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .slice(0, 80) || "kelso";
  const dialog = new Dialog("Save and share");
  const downloadGame = () => {
    download(`${name}.pdn`, pdn);
    study.unsaved = false;
    session.tell("edit");
  };
  const main = button("Download PDN", () => dialog.attempt(downloadGame), {
    icon: "save",
    kind: "primary",
  });
  const diagrams = [
    button("SVG diagram", () => download(`${name}.svg`, svgDiagram(position.squares, look))),
    button("PNG diagram", async () =>
      download(`${name}.png`, await pngDiagram(position.squares, look)),
    ),
  ];
  dialog.show([
    main,
    fileButtons(session, library, dialog),
    html("div", { class: "buttons" }, diagrams),
    copyable("Link", html("input"), location.href),
    copyable("FEN", html("input"), position.fen),
    copyable("PDN", html("textarea", { rows: 6 }), pdn),
  ]);
}
