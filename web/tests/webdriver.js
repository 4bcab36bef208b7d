// Drives the system's own Firefox and WebKit by the W3C WebDriver protocol. Playwright needs builds of its own.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as pause } from "node:timers/promises";

/** How to start each driver, and what to ask of it. Downloads go to `folder`. */
export const BROWSERS = {
  firefox: (folder) => ({
    command: ["geckodriver"],
    capabilities: {
      "moz:firefoxOptions": {
        args: ["-headless"],
        prefs: {
          "browser.download.folderList": 2,
          "browser.download.dir": folder,
          "browser.download.alwaysOpenPanel": false,
        },
      },
    },
  }),
  webkit: () => ({ command: ["xvfb-run", "-a", "WebKitWebDriver"], capabilities: {} }),
};

/** Tries until the result is truthy. */
export async function eventually(what, attempt) {
  let failure = "";
  for (const end = Date.now() + 60_000; Date.now() < end; await pause(50)) {
    const result = await attempt().catch((error) => void (failure = error.message));
    if (result) return result;
  }
  assert.fail(`gave up waiting for ${what}. ${failure}`);
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts a browser whose home is `folder`. */
export async function drive(name, folder) {
  const [{ command, capabilities }, port] = [BROWSERS[name](folder), await freePort()];
  const env = { ...process.env, HOME: folder, XDG_CONFIG_HOME: folder };
  const driver = spawn(command[0], [...command.slice(1), `--port=${port}`], {
    env,
    cwd: folder,
    detached: true,
    stdio: "ignore",
  });
  await once(driver, "spawn");
  const stop = () => process.kill(-driver.pid);
  let base = `http://127.0.0.1:${port}`;
  async function send(path, body, method = body ? "POST" : "GET") {
    const response = await fetch(base + path, {
      method,
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }
  try {
    await eventually("the driver", () => send("/status"));
    const { sessionId } = await send("/session", { capabilities: { alwaysMatch: capabilities } });
    base += `/session/${sessionId}`;
  } catch (error) {
    stop();
    throw error;
  }
  const run = (script, ...args) => send("/execute/sync", { script, args });
  /** Does something to an element, once that is there. */
  const act = (path, action, body) =>
    eventually(path, async () => {
      const [id] = Object.values(await send("/element", { using: "xpath", value: path }));
      await send(`/element/${id}/${action}`, body);
      return true;
    });
  return {
    run,
    open: (url) => send("/url", { url }),
    back: () => send("/back", {}),
    reload: () => send("/refresh", {}),
    click: (path) => act(path, "click", {}),
    press: (text) => act(`//*[self::button or self::summary or self::a][.="${text}"]`, "click", {}),
    type: (path, text) => act(path, "value", { text }),
    until: (script, ...args) => eventually(script, () => run(`return ${script}`, ...args)),
    sees: (text) =>
      eventually(text, async () => (await run("return document.body.innerText")).includes(text)),
    close: () => send("", undefined, "DELETE").finally(stop),
  };
}
