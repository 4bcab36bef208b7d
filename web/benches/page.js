// Measures the page: its first load, a count, and a click on a large board.

import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";

import { HOSTS, launch, user } from "../tests/browser.js";

const RUNS = 9;
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];
const report = (host, what, times) =>
  console.log(
    `${host}: ${what}: first ${times[0].toFixed(0)} ms, median ${median(times).toFixed(0)} ms, worst ${Math.max(...times).toFixed(0)} ms`,
  );

/** Runs in the page: the time from an event until something is there, and has been painted. */
async function timeUntil([event, selector, text]) {
  const { timeStamp } = await new Promise((resolve) =>
    addEventListener(event, resolve, { capture: true, once: true }),
  );
  const isThere = () => document.querySelector(selector)?.textContent.includes(text);
  do await new Promise(requestAnimationFrame);
  while (!isThere());
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - timeStamp;
}

async function timed(page, what, act) {
  const time = page.evaluate(timeUntil, what);
  await page.waitForTimeout(100);
  await act();
  return time;
}

const browser = await launch();
for (const [name, start] of Object.entries(HOSTS)) {
  if (!(process.env.HOSTS ?? name).includes(name)) continue;
  const host = await start();
  const [counts, pieces, attacks] = [[], [], []];
  for (let run = 0; run < RUNS; run += 1) {
    // A new context has compiled nothing.
    const you = user(await browser.newPage(), host.address);
    const files = new Set();
    you.page.context().on("request", (it) => it.method() === "GET" && files.add(it.url()));
    await you.open();
    await you.sees("92 solutions");
    if (run === 0) {
      const bodies = [...files]
        .filter((url) => url.startsWith("http"))
        .map(async (url) => (await fetch(url)).arrayBuffer());
      const bytes = (await Promise.all(bodies)).reduce(
        (sum, body) => sum + gzipSync(body).length,
        0,
      );
      console.log(`${name}: first load: ${bodies.length} files, ${bytes} bytes under gzip`);
    }
    counts.push(
      await timed(you.page, ["input", ".total", "14,772,512"], () =>
        you.control("Board").fill("16"),
      ),
    );
    await you.page.context().close();
  }
  report(name, "16 queens, from typing the size to the count", counts);

  const you = user(await browser.newPage(), host.address);
  await you.open({ view: "try", puzzle: "board = 30" });
  for (let run = 1; run <= 2 * RUNS; run += 1) {
    const file = String.fromCharCode(96 + run);
    const [square, above] = [`${file}${run + 3 + (run % 2) * 5}`, `${file}30`];
    const [times, shown] = run % 2 ? [pieces, `${square}].piece`] : [attacks, `${above}].attacked`];
    assert.equal(await you.page.locator(`[data-square=${shown}`).count(), 0);
    await you.square(square).hover();
    await you.page.mouse.down();
    times.push(
      await timed(you.page, ["click", `[data-square=${shown}`, ""], () => you.page.mouse.up()),
    );
    await you.press("Undo");
    await you.page.waitForTimeout(300);
  }
  report(name, "30x30, from a click to the piece", pieces);
  report(name, "30x30, from a click to its attacks", attacks);
  await you.page.context().close();
  host.close();
}
await browser.close();
