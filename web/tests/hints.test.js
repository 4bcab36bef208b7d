import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { LEVEL, STANDOFF, followHints, onBothHosts } from "./browser.js";

const MIXED = "board = 4\n[pieces]\nrook = 2\nknight = 4\n";

/** Each of their hints rests on a search of many seconds. */
const SLOW = ["mixed-cover", "valuable-army"];

onBothHosts((test) => {
  test(
    "hints solve every example",
    async (you) => {
      await you.open({ view: "try" });
      const examples = String(execFileSync(STANDOFF, ["examples", "-q", "--format=json"]));
      for (const { name, title, count } of examples
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line))) {
        if (count === "0" || SLOW.includes(name)) continue;
        await you.control("Example").selectOption(name);
        await you.page.getByRole("heading", { name: title, exact: true }).waitFor();
        assert.equal(await you.page.evaluate(followHints), "solved", name);
      }
    },
    { only: "static" },
  );

  test("hints solve mixed pieces, and cross out no square that a piece needs", async (you) => {
    await you.open({ view: "try", puzzle: MIXED, pieces: "0.a1" });
    await you.marks("piece", "a1");
    assert.equal(await you.page.evaluate(followHints), "solved");
    await you.open({ view: "try", puzzle: MIXED, pieces: "0.a1_0.c3" });
    await you.marks("piece", "a1 c3");
    await you.press("Hint");
    await you.page.locator(".advice").waitFor();
    for (const square of ["b2", "b4", "d2", "d4"])
      assert.doesNotMatch(await you.square(square).getAttribute("class"), /to-cross/);
    assert.equal(await you.page.evaluate(followHints), "solved");
  });

  test("where several solutions remain, a square that works is offered", async (you) => {
    await you.open({ view: "try", puzzle: "board = 8" });
    await you.sees("92 solutions remain");
    await you.press("Hint");
    await you.sees("One of them has the next queen on");
    await you.press("Do it");
    await you.sees(/^(4|8|12|14|16|18) solutions remain/);
  });

  test("a what-if is told once", async (you) => {
    await you.open({ view: "try", puzzle: "board = 4" });
    await you.sees("2 solutions remain");
    await you.press("Hint");
    const advice = await you.page.locator(".advice").innerText();
    assert.match(advice, /^(If|Suppose) /);
    const sentences = advice.split(/[.:\n]\s*/);
    assert.deepEqual(sentences, [...new Set(sentences)]);
  });

  test("a hint counts once, and still counts after a reload", async (you) => {
    await you.open({ view: "play", puzzle: LEVEL });
    await you.sees("One solution");
    for (let press = 0; press < 3; press += 1) {
      await you.press("Hint");
      await you.settles();
    }
    await you.reload();
    await you.sees("One solution");
    await you.press("Finish for me");
    await you.sees("With 1 hint.");
  });
});
