// Controls do what they show, and messages stand where and while they matter.

import assert from "node:assert/strict";

import { LEVEL, PHONE, onBothHosts } from "./browser.js";

const isInSight = (locator) =>
  locator.evaluate((it) => {
    const { top, bottom } = it.getBoundingClientRect();
    return top > -1 && bottom < innerHeight + 1;
  });
const fontSize = (locator) =>
  locator.first().evaluate((it) => parseFloat(getComputedStyle(it).fontSize));

onBothHosts((test) => {
  test("Back returns to the solution before", async (you) => {
    await you.open();
    await you.sees("92 solutions");
    await you.press("Next solution");
    await you.page.waitForURL(/n=2/);
    await you.control("Number of the solution").fill("40");
    await you.page.waitForURL(/n=40/);
    await you.page.goBack();
    await you.marks("piece", "a1 b6 c8 d3 e7 f4 g2 h5");
  });

  test("the list of pieces follows the arrow keys and typing", async (you) => {
    await you.open({ puzzle: "board = 4" });
    await you.control("Piece 1").focus();
    const seen = new Set();
    for (let press = 0; press < 4; press += 1) {
      await you.page.keyboard.press("ArrowDown");
      await you.settles();
      seen.add(await you.control("Piece 1").inputValue());
    }
    assert.equal(seen.size, 4);
    await you.page.keyboard.type("king", { delay: 30 });
    await you.sees("4×4, 4 kings");
  });

  test("a piece is renamed wherever it is used, and the next click counts", async (you) => {
    const defined = '[define.a]\nmoves = "W"\n[define.b]\nmoves = "a + F"\n';
    await you.open({ puzzle: `board = 4\n[pieces]\nb = 4\n${defined}` });
    await you.sees("79 solutions");
    await you.control("Name").first().fill("step");
    await you.control("Only distinct ones").click();
    await you.sees("14 distinct solutions");
    assert.match(await you.text(), /\[define.step\][^]*"step \+ F"/);
  });

  test(
    "an error in the text is in sight, stops the controls, and goes with its cause",
    async (you) => {
      await you.open();
      await you.control("The puzzle as text").fill("[board]\nsiez = 6\n");
      await you.sees("siez");
      await you.page.evaluate(() => scrollTo(0, 0));
      assert.ok(await isInSight(you.page.getByRole("alert")));
      await you.control("The puzzle as text").fill("[board\nsize = 6\n");
      await you.page.locator("fieldset:disabled").waitFor();
      await you.control("The puzzle as text").fill("board = 6\n[pieces]\nqeen = 6\n");
      await you.sees("Did you mean queen?");
      await you.control("Board").fill("5");
      await you.settles();
      assert.equal(await you.text(), "board = 5\n[pieces]\nqeen = 6\n");
      await you.control("The puzzle as text").fill("board = 6");
      await you.control("Number of the solution").fill("9");
      await you.sees("No solution number 9");
      await you.control("Board").fill("8");
      await you.sees("92 solutions");
      await you.settles();
      assert.equal(await you.page.getByRole("alert").count(), 0);
    },
    { viewport: { width: 1280, height: 800 } },
  );

  test("Compare names its board, leaves out an unknown piece, and starts again afresh", async (you) => {
    await you.open({ view: "compare", board: 6, compared: "rook=2\nwyvern\nking" });
    await you.sees("On the 6×6 board");
    await you.page.getByRole("row", { name: /^rook\S* 2 450 / }).waitFor();
    await you.sees("wyvern is left out");
    await you.open({ view: "compare", board: 4, sizes: "4..30", compared: "queen" });
    const rows = you.page.getByRole("row", { name: "4×4 2" });
    await rows.waitFor();
    await you.page.locator(".task", { hasText: "Charting" }).getByRole("button").click();
    await you.press("Start again");
    await you.page.getByRole("progressbar", { name: "Charting" }).waitFor();
    await you.page.getByRole("row", { name: "8×8 92" }).waitFor();
    assert.equal(await rows.count(), 1);
  });

  test(
    "Watch and Play go on after a request has failed",
    async (you) => {
      for (const [state, ask, result] of [
        [{ view: "watch", puzzle: "board = 4" }, "trace", "Press Play"],
        [{ view: "play" }, "generate", "One solution"],
        [{ view: "play", puzzle: LEVEL }, "read", "4×4, 4 regions"],
      ]) {
        await you.page.route("**/ask", (route) =>
          route.request().postDataJSON().ask === ask
            ? route.abort("internetdisconnected")
            : route.continue(),
        );
        await you.open(state);
        await you.sees("The server does not answer");
        await you.page.unrouteAll();
        await you.press("Try again");
        await you.sees(result);
        await you.misses("The server does not answer");
      }
    },
    { only: "server" },
  );

  test(
    "a second try in Watch asks for as many steps as the first",
    async (you) => {
      const asked = [];
      await you.page.route("**/ask", (route) => {
        const { ask, to } = route.request().postDataJSON();
        const isFirst = ask === "trace" && asked.push(to) === 1;
        return isFirst ? route.abort("internetdisconnected") : route.continue();
      });
      await you.open({ view: "watch", puzzle: "board = 8" });
      await you.press("Try again");
      await you.sees("Press Play");
      assert.deepEqual(asked, [2000, 2000]);
    },
    { only: "server" },
  );

  test(
    "a new puzzle that comes while a paste is being read does not replace it",
    async (you) => {
      const [pasted, made] = [0, 1].map(() => {
        let done;
        return Object.assign(new Promise((resolve) => (done = resolve)), { done });
      });
      await you.page.route("**/ask", async (route) => {
        const { ask, text } = route.request().postDataJSON();
        if (ask === "generate") await pasted;
        if (ask === "read" && text === LEVEL) await (pasted.done(), made);
        await route.continue();
      });
      you.page.on(
        "requestfinished",
        (it) => it.postDataJSON()?.ask === "generate" && setTimeout(made.done, 300),
      );
      await you.open({ view: "play" });
      await you.unfold("Paste a puzzle");
      await you.control("A puzzle to paste").fill(LEVEL);
      await made;
      await you.sees("4×4, 4 regions");
    },
    { only: "server" },
  );

  test("a backtrack has a reason, and no label hides a solution", async (you) => {
    await you.open({ view: "watch", puzzle: "board = 4", step: 9 });
    await you.sees("every square left in file c has been tried");
    await you.press("Next solution");
    await you.sees("Solution 1");
    const dot = await you.page.locator(".tree .solutions").evaluate((it) => it.getBBox().y);
    const label = await you.page.locator(".tree text.current").last().getAttribute("y");
    assert.ok(dot > Number(label) + 10);
  });

  test("a long count shows its share and its estimate", async (you) => {
    await you.open({ puzzle: "board = 22" });
    await you.sees(/Counting… .*\d%, about .* left/);
  });

  test(
    "on a phone a new board comes into sight, and small print can be read",
    async (you) => {
      await you.open({ view: "set", puzzle: LEVEL });
      await you.sees("One solution");
      await you.control("Size").selectOption("9");
      await you.press("New puzzle");
      await you.sees("9×9");
      assert.ok(await isInSight(you.page.locator(".stage .board")));
      assert.ok((await fontSize(you.page.locator(".stage small"))) >= 12);
      await you.open({ view: "compare" });
      assert.ok((await fontSize(you.page.locator("thead th"))) >= 12);
    },
    PHONE,
  );

  test("the paste box is empty, and a paste replaces all in it", async (you) => {
    await you.open({ view: "play", puzzle: LEVEL });
    await you.unfold("Paste a puzzle");
    assert.equal(await you.control("A puzzle to paste").inputValue(), "");
    for (const side of [5, 6]) {
      const rows = [..."ABCDEF".slice(0, side)].map((label) => label.repeat(side));
      await you.page.evaluate((text) => navigator.clipboard.writeText(text), rows.join("\n"));
      await you.control("A puzzle to paste").press("Control+v");
      await you.sees(`${side}×${side}, ${side} regions`);
    }
  });
});
