import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";

import { LEVEL, STANDOFF, onBothHosts } from "./browser.js";

onBothHosts((test) => {
  test("crosses come and go with their piece, which can be a queen", async (you) => {
    await you.open({ view: "play", puzzle: LEVEL });
    await you.sees("One solution");
    await you.control("Cross out squares automatically").check();
    await you.square("b4").click({ button: "right" });
    await you.marks("cross", "a3 a4 b1 b2 b3 c3 c4 d4");
    await you.control("Show stars as queens").check();
    await you.sees("Place 1 queen in each row, column and region");
    await you.reload();
    await you.marks("automatic", "a3 a4 b1 b2 b3 c3 c4 d4");
    await you.square("b4").click();
    await you.marks("cross", "");
  });

  test("a trial survives a reload, and is rolled back or kept", async (you) => {
    await you.open({ view: "play", puzzle: LEVEL });
    await you.sees("One solution");
    await you.square("a1").click();
    await you.press("Start a trial");
    await you.square("a4").click({ button: "right" });
    await you.square("b4").click();
    await you.reload();
    await you.marks("trial", "a4 b4");
    await you.press("Roll back");
    await you.marks("cross", "a1");
    await you.marks("piece", "");
    await you.press("Start a trial");
    await you.square("b4").click({ button: "right" });
    await you.press("Keep the trial");
    await you.marks("trial", "");
    await you.marks("piece", "b4");
  });

  test("the timer goes on after a reload, stops at the solution, and can be hidden", async (you) => {
    const timer = you.page.getByRole("timer");
    await you.open({ view: "play", puzzle: LEVEL });
    await you.square("a1").click();
    await timer.filter({ hasText: /0:0[2-9]/ }).waitFor();
    await you.reload();
    await you.marks("cross", "a1");
    assert.doesNotMatch(await timer.innerText(), /0:0[01]/);
    await you.press("Finish for me");
    await you.sees("Solved!");
    const time = await timer.innerText();
    await you.page.waitForTimeout(1200);
    await you.control("Cross out squares automatically").check();
    assert.equal(await timer.innerText(), time);
    await you.control("Hide the timer").check();
    await timer.waitFor({ state: "hidden" });
  });

  test("the puzzle of the day is the same on both hosts, and changes with the day", async (you) => {
    const puzzleAt = async (time, title) => {
      await you.page.clock.setFixedTime(time);
      await you.press("Puzzle of the day");
      await you.sees(title);
      await you.sees("One solution");
      await you.page.waitForURL(new RegExp(title));
      return new URLSearchParams(you.page.url()).get("puzzle").split('"""')[1].trim();
    };
    await you.open({ view: "play", puzzle: LEVEL });
    await you.settles();
    const { stdout } = spawnSync(
      STANDOFF,
      "generate -b 7 --stars 1 --grade easy --seed 20822".split(" "),
    );
    assert.equal(
      await puzzleAt("2027-01-04T23:59Z", "2027-01-04"),
      String(stdout).split('"""')[1].trim(),
    );
    assert.ok(!stdout.includes(await puzzleAt("2027-01-05T00:01Z", "2027-01-05")));
  });
});
