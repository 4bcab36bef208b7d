// Sets of squares, groups, objectives and Akari.

import assert from "node:assert/strict";

import { AKARI, followHints, onBothHosts } from "./browser.js";

async function addRule(you, name) {
  await you.control("Add a rule").click();
  await you.press(name);
}

async function click(you, squares) {
  for (const square of squares.split(" ")) await you.square(square).click();
}

const says = async (you, square, words) =>
  assert.equal(await you.square(square).getAttribute("aria-label"), words);

onBothHosts((test) => {
  test("a pasted Akari lights up, and hints solve it", async (you) => {
    await you.open({ view: "play" });
    await you.unfold("Paste a puzzle");
    await you.page.evaluate((text) => navigator.clipboard.writeText(text), AKARI);
    await you.control("A puzzle to paste").press("Control+v");
    await you.marks("clue", "b7 c7 g7 f6 f5 f4 b3 f3 b2 e1 f1");
    await you.sees("One solution");
    await says(you, "f6", "f6, wall, clue 2");
    assert.equal(await you.square("b7").innerText(), "0");
    await click(you, "a2 a2");
    await you.marks("covered", "a2 a3 a4 a5 a6 a7");
    assert.equal(await you.page.evaluate(followHints), "solved");
    await you.marks("piece", "a2 c3 d1 e6 f2 f7 g1");
    await you.reload();
    await you.sees("Solved!");
  });

  test("an Akari comes from an address, and a clue that is exceeded is named", async (you) => {
    await you.open({ view: "play", puzzle: "https://puzz.link/p?akari/3/3/j1j" });
    await you.marks("clue", "b2");
    await click(you, "a2 a2 c2 c2");
    await you.page.locator(".messages .error", { hasText: "b2" }).waitFor();
    await you.control("Show the squares that are covered").click();
    await you.marks("covered", "");
  });

  test("a group is painted, counted and removed", async (you) => {
    await you.open({ puzzle: "board = 8 # mine\n" });
    await you.sees("92 solutions");
    await you.press("Add a group");
    await you.sees(/^0 solutions/);
    await click(you, "a1 h1 a8 h8 d4 d4");
    await you.marks("painted", "a1 h1 a8 h8");
    await you.sees("16 solutions");
    await you.control("Amount of group 1").fill("0");
    await you.sees("76 solutions");
    await you.press("Add a group");
    await you.control("Squares of group 2").fill("not border");
    await you.control("Amount of group 2").fill("5");
    await you.control("Name of group 2").fill("<b>Inner</b>");
    await you.sees("5 on b2:g7");
    await you.press("Remove group 1");
    await you.sees("16 solutions");
    assert.match(await you.text(), /^board = 8 # mine\s+\[\[group]]\nsquares = \["not border"]\n/);
  });

  test("a set stays a set until one of its squares is clicked away", async (you) => {
    await you.open({ puzzle: '[board]\nsize = 4\nholes = "Corners"\n[pieces]\nking = 1\n' });
    await you.sees("12 solutions");
    await you.control("hole").check();
    await click(you, "b2");
    await you.sees("11 solutions");
    await you.control("Board").fill("5");
    await you.marks("hole", "a1 a5 e1 e5 b2");
    await click(you, "a1");
    await you.marks("hole", "a5 e1 e5 b2");
    await addRule(you, "Cover only these squares");
    await click(you, "c3");
    await you.marks("target", "c3");
    await you.control("Cover only these squares").fill("diagonal");
    await you.marks("target", "a1 c3 d4");
    await click(you, "a1");
    await you.marks("target", "c3 d4");
    await you.sees("4 solutions");
  });

  test("clues are clicked and typed", async (you) => {
    await you.open({ puzzle: "board = 3\npieces.wazir = 2\n" });
    await you.control("clue").check();
    await click(you, "b2 b2 b2");
    await you.sees(/^6 solutions/);
    assert.equal(await you.control("Clues").inputValue(), "b2=2");
    await you.control("Clues").fill("a1=2 c3=0");
    await you.marks("clue", "a1 c3");
    await you.sees(/^1 solution/);
    await click(you, "a1 a1 a1");
    await you.marks("wall", "c3");
  });

  test("weights and values make a score", async (you) => {
    await you.open({ puzzle: "board = 2\npieces.rook = 2\n" });
    await you.sees("2 solutions");
    await addRule(you, "The weights of the squares");
    await you.sees("with a score of 2");
    const weights = you.control("Weights, with the top rank first");
    await weights.fill("");
    await weights.pressSequentially("1 -1000000\n3 4");
    await you.sees("with a score of 5");
    await says(you, "b2", "b2, weight -1000000");
    await addRule(you, "The value of a piece");
    await you.control("Value: rook").fill("-1");
    await you.sees("with a score of 999,997");
    await you.visit("Try");
    await you.sees("1 solution remains");
    await click(you, "b1");
    await you.sees("You have a score of -4.");
  });

  test("what is said of a kind follows it, and goes with it", async (you) => {
    await you.open({ puzzle: "board = 3 # mine\n[pieces]\nrook = 1\nking = 1\n" });
    await addRule(you, "A piece stands only on some squares");
    await you.sees(/^0 solutions/);
    await click(you, "a1");
    await you.sees(/^3 solutions/);
    await addRule(you, "Each attacks so many, by kind");
    await you.sees(/^4 solutions/);
    await you.press("Add a group");
    await you.control("Squares of group 1").fill("corners");
    await you.sees(/^2 solutions/);
    await you.control("Group 1 counts king").uncheck();
    await you.sees(/^4 solutions/);
    await you.control("Piece 1").selectOption("bishop");
    await you.sees(/^2 solutions/);
    assert.doesNotMatch(await you.text(), /rook/);
    await you.press("Remove bishop");
    await you.sees(/^9 solutions/);
    assert.equal((await you.text()).trim(), "board = 3 # mine\n[pieces]\nking = 1");
  });

  test("ranks take a list of amounts, and covered squares are an objective", async (you) => {
    await you.open({ puzzle: "board = 3\npieces.king = 1\n" });
    await addRule(you, "Maximize");
    await you.sees("with 9 squares covered");
    await addRule(you, "Pieces in each rank");
    await you.control("Pieces in each rank").fill("1, 0, 0..1");
    await you.sees("with 6 squares covered");
    assert.match(await you.text(), /per_rank = \[1, 0, "0..1"]/);
  });
});
