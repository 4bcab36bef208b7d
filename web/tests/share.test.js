import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";

import { SHARE, STANDOFF, fromRoot, onBothHosts } from "./browser.js";

const shell = (command) =>
  String(
    execSync(command, { env: { PATH: `${dirname(STANDOFF)}:${process.env.PATH}` }, stdio: "pipe" }),
  ).trim();

onBothHosts((test) => {
  test("a link, a reload and Back all hold the puzzle", async (you) => {
    await you.open();
    await you.sees("92 solutions");
    await you.control("Board").fill("6");
    await you.sees(/^4 solutions/);
    await you.unfold(SHARE);
    const link = await you.copies("Link");
    await you.visit("Try");
    await you.sees("4 solutions remain");
    await you.page.goBack();
    await you.page.goBack();
    await you.sees("92 solutions");
    await you.page.goto(link);
    await you.reload();
    await you.sees(/^4 solutions/);
  });

  test("Back takes back a click", async (you) => {
    await you.open();
    await you.control("The puzzle as text").fill("board = 4 # mine");
    await you.sees(/^2 solutions/);
    await you.square("a2").click();
    await you.sees(/^1 solution/);
    await you.page.goBack();
    await you.sees(/^2 solutions/);
    assert.equal(await you.control("The puzzle as text").inputValue(), "board = 4 # mine");
  });

  test("links and games of version 1 open", async (you) => {
    const saved = JSON.parse(readFileSync(fromRoot("tests/data/page-1.json")));
    const open = (name) => you.page.goto(you.address + saved[name]);
    await open("explore");
    await you.sees("1 distinct solution");
    await you.marks("piece", "a2 b4 c6 d1 e3 f5");
    await open("heat");
    await you.page.getByRole("gridcell", { name: "a1, in 4 solutions" }).waitFor();
    await open("try");
    await you.page.getByRole("gridcell", { name: "a1, rook" }).waitFor();
    await you.page.getByRole("gridcell", { name: "c3, king" }).waitFor();
    await you.marks("cross", "d2 d4");
    await open("watch");
    await you.marks("refused", "b2");
    await open("compare");
    await you.page.getByRole("row", { name: "5×5 10 120" }).waitFor();
    await open("set");
    await you.sees("One solution");
    await you.page.evaluate(
      (games) => localStorage.setItem("standoff-games", games),
      saved["standoff-games"],
    );
    await you.page.goto(`${you.address}#v=1&view=play`);
    await you.marks("piece", "b4");
    await you.marks("cross", "a1 a4");
    await you.open({ view: "play", puzzle: "AAAA\nBBBB\nCCCC\nDDDD\n" });
    await you.marks("piece", "c1");
    await you.open({ v: 2 });
    await you.sees("from a later release");
  });

  test("so do their hints, bars and paintings", async (you) => {
    const saved = JSON.parse(readFileSync(fromRoot("tests/data/page-1-saved.json")));
    await you.page.goto(you.address + saved.try);
    await you.page.locator("[data-square=b2] .bars i").waitFor();
    await you.page.evaluate((shelves) => Object.assign(localStorage, shelves), saved.storage);
    await you.visit("Saved");
    await you.sees("1 of 4 stars, 2 hints");
    await you.sees("3 regions");
    await you.open({ view: "play", puzzle: "1 1 2 2\n3 2 2 2\n3 3 3 2\n3 3 4 4" });
    await you.marks("piece", "b4");
  });

  test("files are opened and saved", async (you) => {
    await you.open();
    await you.unfold(SHARE);
    const text = "# Mine\nboard = 5\n[pieces]\ncamel = 2\n";
    const buffer = Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
    await you.chooses("mine.toml", buffer);
    await you.sees("268 solutions");
    assert.equal(String(await you.saves("TOML")), text);
    assert.match(String(await you.saves("SVG")), /<svg/);
    assert.equal(String((await you.saves("PNG")).subarray(1, 4)), "PNG");
    assert.match(String(await you.saves("PDF")), /^%PDF/);
    await you.open({ view: "play", puzzle: "AABB\nCBBB\nCCCB\nCCDD" });
    await you.unfold(SHARE);
    assert.match(String(await you.saves("TOML")), /regions = """\nAABB[^]*stars = 1/);
  });

  test("what is copied gives the same in the command", async (you) => {
    await you.open({
      puzzle: 'board = 5\n[pieces]\n"it\'s" = 5\n[define."it\'s"]\nmoves = "rook + king"',
    });
    await you.sees("14 solutions");
    await you.unfold(SHARE);
    assert.equal(shell(await you.copies("Command")), "14");
    await you.open({
      view: "try",
      puzzle: 'board = { size = 6, holes = "a1" }',
      pieces: "0.a2",
      crosses: "f6",
    });
    await you.unfold(SHARE);
    assert.equal(await you.copies("FEN"), "6/6/6/6/Q5/x5");
    await you.press("Hint");
    const hint = await you.page.locator(".advice p").textContent();
    assert.equal(JSON.parse(shell(`${await you.copies("Command")} --format json`)).text, hint);
    await you.open({ view: "set", puzzle: "AABB\nCBBB\nCCCB\nCCDD" });
    await you.unfold(SHARE);
    assert.match(shell(`standoff check '${await you.copies("puzz.link address")}'`), /^unique/);
  });

  test("names and labels stay text", async (you) => {
    const name = "<img src=x onerror=alert(1)>";
    const puzzle = `name = "${name}"\n[board]\nregions = [["<b>", "<b>"], ["<i>", "<i>"]]\n[pieces]\n"<u>" = 1\n[define."<u>"]\nmoves = "W"\n[rules]\nper_region = "any"`;
    await you.open({ puzzle });
    await you.page.getByRole("heading", { name }).waitFor();
    await you.page.getByRole("radio", { name: "<u>" }).waitFor();
    assert.deepEqual(await you.page.locator(".stage small").allTextContents(), ["<b>", "<i>"]);
  });
});
