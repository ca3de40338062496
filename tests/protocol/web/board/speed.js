// Usage: node speed.js FILE
// Times both forms of the page: a move while the engine thinks, and FILE repeated to many games,
// to open and to explore.

import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startProgram, startSite } from "./hosts.js";
import { DESKTOP, Player, startBrowser } from "./player.js";

const MOVES = "11-15 23-19 8-11 22-17 4-8 17-13 15-18 24-20 11-15 28-24 8-11".split(" ");

/** From the press on a move's square to the end of the next frame. @param {Player} player */
async function timeMoves(player) {
  const { page } = player;
  await page.getByRole("switch").check();
  const times = [];
  for (const move of MOVES) {
    const [from = 0, to = 0] = move.split("-").map(Number);
    await player.sees(/nodes\/s/);
    await player.touch(from);
    const frame = await page.evaluateHandle(() => ({
      time: new Promise((resolve) => {
        const onPress = (/** @type {Event} */ { timeStamp }) => {
          const { port1, port2 } = new MessageChannel();
          port1.onmessage = () => resolve(performance.now() - timeStamp);
          requestAnimationFrame(() => port2.postMessage(null));
        };
        // Ahead of the page's own listener, whose work after the frame is not to be counted.
        addEventListener("pointerdown", onPress, { once: true, capture: true });
      }),
    }));
    await player.touch(to);
    times.push(Math.round(Number(await frame.evaluate(({ time }) => time))));
    await page.getByLabel("Current move").filter({ hasText: move }).waitFor();
  }
  await page.getByRole("switch").uncheck();
  times.sort((a, b) => a - b);
  return `a move shows in ${times[times.length >> 1]} ms (median), ${times.at(-1)} ms at most`;
}

/** @type {(player: Player, file: string) => Promise<string>} */
async function timeOpening(player, file) {
  await player.use("Open");
  const start = performance.now();
  await player.page.locator("[type=file]").setInputFiles(file);
  const count = await player.page.getByText(/^[\d,]{6,} games$/).innerText();
  const seconds = (performance.now() - start) / 1000;
  await player.use("Close");
  return `${count} open in ${seconds.toFixed(1)} s`;
}

/** From a move in the explorer to its new count. @param {Player} player */
async function timeExplorer(player) {
  await player.use("Analyse", "Games");
  const times = [];
  for (let ply = 0; ply < 10; ply++) {
    // The rows are made anew if the book adds a move, so one is picked only inside the page.
    const moves = player.page.locator(".explorer > :not([inert]):has(button.row)");
    const time = await moves.evaluate((rows) => {
      const start = performance.now();
      rows.querySelector("button")?.click();
      return new Promise((resolve) => {
        const onChange = () => rows.hasAttribute("inert") || resolve(performance.now() - start);
        new MutationObserver(onChange).observe(rows, { attributeFilter: ["inert"] });
      });
    });
    times.push(Math.round(Number(time)));
  }
  await player.use("Book");
  times.sort((a, b) => a - b);
  return `the explorer follows in ${times[times.length >> 1]} ms (median), ${times.at(-1)} ms at most`;
}

const text = `${await readFile(process.argv[2] ?? "", "utf8")}\n\n`;
const copies = Math.ceil(25_000 / (text.match(/\[Event /g)?.length ?? 1));
const folder = await mkdtemp(join(tmpdir(), "kelso-"));
const browser = await startBrowser();
for (const [form, start] of Object.entries({ program: startProgram, site: startSite })) {
  const host = await start();
  try {
    const player = await Player.arrive(browser, host.url, DESKTOP);
    console.log(`${form}: ${await timeMoves(player)}`);
    for (const factor of [1, 4, 10]) {
      await writeFile(join(folder, "games.pdn"), text.repeat(factor * copies));
      console.log(`${form}: ${await timeOpening(player, join(folder, "games.pdn"))}`);
      console.log(`${form}: ${await timeExplorer(player)}`);
    }
    await player.page.context().close();
  } finally {
    await host.stop();
  }
}
await browser.close();
await rm(folder, { recursive: true });
