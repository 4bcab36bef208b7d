import assert from "node:assert/strict";

import axe from "axe-core";

import { AKARI, onBothHosts } from "./browser.js";

const LEVEL = "AABB\nABBB\nCCCC\nCDDD";
const STATES = [
  {
    view: "explore",
    puzzle: 'board = 6\ndefine.d.moves = "K"\nrules.equal = true\npieces = { d = 2, rook = 1 }',
  },
  { view: "explore", puzzle: "board = 8", heat: 1 },
  { view: "explore", puzzle: "board = 0" },
  {
    view: "explore",
    puzzle: `board = { weights = "1 2 3/4 -1000000 6/7 8 9", clues.a3 = 1 }
      pieces = { rook = 1, king = 1 }
      only.rook = "dark"
      values.king = 3
      rules = { maximize = "score", attacks.rook = 0, per_rank = [1, "0..1", "any"] }
      group = [{ squares = "corners", amount = "0..2" }]`,
  },
  { view: "play", puzzle: AKARI, pieces: "0.a2", crosses: "a3" },
  { view: "try", pieces: "0.a1_0.b2", crosses: "c5" },
  { view: "try", puzzle: 'board = "3^4"\npieces.rook = 3', pieces: "0.a1.1.1" },
  { view: "explore", puzzle: 'board = { shape = "hexagon", size = 4, walls = "d4" }', heat: 1 },
  { view: "watch", step: 40 },
  { view: "compare" },
  { view: "play", puzzle: LEVEL, pieces: "0.a2_0.b4_0.c1_0.d3" },
  { view: "set", puzzle: LEVEL },
  { view: "saved" },
];

onBothHosts((test) => {
  for (const [width, colorScheme] of [
    [360, "dark"],
    [1280, "light"],
  ]) {
    test(
      `every view is accessible and fits ${width} pixels, in ${colorScheme}`,
      async (you) => {
        for (const state of STATES) {
          await you.open(state);
          await you.settles();
          await you.page.evaluate(() =>
            document.querySelectorAll("details").forEach((it) => (it.open = true)),
          );
          await you.page.evaluate(axe.source);
          const { violations } = await you.page.evaluate(() => window.axe.run({ preload: false }));
          assert.deepEqual(
            violations.map(({ id, nodes }) => `${state.view}: ${id}: ${nodes[0].html}`),
            [],
          );
          assert.equal(await you.page.evaluate(() => document.documentElement.scrollWidth), width);
        }
      },
      { viewport: { width, height: 800 }, colorScheme },
    );
  }

  test("the theme can be switched, and is remembered", async (you) => {
    const colour = () => you.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    await you.open();
    await you.settles();
    const light = await colour();
    await you.press("Switch between light and dark");
    await you.reload();
    await you.settles();
    assert.notEqual(await colour(), light);
  });
});
