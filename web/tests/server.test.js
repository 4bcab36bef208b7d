import assert from "node:assert/strict";
import { test } from "node:test";

import { HOSTS, launch, user } from "./browser.js";

test("it opens on the command's puzzle, and shows no old answer once the server is gone", async (t) => {
  const [browser, host] = [await launch(), await HOSTS.server("-b6", "-prook")];
  t.after(() => Promise.all([host.close(), browser.close()]));
  const you = user(await browser.newPage(), host.address);
  await you.open();
  await you.sees("720 solutions");
  await host.close();
  await you.control("Board").fill("5");
  await you.sees("The server does not answer");
  assert.equal(await you.page.getByText("720 solutions").count(), 0);
});

test("its links hold no secret, and open where the printed address has been opened", async (t) => {
  const [browser, host] = [await launch(), await HOSTS.server("-b6", "-prook")];
  t.after(() => Promise.all([host.close(), browser.close()]));
  const { origin, pathname } = new URL(host.address);
  const stranger = user(await browser.newPage(), `${origin}/`);
  await stranger.open();
  await stranger.sees("the address that");
  const you = user(await browser.newPage(), host.address);
  await you.open();
  await you.sees("720 solutions");
  assert.ok(!you.page.url().includes(pathname));
  await you.page.goto("about:blank");
  await user(you.page, `${origin}/`).open({ view: "explore", puzzle: "board = 5" });
  await you.sees("10 solutions");
});
