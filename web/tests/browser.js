// Starts the page's two hosts and a browser. STANDOFF is the command, SITE the static site's folder,
// and CHROMIUM the browser if that is not on the PATH.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { after, before, describe, it } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

export const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const STANDOFF = process.env.STANDOFF ?? fromRoot("target/debug/standoff");
export const SITE = process.env.SITE ?? fromRoot("target/static-site");

/** What Chromium says of a request that a test has made fail. */
const CUT_OFF = "ERR_INTERNET_DISCONNECTED";
/** Its one solution is a2 b4 c1 d3. */
export const LEVEL = "AABB\nCBBB\nCCCB\nCCDD\n";
/** Its one solution is a2 c3 d1 e6 f2 f7 g1. */
export const AKARI = ".00...1\n.....2.\n.#...0.\n.#...0.\n.1...1.\n.1.....\n#...12.\n";
export const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 360, height: 740 } };
export const SHARE = "Open, save and share";

export const HOSTS = {
  async server(...words) {
    const child = spawn(STANDOFF, ["web", "--port=0", "--no-open", "-q", ...words]);
    const [line] = await once(child.stdout, "data");
    return { address: String(line).trim(), close: () => child.kill() && once(child, "exit") };
  },
  // In a folder, and with few content types, as on a plain host.
  async static() {
    const types = {
      ".html": "text/html",
      ".js": "text/javascript",
      ".css": "text/css",
      ".svg": "image/svg+xml",
    };
    const server = createServer(async ({ url }, response) => {
      const path = join(SITE, url.replace(/^\/folder/, "").replace(/\/$/, "/index.html"));
      const body = url.startsWith("/folder/") && (await readFile(path).catch(() => null));
      response.writeHead(body ? 200 : 404, {
        "content-type": types[extname(path)] ?? "text/plain",
      });
      response.end(body || "");
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    return {
      address: `http://127.0.0.1:${server.address().port}/folder/`,
      close: () => server.close().closeAllConnections(),
    };
  },
};

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
}

export const link = (state) => `#${new URLSearchParams({ v: 1, ...state })}`;

/** Presses Hint and Do it until the puzzle is solved. It runs in the page, as there are thousands of presses. */
export async function followHints() {
  const button = (name) =>
    [...document.querySelectorAll("button")].find((it) => it.textContent === name);
  const settle = async () => {
    do await new Promise((resolve) => setTimeout(resolve, 1));
    while (document.querySelector(".messages [aria-busy]"));
  };
  const seen = new Set();
  for (await settle(); !document.querySelector(".success"); await settle()) {
    const board = String(
      Array.from(document.querySelectorAll(".stage [data-square]"), (it) => it.ariaLabel),
    );
    if (seen.has(board)) return "a hint has changed nothing";
    seen.add(board);
    button("Hint").click();
    await settle();
    if (!button("Do it")) return document.querySelector(".messages").textContent;
    button("Do it").click();
  }
  return "solved";
}

/** What the tests do again and again, as a user would. */
export function user(page, address) {
  const square = (name) => page.locator(`.stage [data-square="${name}"]`);
  return {
    page,
    address,
    square,
    open: (state) => page.goto(address + (state ? link(state) : "")),
    // The address follows a change after a moment, by a timer of the page. This one comes after that.
    reload: () =>
      page
        .evaluate(() => new Promise((resolve) => setTimeout(resolve, 400)))
        .then(() => page.reload()),
    sees: (text) => page.getByText(text).filter({ visible: true }).first().waitFor(),
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    visit: (name) => page.getByRole("link", { name, exact: true }).click(),
    unfold: (title) => page.locator("summary", { hasText: title }).click(),
    control: (name) => page.getByLabel(name, { exact: true }),
    misses: (text) =>
      page.getByText(text).filter({ visible: true }).first().waitFor({ state: "hidden" }),
    text: () => page.getByLabel("The puzzle as text").inputValue(),
    newTab: async () => user(await page.context().newPage(), address),
    /** Chooses a file, in the only control that takes any. */
    chooses: (name, contents) =>
      page
        .locator("[type=file]:not([accept])")
        .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(contents) }),
    settles: () =>
      page.waitForFunction(
        () => document.querySelector(".view") && !document.querySelector("[aria-busy]"),
      ),
    /** Waits until just these squares have a class. */
    async marks(name, squares) {
      const wanted = squares.split(" ").sort().join(" ");
      const read = (name) =>
        Array.from(
          document.querySelectorAll(`.stage [data-square].${name}`),
          (it) => it.dataset.square,
        )
          .sort()
          .join(" ");
      for (let tries = 0; tries < 500 && (await page.evaluate(read, name)) !== wanted; tries += 1) {
        await page.waitForTimeout(20);
      }
      assert.equal(await page.evaluate(read, name), wanted);
    },
    async drag(...squares) {
      await square(squares[0]).hover();
      await page.mouse.down();
      for (const name of squares.slice(1)) await square(name).hover();
      await page.mouse.up();
    },
    async saves(name) {
      const [download] = await Promise.all([page.waitForEvent("download"), this.press(name)]);
      return readFile(await download.path());
    },
    async copies(name) {
      await page.evaluate(() => navigator.clipboard.writeText(""));
      await this.press(name);
      for (;;) {
        const text = await page.evaluate(() => navigator.clipboard.readText());
        if (text) return text;
      }
    },
  };
}

/**
 * Shares out the tests that `define` gives between the two hosts. A test may be for `only` one of them. If HOSTS
 * names hosts, each of those runs all the tests. Any error, or a request to another host, fails a test.
 */
export function onBothHosts(define) {
  let browser;
  before(async () => (browser = await launch()));
  after(() => browser.close());
  const hosts = (process.env.HOSTS ?? "server,static").split(",");
  for (const name of hosts) {
    describe(name, () => {
      let host;
      before(async () => (host = await HOSTS[name]()));
      after(() => host.close());
      let turn = 0;
      const next = () => (process.env.HOSTS ? name : hosts[turn++ % hosts.length]);
      define((title, body, { only = next(), ...options } = {}) =>
        only === name &&
        it(title, { timeout: 240_000 }, async () => {
          const permissions = ["clipboard-read", "clipboard-write"];
          const context = await browser.newContext({ permissions, ...options });
          const [page, faults] = [await context.newPage(), []];
          page.setDefaultTimeout(Number(process.env.PATIENCE ?? 30_000));
          page.on("pageerror", (error) => faults.push(error.stack));
          page.on(
            "console",
            (message) =>
              message.type() === "error" &&
              !message.location().url.startsWith("blob:") &&
              !message.text().includes(CUT_OFF) &&
              faults.push(message.text()),
          );
          page.on(
            "request",
            (it) =>
              it.url().startsWith("http") &&
              !it
                .url()
                .startsWith(name === "server" ? new URL("/", host.address).href : host.address) &&
              faults.push(it.url()),
          );
          try {
            await body(user(page, host.address));
          } finally {
            await context.close();
            assert.deepEqual(faults, []);
          }
        }));
    });
  }
}
