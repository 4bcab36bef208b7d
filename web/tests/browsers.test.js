// What browsers each do in their own way, in Firefox and WebKit.

import assert from "node:assert/strict";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";

import { HOSTS, LEVEL, SHARE, link } from "./browser.js";
import { BROWSERS, drive, eventually } from "./webdriver.js";

const FILE = "# Mine\nboard = 5\n[pieces]\ncamel = 2\n";
/** Control and V, and the key that lets go of Control. */
const PASTE = "\uE009v\uE000";
const square = (name) => `//*[@data-square="${name}"]`;

for (const browser of Object.keys(BROWSERS)) {
  for (const name of (process.env.HOSTS ?? "server,static").split(",")) {
    // WebKitGTK's driver can lose its session as the static site loads on a busy machine. `HOSTS=static` runs it.
    const skip = browser === "webkit" && name === "static" && !process.env.HOSTS;
    describe(`${browser}, ${name}`, { skip }, () => {
      let folder, host, you;
      before(async () => {
        [folder, host] = [await mkdtemp(join(tmpdir(), "standoff-")), await HOSTS[name]()];
        you = await drive(browser, folder);
      });
      after(async () => {
        await Promise.all([you?.close(), host.close()]);
        await rm(folder, { recursive: true, force: true, maxRetries: 5 });
      });
      const open = async (state) => {
        await you.open("about:blank");
        await you.open(host.address + link(state));
      };

      it("opens a file, and saves it again", async () => {
        await writeFile(join(folder, "mine.toml"), FILE);
        await open({ view: "explore" });
        await you.sees("92 solutions");
        await you.press(SHARE);
        await you.type("//input[@type='file']", join(folder, "mine.toml"));
        await you.sees("268 solutions");
        await you.press("TOML");
        assert.equal(
          await eventually("the file", () => readFile(join(folder, "puzzle.toml"), "utf8")),
          FILE,
        );
      });

      it("copies and pastes", async () => {
        await open({ view: "set", puzzle: LEVEL });
        await you.sees("One solution");
        await you.press(SHARE);
        await you.press("puzz.link address");
        await you.sees("Copied:");
        await open({ view: "play", puzzle: "board = 5" });
        await you.sees("5×5");
        await you.press("Paste a puzzle");
        await you.type("//textarea[@aria-label='A puzzle to paste']", PASTE);
        await you.sees("4×4, 4 regions");
      });

      it("goes back", async () => {
        await open({ view: "explore", puzzle: "board = 8" });
        await you.sees("92 solutions");
        await you.click(square("d1"));
        await you.sees("18 solutions");
        await you.press("Try");
        await you.sees("18 solutions remain");
        await you.back();
        await you.sees("Heat map");
        await you.back();
        await you.sees("92 solutions");
      });

      it("keeps a game", async () => {
        await open({ view: "play", puzzle: LEVEL });
        await you.sees("One solution");
        await you.click(square("a1"));
        await you.until("localStorage['standoff-games'].includes('crosses=a1')");
        await you.reload();
        await you.until("document.querySelector('[data-square=a1].cross') !== null");
        await you.press("Saved");
        await you.sees("0 of 4 stars");
      });
    });
  }
}
