import assert from "node:assert/strict";

import { LEVEL, PHONE, onBothHosts } from "./browser.js";

onBothHosts((test) => {
  test("pieces are placed by hand, with attacks, clashes and what remains", async (you) => {
    await you.open({ view: "try", puzzle: "board = 4" });
    await you.sees("2 solutions remain");
    await you.square("a2").click();
    await you.marks("attacked", "a1 a3 a4 b1 b2 b3 c2 c4 d2");
    await you.sees("1 solution remains");
    await you.square("c4").click();
    await you.marks("fault", "a2 c4");
    await you.sees("0 solutions remain");
    await you.press("Finish for me");
    await you.sees("No solution agrees");
    await you.press("Undo");
    await you.marks("piece", "a2");
    await you.press("Redo");
    await you.visit("Watch");
    await you.visit("Try");
    await you.marks("piece", "a2 c4");
    await you.reload();
    await you.marks("piece", "a2 c4");
    await you.press("Hint");
    await you.page.locator(".advice").waitFor();
    await you.square("c4").click();
    await you.press("Finish for me");
    await you.sees("Solved!");
    await you.marks("piece", "a2 b4 c1 d3");
  });

  test("the keyboard is enough", async (you) => {
    await you.open({ view: "try", puzzle: "board = 4" });
    await you.settles();
    const keys = async (keys) => {
      for (const key of keys.split(" ")) await you.page.keyboard.press(key);
    };
    await keys("Tab Tab Tab Tab Tab Tab Tab Tab Tab x ArrowRight Enter End ArrowDown Space");
    await you.marks("piece", "b4 d3");
    await you.marks("cross", "a4");
    await keys("Control+z");
    await you.marks("piece", "b4");
  });

  test(
    "and so is a finger",
    async (you) => {
      await you.open({ view: "play", puzzle: LEVEL });
      await you.square("a2").tap();
      await you.marks("cross", "a2");
      await you.square("a2").tap();
      await you.marks("piece", "a2");
    },
    PHONE,
  );

  test("the search is watched forward, back and at speed", async (you) => {
    await you.open({ view: "watch", puzzle: "board = 4" });
    await you.sees("Press Play");
    for (let step = 0; step < 3; step += 1) await you.press("Step forward");
    await you.sees("Try queen b2: attacked by the queen on a1");
    await you.marks("refused", "b2");
    await you.marks("obstacle", "a1");
    await you.press("Step back");
    await you.marks("refused", "b1");
    await you.press("Next solution");
    await you.sees("Solution 1");
    const stack = you.page.getByRole("list", { name: "The stack" }).getByRole("listitem");
    assert.deepEqual(await stack.allTextContents(), ["a2", "b4", "c1", "d3"]);
    assert.deepEqual(await you.page.locator("dd").allTextContents(), ["31", "8", "4", "1"]);
    await you.page.getByRole("img", { name: "8 pieces placed, 1 solution" }).waitFor();
    await you.control("Board").fill("8");
    await you.sees("Press Play");
    await you.control("Speed").fill("10");
    await you.control("Pause at each solution").uncheck();
    await you.press("Play");
    await you.sees("The search is over, with 92 solutions.");
  });

  test("a new puzzle is solved by its hints", async (you) => {
    await you.open({ view: "play" });
    await you.sees("One solution");
    await you.control("Size").selectOption("6");
    await you.control("Grade").selectOption("easy");
    await you.press("New puzzle");
    await you.sees("6×6, 6 regions");
    await you.sees("Graded easy");
    while (!(await you.page.getByText("Solved!").count())) {
      await you.press("Hint");
      await you.page.locator(".to-place, .to-cross").first().waitFor();
      await you.press("Do it");
      await you.settles();
    }
    assert.equal(await you.page.locator(".piece").count(), 6);
    await you.control("Stars").selectOption("2");
    await you.control("Size").selectOption("6");
    await you.press("New puzzle");
    await you.page.getByRole("alert").waitFor();
  });

  test("a pasted puzzle is played, and the game survives a reload", async (you) => {
    await you.open({ view: "play" });
    await you.sees("One solution");
    await you.unfold("Paste a puzzle");
    await you.control("A puzzle to paste").fill("🟥🟥🟦🟦\n🟩🟦🟦🟦\n🟩🟩🟩🟦\n🟩🟩🟨🟨");
    await you.sees("4×4, 4 regions");
    await you.drag("a1", "c1", "c2");
    await you.square("a4").click({ button: "right" });
    await you.press("Hint");
    await you.marks("fault", "a4");
    await you.reload();
    await you.marks("cross", "a1 b1 c1 c2");
    await you.open({ view: "explore" });
    await you.reload();
    await you.visit("Play");
    await you.marks("piece", "a4");
    assert.doesNotMatch(you.page.url(), /pieces|crosses/);
    await you.visit("Set");
    await you.sees("One solution");
    await you.marks("piece", "");
    await you.visit("Play");
    await you.unfold("Paste a puzzle");
    await you.control("A puzzle to paste").fill(`\n${LEVEL}\n`);
    await you.marks("piece", "a4");
    const games = await you.page.evaluate(() => localStorage.getItem("standoff-games").split("\n"));
    assert.deepEqual(
      games.map((game) => game.includes("pieces")),
      [true],
    );
  });

  test("regions are painted, with their verdict at once", async (you) => {
    await you.open({ view: "set", puzzle: LEVEL });
    await you.sees("graded medium, score");
    await you.marks("piece", "a2 b4 c1 d3");
    await you.page.getByRole("radio", { name: "D" }).check();
    await you.square("b1").click();
    await you.square("a3").focus();
    await you.page.keyboard.press("a");
    await you.square("d2").focus();
    await you.page.keyboard.press("c");
    await you.sees("Several solutions");
    await you.marks("first", "a2 b4 c1 d3");
    await you.marks("second", "a3 b1 c4 d2");
    await you.press("Do it");
    await you.sees("One solution");
    await you.press("Undo");
    await you.sees("Several solutions");
    await you.press("Blank board");
    await you.sees("3 regions left to paint");
    assert.equal(await you.page.getByRole("alert").count(), 0);
    for (const [label, rank] of [
      ["B", 1],
      ["C", 2],
      ["D", 3],
    ]) {
      await you.page.getByRole("radio", { name: label }).check();
      await you.drag(...[..."abcd"].map((file) => file + rank));
    }
    await you.sees("Several solutions");
    await you.visit("Play it");
    await you.sees("This puzzle has several solutions.");
  });
});
