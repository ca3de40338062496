import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { setTimeout as pause } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

const tools = new URL("../../../../protocol/javascript/", import.meta.url);
/** @type {typeof import("playwright-core")} */
const { chromium } = createRequire(tools)("playwright-core");

/** Only a failing test waits so long. */
const PATIENCE_MS = Number(process.env.KELSO_PATIENCE ?? 90_000);

export const DESKTOP = { viewport: { width: 1280, height: 800 }, hasTouch: false };
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

export function startBrowser() {
  const executablePath = execFileSync("which", ["chromium"]).toString().trim();
  return chromium.launch({ executablePath, args: ["--disable-quic", "--disable-gpu"] });
}

/** @type {(read: () => Promise<unknown>, expected: unknown) => Promise<void>} */
export async function eventually(read, expected) {
  const deadline = Date.now() + PATIENCE_MS;
  while (Date.now() < deadline) {
    if (isDeepStrictEqual(await read(), expected)) return;
    await pause(20);
  }
  assert.deepEqual(await read(), expected);
}

/** Uses the page as a person does, by what it shows and says. */
export class Player {
  /** @type {string[]} */
  faults = [];

  /**
   * @param {import("playwright-core").Page} page
   * @param {string} url
   * @param {boolean} hasTouch
   */
  constructor(page, url, hasTouch) {
    this.page = page;
    this.url = url;
    this.hasTouch = hasTouch;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.faults.push(error.message));
  }

  /**
   * With analysis off, which would take the processor from the other tests.
   * @param {import("playwright-core").Browser} browser
   * @param {string} url
   * @param {typeof DESKTOP} device
   */
  static async arrive(browser, url, device) {
    const settings = { name: "kelso.settings", value: '{"analyse": false}' };
    const origins = [{ origin: new URL(url).origin, localStorage: [settings] }];
    const context = await browser.newContext({ ...device, storageState: { cookies: [], origins } });
    const player = new Player(await context.newPage(), url, device.hasTouch);
    await player.page.goto(url);
    await player.square(1).waitFor();
    return player;
  }

  /** @param {number} number */
  square(number) {
    return this.page.locator(`.board [data-square="${number}"]`).last();
  }

  /** @param {import("playwright-core").Locator} target */
  press(target) {
    return this.hasTouch ? target.tap() : target.click();
  }

  /** @param {number[]} squares */
  async touch(...squares) {
    for (const square of squares) await this.press(this.square(square));
  }

  /** Presses buttons by their names, within the dialog if one is open. @param {string[]} names */
  async use(...names) {
    const scope = this.page.locator("dialog[open], body:not(:has(dialog[open]))").last();
    for (const name of names) await this.press(scope.getByRole("button", { name, exact: true }));
  }

  /** @param {string[]} moves */
  async play(...moves) {
    for (const move of moves) {
      await this.touch(...move.split(/[-x]/).map(Number));
      await this.page.getByLabel("Current move").filter({ hasText: move }).waitFor();
    }
  }

  /** Opens a FEN or a game. @param {string} text */
  async load(text) {
    await this.paste(text);
    await this.page.locator("dialog").waitFor({ state: "detached" });
  }

  /** @param {string} text */
  async paste(text) {
    await this.use("Open");
    await this.page.getByLabel("FEN or PDN").fill(text);
    await this.use("Load");
  }

  /** @param {{choose: string[], menus?: Record<string, string>, opening?: string, strict?: boolean}} terms */
  async startGame({ choose, menus = {}, opening, strict = false }) {
    await this.use("Play");
    for (const name of choose) await this.page.getByRole("radio", { name, exact: true }).check();
    for (const [name, value] of Object.entries(menus)) {
      await this.page.getByRole("combobox", { name }).selectOption(value);
    }
    if (opening) await this.page.getByRole("textbox", { name: "Opening" }).fill(opening);
    await this.page.getByLabel("A missed jump").setChecked(strict);
    await this.use("Start");
    await this.page.locator("dialog").waitFor({ state: "detached" });
  }

  /** @param {string} label */
  isAt(label) {
    return eventually(() => this.page.getByLabel("Current move").textContent(), label);
  }

  /** @param {string | RegExp} text */
  sees(text) {
    return this.page.getByText(text).filter({ visible: true }).first().waitFor();
  }

  /** @param {Record<number, string>} expected The pieces, as letters by square. */
  hasPieces(expected) {
    const cells = this.page.locator('main .square:not([data-piece="."])');
    const read = () =>
      cells.evaluateAll((all) => all.map(({ dataset }) => [dataset.square, dataset.piece]));
    return eventually(async () => Object.fromEntries(await read()), expected);
  }

  /** @param {string} name That of a button in the Save dialog. */
  async download(name) {
    await this.use("Save");
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.use(name)]);
    if (name.includes("diagram")) await this.use("Close");
    return readFile(await file.path());
  }

  async pdn() {
    return (await this.download("Download PDN")).toString().replace(/\s+/g, " ");
  }
}
