import assert from "node:assert/strict";

/** @type {Record<string, (player: import("./player.js").Player) => Promise<void>>} */
export const playing = {
  async "plays Kelso, with a hint, a take-back, a draw offer and a resignation"(player) {
    await player.startGame({ choose: ["Kelso", "Red, first", "Start"], menus: { Level: "1" } });
    await player.touch(11, 15);
    await player.page.getByLabel("Current move").filter({ hasText: "1… " }).waitFor();
    await player.use("Take back");
    await player.isAt("Start");
    await player.use("Hint");
    await player.sees(/Kelso would play (9|10|11|12)-1[3-6]/);
    await player.use("Offer draw");
    await player.sees("The draw is declined");
    await player.use("Resign", "Resign");
    await player.sees("Red resigned. White wins.");
    assert.match(await player.pdn(), /\[Result "0-1"\].*\[White "Kelso level 1"\]/);
  },

  async "lets Kelso finish a game on the clock from any position"(player) {
    await player.load("W:WK23:BK18");
    await player.startGame({
      choose: ["Kelso", "Red, first", "This position"],
      menus: { Clock: "30+20" },
    });
    await player.hasPieces({ 14: "W" });
    await player.sees("White wins");
  },

  async "lets two people play a ballot, and agree a draw"(player) {
    const menus = { Clock: "" };
    await player.startGame({ choose: ["Two players", "Ballot"], menus, opening: "1" });
    await player.isAt("2. 5-9");
    await player.play("25-21", "11-15");
    await player.use("Offer draw", "Accept");
    assert.match(await player.pdn(), /"1\/2-1\/2".*1\. 9-13 21-17 2\. 5-9 25-21 3\. 11-15/);
  },

  async "forfeits a missed jump under the strict rule"(player) {
    await player.load("B:W18,32:B1,15");
    await player.startGame({ choose: ["Two players", "This position"], strict: true });
    await player.touch(1, 5);
    await player.sees("Red missed a jump, and forfeits. White wins.");
  },

  async "ends the game when the time runs out"(player) {
    const { page } = player;
    await player.startGame({ choose: ["Two players", "Start"], menus: { Clock: "30+20" } });
    await player.play("11-15");
    await page.locator(".top .clock.running").waitFor();
    await page.evaluate(() => {
      const now = performance.now.bind(performance);
      performance.now = () => now() + 31 * 60_000;
    });
    await player.sees("White ran out of time. Red wins.");
  },
};
