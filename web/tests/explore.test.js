import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { STANDOFF, link, onBothHosts } from "./browser.js";

const FIRST = "a1 b5 c8 d6 e3 f7 g2 h4";
const text = (you) => you.control("The puzzle as text");

onBothHosts((test) => {
  test("it opens on eight queens, solved", async (you) => {
    await you.open();
    await you.sees("92 solutions");
    await you.marks("piece", FIRST);
  });

  test("solutions are leafed through, drawn, kept distinct and mapped", async (you) => {
    await you.open();
    await you.marks("piece", FIRST);
    await you.press("Next solution");
    await you.marks("piece", "a1 b6 c8 d3 e7 f4 g2 h5");
    await you.control("Number of the solution").fill("92");
    await you.marks("piece", "a8 b4 c1 d3 e6 f2 g7 h5");
    await you.reload();
    await you.marks("piece", "a8 b4 c1 d3 e6 f2 g7 h5");
    await you.control("Number of the solution").fill("93");
    await you.sees("No solution number 93");
    await you.press("Previous solution");
    await you.marks("piece", "a8 b4 c1 d3 e6 f2 g7 h5");
    await you.press("At random");
    await you.settles();
    const nth = await you.control("Number of the solution").inputValue();
    const drawn = execFileSync(STANDOFF, ["solve", "-qb8", `--nth=${nth}`, "--format=squares"]);
    await you.marks("piece", String(drawn).trim());
    await you.control("Heat map").check();
    await you.page.getByRole("gridcell", { name: "d1, in 18 solutions" }).waitFor();
    await you.control("Only distinct ones").check();
    await you.sees("12 distinct solutions");
  });

  test("clicks make givens, holes and walls, and the text follows", async (you) => {
    await you.open();
    await you.square("b4").click();
    await you.square("d5").click();
    await you.sees(/^2 solutions/);
    await you.page.getByRole("radio", { name: "hole" }).check();
    await you.square("b4").click();
    await you.page.getByRole("radio", { name: "wall" }).check();
    await you.square("h8").click();
    await you.marks("wall", "h8");
    await you.marks("hole", "b4");
    assert.match(
      await text(you).inputValue(),
      /holes = \["b4"\]\nwalls = \["h8"\][^]*queen = \["d5"\]/,
    );
    assert.equal(await you.control("Holes").inputValue(), "b4");
  });

  test("the controls follow the text, and errors stand beside their cause", async (you) => {
    await you.open();
    await text(you).fill("board = 5\n[pieces]\nrooks = 5\n");
    await you.sees("120 solutions");
    assert.equal(await you.control("Piece 1").inputValue(), "rook");
    await you.control("Amount of rook").fill("plenty");
    await you.page
      .locator(".blamed", { has: you.control("Amount of rook") })
      .getByText("plenty")
      .waitFor();
    assert.equal(await you.control("Amount of rook").inputValue(), "plenty");
    await text(you).fill("board = 5\n[pieces]\nqeen = 5\n");
    await you.sees("Did you mean queen?");
    await text(you).fill("board = [");
    await you.page.locator("fieldset:disabled").waitFor();
    await you.page.waitForURL(/board\+%3D\+%5B$/);
    await you.reload();
    await you.settles();
    assert.equal(await text(you).inputValue(), "board = [");
  });

  test("every rule has a control", async (you) => {
    await you.open();
    await you.control("Piece 1").waitFor();
    await you.control("Amount of queen").fill("min");
    await you.control("Add a rule").click();
    await you.press("Cover the board");
    await you.sees("728 solutions");
    await you.control("Add a rule").click();
    await you.press("Attacks that are allowed");
    await you.sees("4,860 solutions");
    await you.sees("with 5 pieces");
    await you.control("Board").fill("3");
    while (await you.page.locator(".menu button").count()) {
      await you.control("Add a rule").click();
      await you.page.locator(".menu button").first().click();
    }
    await you.settles();
    const written = (await text(you).inputValue())
      .split("[rules]")[1]
      .split("\n[")[0]
      .match(/^\w+/gm);
    const schema = JSON.parse(execFileSync(STANDOFF, ["schema"]));
    assert.deepEqual(written.sort(), Object.keys(schema.definitions.rules.properties).sort());
  });

  test("a piece is defined, and its attacks are shown", async (you) => {
    await you.open({ puzzle: "board = 5" });
    await you.press("Define a piece");
    await you.press("Remove queen");
    await you.control("Amount of dragon").fill("5");
    await you.sees("14 solutions");
    await you.control("Moves 1").fill("fW");
    await you.page.waitForFunction(
      () => document.querySelectorAll(".preview .attacked").length === 1,
    );
    assert.equal(await you.page.locator(".preview .attacked").getAttribute("data-square"), "e6");
    await you.control("Name").fill("wyrm");
    await you.control("Symbol").click();
    await you.control("Amount of wyrm").waitFor();
    await you.page.keyboard.type("Y");
    await you.settles();
    assert.match(await text(you).inputValue(), /\[define.wyrm\]\nmoves = "fW"\nsymbol = "Y"/);
  });

  test("every example gives the command's count", async (you) => {
    await you.open();
    const examples = String(execFileSync(STANDOFF, ["examples", "-q", "--format=json"]))
      .trim()
      .split("\n");
    for (const { title, count } of examples.map((line) => JSON.parse(line))) {
      await you.control("Example").selectOption({ label: title });
      await you.page.getByRole("heading", { name: title, exact: true }).waitFor();
      // Its proof takes half a minute of one core, and the command's tests hold it to its count.
      if (title === "A cover by a real set") continue;
      await you.sees(new RegExp(`^${BigInt(count).toLocaleString("en")} solutions?$`));
    }
  });

  test("long work shows progress, stops, and gives way to a change", async (you) => {
    await you.open({ puzzle: "board = 24" });
    await you.page.getByRole("progressbar", { name: "Counting" }).waitFor();
    await you.page.locator(".task", { hasText: "Counting" }).getByRole("button").click();
    await you.sees("Stopped after");
    await you.press("Start again");
    await you.page.getByRole("progressbar", { name: "Counting" }).waitFor();
    await you.control("Board").fill("6");
    await you.sees(/^4 solutions/);
    await you.control("Board").fill("1000");
    await you.control("Piece 1").selectOption("knight");
    await you.control("Amount of knight").fill("2");
    await you.sees("499,995,511,992 solutions");
    await you.sees("too large to draw");
  });

  test("long work in other tabs holds up no edit", async (you) => {
    for (let tab = 0; tab < 3; tab += 1) {
      const other = await you.page.context().newPage();
      await other.goto(
        you.address + link({ view: "compare", board: 25, sizes: "24..26", compared: "queen" }),
      );
      await other.getByRole("progressbar").nth(1).waitFor();
    }
    await you.open({ puzzle: "board = 6" });
    await you.sees("6×6, 6 queens");
    assert.equal(await you.page.context().pages()[1].getByRole("progressbar").count(), 2);
  });

  test("pieces are compared in a table and a chart", async (you) => {
    await you.open({ view: "compare" });
    await you.page.getByRole("row", { name: "rook 8 40,320 5,282 8 40,320" }).waitFor();
    await you.page.getByRole("img", { name: "A chart" }).waitFor();
    await you.control("Add a piece").click();
    await you.press("amazon");
    await you.press("Remove king");
    await you.control("Range for the chart").fill("9..10");
    await you.page.getByRole("row", { name: /^10×10 724 3,628,800 .* 4$/ }).waitFor();
    await you.control("Board").fill("eight");
    await you.page.getByRole("alert").getByText("eight").first().waitFor();
  });
});
