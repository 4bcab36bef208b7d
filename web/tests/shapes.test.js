// Boards that are no rectangle.

import assert from "node:assert/strict";

import { SHARE, followHints, onBothHosts } from "./browser.js";

const HEXAGON = 'board = { shape = "hexagon", size = 3 }\npieces.rook = 5\n';
const CUBE = 'board = "3x3x3"\npieces.queen = 4\n';

const focused = (you) => you.page.evaluate(() => document.activeElement.dataset.square);

onBothHosts((test) => {
  test("a given is clicked on a hexagon, also in the corner of its cell", async (you) => {
    await you.open({ puzzle: "board = 3\npieces.rook = 5\n" });
    await you.sees(/^0 solutions/);
    await you.page.getByRole("combobox", { name: "Shape" }).selectOption("hexagon");
    await you.sees(/^6 solutions/);
    await you.square("a4").click();
    await you.marks("given", "a4");
    await you.sees(/^2 solutions/);
    const { x, y, width } = await you.square("a4").boundingBox();
    await you.page.mouse.click(x + width / 2, y + width * 1.03);
    await you.sees(/^6 solutions/);
    assert.match(await you.text(), /shape = "hexagon"/);
  });

  test("a given is clicked in a cube", async (you) => {
    await you.open({ puzzle: "board = 4\npieces.queen = 4\n" });
    await you.sees(/^2 solutions/);
    await you.control("Board").fill("3x3x3");
    await you.sees(/^16 solutions/);
    await you.square("b1.3").click();
    await you.marks("given", "b1.3");
    await you.sees(/^4 solutions/);
    await you.control("Heat map").click();
    await you.page.getByRole("gridcell", { name: "b1.3, queen, given, in 4 solutions" }).waitFor();
  });

  test("the arrows keep to a file, and go from layer to layer", async (you) => {
    for (const [puzzle, from, walk] of [
      [HEXAGON, "c1", "ArrowUp c2 ArrowUp c3 End e3 ArrowUp d4 ArrowDown d3 Home a3 ArrowLeft a3"],
      [CUBE, "c3.1", "ArrowRight a3.2 ArrowDown a2.2 End c2.3"],
    ]) {
      await you.open({ view: "try", puzzle });
      await you.square(from).focus();
      for (const [, key, square] of walk.matchAll(/(\S+) (\S+)/g)) {
        await you.page.keyboard.press(key);
        assert.equal(await focused(you), square);
      }
    }
  });

  test("an attempt in a cube is kept in its link and its command", async (you) => {
    await you.open({ view: "try", puzzle: CUBE });
    await you.square("a1.1").click();
    await you.square("b2.2").click();
    await you.square("c3.2").click({ button: "right" });
    await you.marks("fault", "a1.1 b2.2");
    await you.reload();
    await you.marks("piece", "a1.1 b2.2");
    await you.marks("cross", "c3.2");
    await you.unfold(SHARE);
    assert.match(await you.copies("Command"), /-b 3x3x3 .*--placement 'a1.1 b2.2' --excluded c3.2/);
    await you.misses("FEN");
  });

  test("hints solve a game in a cube, and it is saved", async (you) => {
    await you.open({ view: "play", puzzle: CUBE });
    await you.settles();
    assert.equal(await you.page.evaluate(followHints), "solved");
    await you.reload();
    await you.sees("Solved!");
    await you.visit("Saved");
    await you.sees("3×3×3");
  });

  test("a layout gives way to lists, and what needs a rectangle is refused", async (you) => {
    await you.open({ puzzle: 'board.layout = """\n. . .\n. . .\nx . .\n"""\npieces.rook = 2\n' });
    await you.marks("hole", "a1");
    await you.page.getByRole("combobox", { name: "Shape" }).selectOption("triangle");
    await you.page.locator(".stage .tiled").waitFor();
    await you.marks("hole", "a1");
    await you.page.getByRole("radio", { name: "clue" }).check({ force: true });
    await you.square("b1").click();
    await you.sees(/only on a rectangle/);
  });

  test("pieces are compared on hexagons", async (you) => {
    await you.open({ view: "compare", board: 3, sizes: "1..3", compared: "rook" });
    await you.page.getByRole("combobox", { name: "Shape" }).selectOption("hexagon");
    await you.sees("On the hexagon 3 board");
    await you.page.getByRole("rowheader", { name: "hexagon 2" }).waitFor();
    assert.match(await you.copies("Copy command"), /--shape hexagon/);
  });
});
