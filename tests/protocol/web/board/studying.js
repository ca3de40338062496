import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { eventually, Player } from "./player.js";

const NOTED =
  "{Before} 1. 11-15! $14 {<b>One</b>} ({Or} 1. 9-13 22-18 (1... 21-17?) 2. 10-15) {After} 1... 23-19 1-0";

/** @type {Record<string, (player: Player) => Promise<void>>} */
export const studying = {
  async "analyses live, with lines, arrows, the book and the tables"(player) {
    const { page } = player;
    await player.load("B:W6,14,32:B2,3");
    await page.getByRole("switch").check();
    await page.locator(".arrow.best").waitFor({ state: "attached" });
    await page.getByRole("img", { name: /^Score \+/ }).waitFor({ state: "attached" });
    await player.press(page.locator(".lines button", { hasText: "2x9x18" }));
    await player.isAt("1. 2x9x18");
    await page.getByRole("switch").uncheck();
    await player.load("B:WK23:BK14");
    await player.use("Book");
    await page.locator(".book button", { hasText: "14-18Loss" }).waitFor();
    await player.use("Analyse");
    await page.getByLabel("12, red man").waitFor();
    await player.use("Book");
    await player.press(page.locator(".book button", { hasText: /^11-15/ }));
    await player.isAt("1. 11-15");
  },

  async "adds, promotes, marks, comments, deletes and undoes"(player) {
    await player.load("1. 11-15 23-19 *");
    await player.play("9-13", "22-18");
    await player.use("Leave the variation");
    await player.isAt("1. 11-15");
    await player.press(player.page.getByRole("button", { name: "22-18", exact: true }));
    await player.isAt("1… 22-18");
    await player.use("Notes", "Promote the variation", "!? Interesting move");
    await player.page.getByLabel("Comment").pressSequentially("Go on");
    await player.use("Delete from this move");
    await player.isAt("1. 9-13");
    await player.use("Undo");
    await player.isAt("1… 22-18!?");
    assert.match(await player.pdn(), /1\. 9-13 \(1\. 11-15 23-19\) 22-18!\? \{Go on\} \*/);
  },

  async "saves PDN with nothing lost, and shows markup as text"(player) {
    await player.load(`[Black "<img src=x>"] [White "Ann"] [Odd "kept"] ${NOTED}`);
    await player.sees("<img src=x>");
    const pdn = await player.pdn();
    assert.match(pdn, /\[Black "<img src=x>"\] \[White "Ann"\] \[Odd "kept"\].*11-15! \$14/);
    await player.load(pdn);
    const words = await player.page.locator(".comment, .move span, .result").allTextContents();
    assert.equal(
      words.join(" "),
      "Before 11-15! <b>One</b> Or 9-13 22-18 21-17? 10-15 After 23-19 1-0",
    );
    assert.match(await player.page.locator(".variation .variation").innerText(), /21-17/);
  },

  async "picks from a file of several slices, and names the bad record"(player) {
    const { page } = player;
    const game = (/** @type {number} */ number) =>
      `[Black "Zoë ${number}"]\n{${"Padding. ".repeat(60)}}\n1. ${number === 2400 ? "11-18" : "11-15"} *\n\n`;
    const games = Array.from({ length: 2500 }, (_, index) => game(index + 1));
    await player.use("Open");
    const buffer = Buffer.from(games.join(""), "utf8");
    await page.locator("[type=file]").setInputFiles({ name: "many.pdn", mimeType: "", buffer });
    await player.sees("2,500 games");
    await player.use("1 bad record");
    await player.sees(/Line 9599: .*11-18.*cannot reach 18/);
    await player.use("1 bad record");
    await page.getByLabel("Filter").fill("zoë 2499");
    await player.press(page.getByRole("button", { name: "Zoë 2499" }));
    await page.locator("dialog").waitFor({ state: "detached" });
    await player.play("11-15", "24-20");
    const saved = (
      await player.download("Download all of many.pdn, with these changes")
    ).toString();
    assert.ok(saved.startsWith(games.slice(0, 2498).join("")) && saved.endsWith(game(2500)));
    assert.match(
      saved.slice(saved.indexOf("Zoë 2499"), saved.indexOf("Zoë 2500")),
      /11-15[^]*24-20/,
    );
  },

  async "sets up a position, and exports its diagram"(player) {
    await player.use("Set up", "Clear");
    await player.touch(30);
    await player.use("White king");
    await player.touch(18);
    await player.use("Analyse");
    await player.page.getByRole("alert").filter({ hasText: "30" }).waitFor();
    await player.square(30).dragTo(player.square(5));
    await player.use("Analyse");
    await player.hasPieces({ 5: "b", 18: "W" });
    assert.match((await player.download("SVG diagram")).toString(), /^<svg xmlns.*>32<\/text>/);
    assert.equal((await player.download("PNG diagram")).toString("latin1", 1, 4), "PNG");
  },

  async "reviews a game, and finds the move that lost"(player) {
    await player.load('[FEN "B:WK23:BK14"] 1. 14-18 23x14 0-1');
    await player.use("Review", "Review the game");
    await player.press(
      player.page.getByRole("button", { name: "Red lost the game with 1. 14-18" }),
    );
    await player.isAt("1. 14-18??");
    await player.page.locator(".graph .dot.blunder").waitFor();
    assert.match(await player.pdn(), /14-18\?\? \( ?\{Better was\} 1\. 14-(9|10|17)/);
  },

  async "keeps the place through Back, a reload, a new tab and a link"(player) {
    const { page } = player;
    await player.load("1. 10-14 {Mine} 22-18 2. 11-15 *");
    await player.play("10-14", "24-19");
    await player.press(page.getByRole("button", { name: "11-15", exact: true }));
    await player.isAt("2. 11-15");
    await player.use("Analyse");
    await player.isAt("Start");
    await page.goBack();
    await player.isAt("2. 11-15");
    await page.goBack();
    await player.isAt("1… 24-19");
    await page.reload();
    await player.isAt("1… 24-19");
    await player.sees("Mine");

    const other = new Player(await page.context().newPage(), player.url, player.hasTouch);
    await other.page.goto(player.url);
    await other.sees("Mine");
    await other.page.goto(`${player.url}#fen=B:W6,14,32:B2&moves=2x18_32-27&ply=1`);
    await other.hasPieces({ 18: "b", 32: "w" });
    await eventually(() => other.page.locator(".move").allTextContents(), ["2x9x18", "32-27"]);
    await other.page.goto(`${player.url}#moves=11-18`);
    await other.sees("The link is damaged");
    await other.page.close();
  },

  async "solves a problem, and adds the solution to the game"(player) {
    await player.load("W:W27,30,32:B2,6,15,22");
    await player.use("Solve");
    await player.use("Solve this position");
    await player.sees("Solved: a win for the side to move");
    await player.page.locator(".move", { hasText: "28x19x10x1" }).waitFor({ state: "attached" });
    const saving = player.page.waitForEvent("download");
    await player.use("Save the proof");
    assert.equal((await saving).suggestedFilename(), "kelso.proof");
  },

  async "explores a file's games beside the book, and opens one"(player) {
    const { page } = player;
    await player.paste(`[Black "Ann"] [White "Bob"] 1. 11-15 23-19 2. 8-11 22-17 3. 11-16 1-0

[Black "Cy"] [White "Di"] 1. 11-15 22-17 2. 8-11 23-19 3. 4-8 0-1`);
    await player.sees("2 games");
    await player.use("Close");
    await player.load("Old Faithful 23-19 8-11 22-17");
    await player.use("Games");
    await player.sees("Old Faithful, ballot 126 · 2 games");
    await page.getByRole("searchbox", { name: "Player" }).fill("ANN");
    await player.sees("ballot 126 · 1 game");
    await page.getByRole("searchbox", { name: "Player" }).fill("");
    await player.press(page.locator(".explorer .row", { hasText: /^11-161/ }));
    await player.sees("Glasgow");
    await player.press(page.locator(".explorer .line", { hasText: "Ann – Bob" }));
    await eventually(() => page.title(), "Ann – Bob · Kelso");
    await player.isAt("3. 11-16");
    await player.use("Book");
  },

  async "plays a standard ending, hears why a move is wrong, and keeps the progress"(player) {
    await player.use("Train");
    await player.page.getByRole("combobox", { name: "Ending" }).selectOption("3");
    await player.use("Play the ending");
    await player.sees("hold the draw");
    await player.touch(18, 15);
    await player.sees(/18-15 loses.*Try again/);
    await player.isAt("Start");
    await player.use("Hint");
    await player.sees(/Hint: 18-(14|22|23)/);
    await player.touch(18, 22);
    await player.sees("Right.");
    await player.use("Give up", "Train");
    const saving = player.page.waitForEvent("download");
    await player.use("Export");
    assert.match(await readFile(await (await saving).path(), "utf8"), /drill 0 missed W:WK18/);
    await player.use("Solve puzzles");
    await player.sees(/to move and (win|draw)/);
    await player.use("Give up");
    await player.sees("The solution is in the list of moves");
  },

  async "changes the colours, the theme and the way up"(player) {
    const { page } = player;
    await player.load("B:W32:B1");
    await player.use("Settings");
    for (const name of ["Dark", "Black, white"]) await page.getByRole("radio", { name }).check();
    await player.use("Close");
    await page.getByLabel("1, black man").waitFor();
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).colorScheme), "dark");
    const topOf = async (/** @type {number} */ square) =>
      (await player.square(square).boundingBox())?.y ?? NaN;
    const before = [await topOf(1), await topOf(32)];
    await player.use("Flip the board");
    assert.deepEqual([await topOf(32), await topOf(1)], before);
    await player.use("Flip the board", "Settings");
    await page.getByRole("radio", { name: "Red, white" }).check();
    await player.use("Close");
  },
};
