import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { LEVEL, PHONE, STANDOFF, followHints, fromRoot, onBothHosts } from "./browser.js";

const words = "generate -q -b 8 --stars 1 --grade hard --seed 2 --format json".split(" ");
const { regions, solution } = JSON.parse(execFileSync(STANDOFF, words));
const PIECES = solution.star.slice(0, 3);
const CROSSES = ["e1", "f8", "g4", "h5"].filter((square) => !solution.star.includes(square));

/** Draws a phone's screen with a board on it, and pastes or drops that. It runs in the page. */
async function bring({ regions, pieces, crosses, tinted, by }) {
  const canvas = new OffscreenCanvas(1170, 2532);
  const pen = canvas.getContext("2d");
  const fill = (colour, ...box) => Object.assign(pen, { fillStyle: colour }).fillRect(...box);
  const colours = "#bfa0e0 #ffc58f #90b8ff #aee09a #dcdcdc #ff8066 #e8f080 #e09cc0".split(" ");
  fill("#1b1f23", 0, 0, 1170, 2532);
  fill("#145abe", 0, 0, 1170, 140);
  Object.assign(pen, { font: "60px sans-serif", fillStyle: "white" }).fillText(
    "No. 412   0:45",
    90,
    420,
  );
  regions.forEach((row, y) =>
    [...row].forEach((label, x) => {
      const [square, left, top] = ["abcdefgh"[x] + (8 - y), 65 + 130 * x, 640 + 130 * y];
      fill(
        square === tinted ? "#af88d8" : colours[label.charCodeAt(0) - 65],
        left + 5,
        top + 5,
        120,
        120,
      );
      Object.assign(pen, { fillStyle: "black", lineWidth: 5 }).setTransform(
        1,
        0,
        0,
        1,
        left + 65,
        top + 65,
      );
      if (pieces.includes(square))
        pen.fill(new Path2D("M-28 26L-34 -16L-14 2L0 -28L14 2L34 -16L28 26Z"));
      if (crosses.includes(square)) pen.stroke(new Path2D("M-12 -12L12 12M12 -12L-12 12"));
      pen.resetTransform();
    }),
  );
  const data = new DataTransfer();
  data.items.add(new File([await canvas.convertToBlob()], "shot.png", { type: "image/png" }));
  const event =
    by === "drop"
      ? new DragEvent(by, { dataTransfer: data, bubbles: true })
      : new ClipboardEvent("paste", { clipboardData: data, bubbles: true });
  document.body.dispatchEvent(event);
}

onBothHosts((test) => {
  test(
    "a half-played screenshot is pasted on a phone, and hints finish it",
    async (you) => {
      await you.open();
      await you.sees("92 solutions");
      await you.page.evaluate(bring, { regions, pieces: PIECES, crosses: CROSSES });
      await you.sees("exactly one solution");
      await you.page.getByRole("img", { name: "Your screenshot" }).waitFor();
      assert.equal(await you.page.evaluate(() => document.documentElement.scrollWidth), 360);
      await you.visit("Play it");
      await you.marks("piece", PIECES.join(" "));
      await you.marks("cross", CROSSES.join(" "));
      await you.sees("in each row, column and colour");
      assert.equal(await you.page.evaluate(followHints), "solved");
      await you.marks("piece", solution.star.join(" "));
    },
    { ...PHONE, only: "static" },
  );

  test("a later screenshot replaces the game, and Back finds its reading", async (you) => {
    await you.open();
    await you.sees("92 solutions");
    for (const pieces of [PIECES.slice(0, 1), PIECES]) {
      await you.page.evaluate(bring, { regions, pieces, crosses: [] });
      await you.sees("exactly one solution");
      await you.visit("Play it");
      await you.sees("Graded");
      await you.marks("piece", pieces.join(" "));
    }
    await you.page.goBack();
    await you.page.getByRole("img", { name: "Your screenshot" }).waitFor();
    await you.marks("piece", PIECES.join(" "));
    await you.visit("Play it");
    await you.sees("Graded");
    await you.page.getByLabel("Show stars as queens").check();
    await you.sees("Place 1 queen");
    await you.marks("piece", PIECES.join(" "));
  });

  test("a screenshot that has been played does not replace the later moves", async (you) => {
    await you.open();
    await you.sees("92 solutions");
    await you.page.evaluate(bring, { regions, pieces: PIECES.slice(0, 1), crosses: [] });
    await you.sees("exactly one solution");
    await you.visit("Play it");
    await you.sees("Graded");
    await you.square(PIECES[1]).click({ button: "right" });
    await you.marks("piece", PIECES.slice(0, 2).join(" "));
    await you.page.goBack();
    await you.visit("Play it");
    await you.press("Back to my game");
    await you.marks("piece", PIECES.slice(0, 2).join(" "));
  });

  test("Back shows no later screenshot beside an earlier reading", async (you) => {
    await you.open();
    await you.sees("92 solutions");
    for (const pieces of [PIECES.slice(0, 1), PIECES]) {
      await you.page.evaluate(bring, { regions, pieces, crosses: [] });
      await you.marks("piece", pieces.join(" "));
      await you.page.waitForURL(new RegExp(`puzzle=.*${pieces.at(-1)}|${pieces.at(-1)}.*puzzle=`));
    }
    await you.page.goBack();
    await you.marks("piece", PIECES[0]);
    assert.equal(await you.page.getByRole("img", { name: "Your screenshot" }).count(), 0);
  });

  test("a doubtful square of a dropped screenshot is corrected", async (you) => {
    await you.open({ view: "play", puzzle: LEVEL });
    await you.settles();
    await you.page.evaluate(bring, { regions, pieces: [], crosses: [], tinted: "a8", by: "drop" });
    await you.sees("8 rows but 9 colours");
    await you.marks("fault", "a8");
    await you.page.getByRole("radio", { name: /^(purple|A)$/ }).check();
    await you.square("a8").click();
    await you.marks("fault", "");
    await you.sees("exactly one solution");
  });

  test("an image is chosen, and a damaged one is refused", async (you) => {
    await you.open({ view: "play", puzzle: LEVEL });
    await you.page.locator("[accept]").setInputFiles(fromRoot("tests/data/tiny.webp"));
    await you.marks("piece", "b4");
    await you.page
      .locator("[accept]")
      .setInputFiles({ name: "bad.png", mimeType: "image/png", buffer: Buffer.from("no") });
    await you.sees("The image is damaged");
  });
});
