import { html } from "./dom.js";

/** A row of buttons, each of which shows one pane. The style sheet decides what else shows. */
export class Tabs<Name extends string> {
  readonly bar = html("div", { class: "tabs", role: "group", "aria-label": "Panels" });
  readonly panes = html("div", { class: "panes" });
  readonly #tabs = new Map<string, { button: HTMLElement; pane: HTMLElement | null }>();

  /** A tab with no pane stands for a part of the page that is elsewhere. */
  constructor(
    panes: Record<Name, HTMLElement | null>,
    private readonly onSelect?: () => void,
  ) {
    for (const [name, pane] of Object.entries<HTMLElement | null>(panes)) {
      const onclick = () => this.select(name as Name);
      const button = html("button", { type: "button", "data-tab": name, onclick }, name);
      this.#tabs.set(name, { button, pane });
      this.bar.append(button);
      if (pane) this.panes.append(pane);
    }
  }

  select(chosen: Name): void {
    this.panes.dataset.tab = chosen;
    this.panes.scrollTop = 0;
    for (const [name, { button, pane }] of this.#tabs) {
      button.setAttribute("aria-pressed", `${name === chosen}`);
      if (pane) pane.hidden = name !== chosen;
    }
    this.onSelect?.();
  }
}
