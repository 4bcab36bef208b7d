// Questions to `standoff web`, which stops the work when the connection closes.

import { keep, recall } from "../storage.js";

/** A browser has six connections for all its tabs. One is kept for these questions, which take no time. */
const QUICK = /^{"ask":"(catalogue|open|read|write|position)"/;
const OTHER_CONNECTIONS = 5;
/** In milliseconds. */
const TIME_BETWEEN_TRIES = 100;

const SECRET = "standoff-secret";

/**
 * The server answers only in a folder whose name is its secret. The browser keeps that, so that the
 * address need not, and a link that is copied from it gives nothing away.
 */
export function rememberSecret() {
  const { pathname, hash } = location;
  if (!/^\/[0-9a-f]+\/$/.test(pathname)) return;
  keep(SECRET, pathname);
  if (recall(SECRET) === pathname) history.replaceState(history.state, "", `/${hash}`);
}

/**
 * @param {string} name
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
export async function fromServer(name, options) {
  const folder = location.pathname === "/" ? recall(SECRET) : "";
  const response = await fetch(folder + name, options).catch(gone);
  if (response.status !== 403) return response;
  throw new Error("open the address that `standoff web` has printed, and then reload this page");
}

/** @type {Transport} */
export async function toServer(request, hear, signal) {
  if (QUICK.test(request)) return send(request, hear, signal);
  while (!signal.aborted) {
    for (let connection = 0; connection < OTHER_CONNECTIONS; connection += 1) {
      const isSent = await navigator.locks.request(
        `connection ${connection}`,
        { ifAvailable: true },
        (lock) => lock && send(request, hear, signal).then(() => true),
      );
      if (isSent) return;
    }
    await new Promise((resolve) => setTimeout(resolve, TIME_BETWEEN_TRIES));
  }
}

/** @type {Transport} */
async function send(request, hear, signal) {
  const response = await fromServer("ask", { method: "POST", body: request, signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  while (reader) {
    const { value } = await reader.read().catch(gone);
    if (value === undefined) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    lines.forEach((line) => hear(JSON.parse(line)));
  }
}

/** @returns {never} */
function gone() {
  throw new Error("the server does not answer; start `standoff web` again");
}
