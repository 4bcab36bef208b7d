import assert from "node:assert/strict";

import { onBothHosts } from "./browser.js";

onBothHosts((test) => {
  test("each method shows what it keeps, and reaches its solution of eight queens", async (you) => {
    await you.open({ view: "watch", puzzle: "board = 8" });
    for (const [method, placements] of [
      ["forward-checking", "88"],
      ["mrv", "75"],
      ["arc-consistency", "20"],
    ]) {
      await you.control("Method").selectOption(method);
      await you.sees("Press Play");
      await you.press("Next solution");
      await you.sees("Solution 1");
      assert.equal((await you.page.locator("dd").allTextContents())[1], placements);
    }
    await you.open({ view: "watch", puzzle: "board = 4", method: "forward-checking", step: 2 });
    await you.sees("now file c has no square left");
    await you.marks("cross", "c2 c4 d3");
    assert.deepEqual(await you.control("Squares left").locator("li").allTextContents(), [
      "c: 0",
      "d: 1",
    ]);
    await you.control("Method").selectOption("min-conflicts");
    await you.sees("Press Play");
    await you.press("Step forward");
    await you.sees("in conflict");
    assert.equal(await you.page.locator(".heat").count(), 16);
  });

  test("two methods run side by side, and the link keeps them", async (you) => {
    await you.open({ view: "watch", puzzle: "board = 8" });
    await you.control("Beside it").selectOption("arc-consistency");
    await you.reload();
    await you.settles();
    const figures = (method) =>
      you.page.getByRole("region", { name: method, exact: true }).locator("dd").allTextContents();
    await you.press("Next solution");
    await you.sees("Solution 1");
    assert.deepEqual(
      [(await figures("arc-consistency"))[1], (await figures("backtrack"))[3]],
      ["20", "0"],
    );
    await you.press("Next solution");
    await you.page.getByText("Solution 1").nth(1).waitFor();
    assert.equal((await figures("backtrack"))[1], "113");
    await you.sees("The search stops at its first solution.");
  });

  test("a puzzle that min-conflicts cannot take is refused with the reason", async (you) => {
    await you.open({
      view: "watch",
      puzzle: "board = 4\npieces.king = 'any'",
      method: "min-conflicts",
    });
    await you.sees("must know how many");
  });
});
