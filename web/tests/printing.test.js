// What leaves the page: prints, links to play, and the app.

import assert from "node:assert/strict";

import { HOSTS, LEVEL, SHARE, onBothHosts, user } from "./browser.js";

const pagesOf = (pdf) => Number(pdf.toString("latin1").match(/\/Count (\d+)/)[1]);

onBothHosts((test) => {
  test("a set of puzzles is saved with its solutions", async (you) => {
    await you.open({ view: "play", puzzle: LEVEL });
    await you.sees("One solution");
    await you.control("Size").selectOption("6");
    await you.unfold("Print a set");
    await you.control("Puzzles").selectOption("2");
    assert.equal(pagesOf(await you.saves("Save the set as a PDF")), 2);
    await you.unfold(SHARE);
    assert.equal(pagesOf(await you.saves("PDF")), 1);
    assert.equal(pagesOf(await you.saves("PDF with solution")), 2);
  });

  test("the browser's own print has the stars", async (you) => {
    await you.open({ view: "play", puzzle: LEVEL, pieces: "0.a2" });
    await you.marks("piece", "a2");
    await you.page.emulateMedia({ media: "print" });
    const adjust = await you.square("a2").evaluate((it) => getComputedStyle(it).printColorAdjust);
    assert.equal(adjust, "exact");
    await you.misses("Hint");
  });

  test("the link from Set is one to play", async (you) => {
    await you.open({ view: "set", puzzle: LEVEL });
    await you.marks("piece", "a2 b4 c1 d3");
    await you.unfold(SHARE);
    assert.match(await you.copies("Link to edit"), /view=set/);
    await you.page.goto(await you.copies("Link"));
    await you.sees("One solution. Graded");
    await you.marks("piece", "");
  });

  test("a board that is too large to draw is saved with its pieces, or not at all", async (you) => {
    await you.open({ puzzle: "board = 70" });
    await you.sees("too large to draw");
    await you.unfold(SHARE);
    const solved = await you.saves("SVG");
    await you.visit("Try");
    await you.sees("Too large to play on");
    assert.ok(await you.page.getByRole("button", { name: "Finish for me" }).isDisabled());
    await you.unfold(SHARE);
    assert.ok(solved.length > (await you.saves("SVG")).length + 70 * 10);
  });

  test(
    "the static site can be installed, and works offline",
    async ({ page }) => {
      const host = await HOSTS.static();
      const you = user(await page.context().newPage(), host.address);
      try {
        await you.open();
        await you.sees("92 solutions");
        await you.page.waitForFunction(() => navigator.serviceWorker.controller);
        const browser = await page.context().newCDPSession(you.page);
        const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
        // Every test has a private window, in which no app can be installed.
        assert.deepEqual(
          installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
          [],
        );
        assert.deepEqual((await browser.send("Page.getAppManifest")).errors, []);
      } finally {
        host.close();
      }
      await you.reload();
      await you.control("Board").fill("6");
      await you.sees(/^4 solutions/);
      await you.visit("Play");
      await you.sees("One solution");
    },
    { only: "static" },
  );
});
