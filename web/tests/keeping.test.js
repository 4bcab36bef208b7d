// Nothing that a user has made is lost.

import assert from "node:assert/strict";

import { LEVEL, SHARE, link, onBothHosts } from "./browser.js";

const COMMENTED = `# For Monday
description = "Graded by my class"

[board]
layout = """
. . . .
. x . .
. . . .
. . . .
"""

[pieces] # which
rook = 3 # not four
`;
const PAINTED = '[data-square=b1][aria-label*="region D"]';

onBothHosts((test) => {
  test("a control changes its own key, and leaves the rest of the text", async (you) => {
    await you.open();
    await you.unfold(SHARE);
    await you.chooses("monday.toml", COMMENTED);
    await you.control("Amount of rook").fill("2");
    await you.settles();
    assert.equal(String(await you.saves("TOML")), COMMENTED.replace("rook = 3", "rook = 2"));
    await you.page.getByRole("radio", { name: "hole" }).check();
    await you.square("d1").click();
    await you.marks("hole", "b3 d1");
    const clicked = COMMENTED.replace("rook = 3", "rook = 2").replace('. .\n"""', '. x\n"""');
    assert.equal(await you.text(), clicked);
    await you.chooses("dotted.toml", "# Mine\nboard.size = 6 # small\n");
    await you.sees(/^4 solutions/);
    assert.equal(String(await you.saves("TOML")), "# Mine\nboard.size = 6 # small\n");
  });

  test("two tabs play one game", async (you) => {
    const other = await you.newTab();
    for (const tab of [you, other]) {
      await tab.open({ view: "play", puzzle: LEVEL });
      await tab.settles();
    }
    await other.square("a2").click({ button: "right" });
    await other.marks("piece", "a2");
    await you.marks("piece", "a2");
    await you.square("d1").click();
    await other.marks("cross", "d1");
    await other.reload();
    await other.marks("piece", "a2");
    await other.marks("cross", "d1");
  });

  test("a link with marks leaves the saved game alone", async (you) => {
    await you.open({ view: "play", puzzle: LEVEL, pieces: "0.a2" });
    await you.marks("piece", "a2");
    await you.settles();
    await you.open({ view: "play", puzzle: LEVEL, pieces: "0.d4" });
    await you.sees("Your own game of this puzzle is still saved");
    await you.square("c1").click();
    await you.press("Back to my game");
    await you.marks("piece", "a2");
    await you.marks("cross", "");
    await you.open({ view: "play", puzzle: LEVEL, pieces: "0.d4" });
    await you.press("Replace my game");
    await you.open({ view: "play", puzzle: LEVEL });
    await you.settles();
    await you.marks("piece", "d4");
  });

  test("games are listed, deleted, exported and imported", async (you) => {
    await you.open({ view: "play", puzzle: LEVEL, pieces: "0.a2_0.b4" });
    await you.sees("One solution");
    await you.settles();
    await you.visit("Saved");
    await you.sees("2 of 4 stars");
    assert.equal(await you.page.locator(".thumbnail .piece").count(), 2);
    const exported = await you.saves("Export");
    await you.press("Delete 4×4, 1 star");
    await you.misses("2 of 4 stars");
    await you.press("Undo");
    await you.press("Delete 4×4, 1 star");
    await you.chooses("notes.txt", "Buy milk");
    await you.sees("is not a file of games");
    await you.chooses("games.txt", `\ufeff${String(exported).replaceAll("\n", "\r\n")}`);
    await you.sees("Imported 1 of 1");
    await you.chooses("games.txt", exported);
    await you.sees("Imported 0 of 1");
    await you.page.getByText("4×4, 1 star").click();
    await you.marks("piece", "a2 b4");
  });

  test("no game is dropped to make room for another", async (you) => {
    await you.open({ view: "saved" });
    const games = Array.from({ length: 60 }, (_, id) =>
      link({ view: "play", puzzle: `# ${id}\nboard = 5`, crosses: "a1", id }),
    );
    await you.chooses("games.txt", games.join("\n"));
    await you.sees("Imported 60 of 60");
    await you.open({ view: "play", puzzle: LEVEL, pieces: "0.a2" });
    await you.sees("One solution");
    await you.settles();
    await you.visit("Saved");
    assert.equal(
      String(await you.saves("Export"))
        .trim()
        .split("\n").length,
      61,
    );
  });

  test(
    "the list says that each port has its own games",
    async (you) => {
      await you.open({ view: "saved" });
      await you.sees(`this server has port ${new URL(you.address).port}`);
    },
    { only: "server" },
  );

  test("a painting outlives its tab, and a new puzzle", async (you) => {
    await you.open({ view: "set", puzzle: LEVEL });
    await you.page.getByRole("radio", { name: "D" }).check();
    await you.square("b1").click();
    await you.page.locator(PAINTED).waitFor();
    await you.press("Blank board");
    await you.sees("3 regions left to paint");
    await you.press("Undo");
    await you.page.locator(PAINTED).waitFor();
    await you.control("Size").selectOption("5");
    await you.press("New puzzle");
    await you.sees("5×5");
    await you.press("Undo");
    await you.page.locator(PAINTED).waitFor();
    const later = await you.newTab();
    await you.page.close();
    await later.open({ view: "set" });
    await later.page.locator(PAINTED).waitFor();
  });

  test("no painting takes the place of another, and Undo is saved too", async (you) => {
    const saved = async () => {
      await you.settles();
      const lines = await you.page.evaluate(() => localStorage["standoff-paintings"].split("\n"));
      return lines.map((line) =>
        new URLSearchParams(line)
          .get("puzzle")
          .match(/^[A-D]{4}$/gm)
          .at(-1),
      );
    };
    await you.open({ view: "set", puzzle: LEVEL });
    await you.page.getByRole("radio", { name: "D" }).check();
    await you.square("b1").click();
    assert.deepEqual(await saved(), ["CDDD"]);
    await you.press("Undo");
    assert.deepEqual(await saved(), ["CCDD"]);
    await you.press("Redo");
    await you.unfold("As a puzzle file");
    await you.control("The puzzle as text").fill("AAAA\nBBBB\nCCCC\nDDDD\n");
    assert.deepEqual(await saved(), ["DDDD", "CDDD"]);
    await you.press("Undo");
    assert.deepEqual(await saved(), ["DDDD", "CDDD"]);
  });

  test(
    "a move while the next puzzle is being read stays with its own game",
    async (you) => {
      await you.open({ view: "play", puzzle: LEVEL });
      await you.sees("One solution");
      await you.settles();
      let release;
      const held = new Promise((resolve) => (release = resolve));
      await you.page.route("**/ask", async (route) => {
        if (route.request().postDataJSON().ask === "read") await held;
        await route.continue();
      });
      await you.unfold("Paste a puzzle");
      await you.control("A puzzle to paste").fill("board = 5");
      await you.square("b1").press("x");
      await you.page.waitForFunction(() => localStorage["standoff-games"].includes("crosses=b1"));
      release();
      await you.sees("5×5");
      await you.marks("cross", "");
      await you.open({ view: "play", puzzle: LEVEL });
      await you.marks("cross", "b1");
    },
    { only: "server" },
  );

  test("a second game of one puzzle goes on beside the first", async (you) => {
    await you.open({ view: "saved" });
    const games = ["0.a2", "0.a2_0.b4"].map((pieces) =>
      link({ view: "play", puzzle: LEVEL, pieces }),
    );
    await you.chooses("games.txt", games.join("\n"));
    await you.page.locator("li", { hasText: "2 of 4 stars" }).getByRole("link").click();
    await you.sees("One solution");
    await you.settles();
    await you.square("c1").click({ button: "right" });
    await you.visit("Saved");
    await you.sees("3 of 4 stars");
    await you.sees("1 of 4 stars");
  });

  test("a position in Try outlives a change of its puzzle", async (you) => {
    await you.open({ view: "try", puzzle: "board = 6", pieces: "0.a2_0.f5" });
    await you.control("Board").fill("4");
    await you.marks("piece", "a2");
    await you.control("Board").fill("8");
    await you.marks("piece", "a2 f5");
    await you.control("Example").selectOption("eight-rooks");
    await you.marks("piece", "");
    await you.press("Undo");
    await you.marks("piece", "a2 f5");
  });
});
