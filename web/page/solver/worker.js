// Gets the compiled solver, and then requests. It posts the lines of each response, and then null.

import init, { respond } from "../solver.js";

/** In milliseconds. */
const TIME_BETWEEN_CHECKS = 40;

/** @type {Promise<unknown> | undefined} */
let ready;
let work = { permit: "", checked: 0, isStopped: false };

/**
 * The solver needs these in the middle of its work, and cannot wait for a promise.
 * @param {string | URL} address
 * @returns {Uint8Array}
 */
function fetchNow(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  request.send();
  return new Uint8Array(request.response);
}

/** @returns {boolean} */
function isStopped() {
  if (!work.isStopped && performance.now() - work.checked > TIME_BETWEEN_CHECKS) {
    try {
      fetchNow(work.permit);
    } catch {
      work.isStopped = true;
    }
    work.checked = performance.now();
  }
  return work.isStopped;
}

/** @param {{ request: string, permit: string }} message */
function answer({ request, permit }) {
  work = { permit, checked: performance.now(), isStopped: false };
  respond(request);
  postMessage(null);
}

Object.assign(self, {
  isStopped,
  loadFont: () => fetchNow(new URL("../DejaVuSans.ttf", import.meta.url)),
});

onmessage = (
  /** @type {MessageEvent<WebAssembly.Module | { request: string, permit: string }>} */ { data },
) => {
  if ("request" in data) ready?.then(() => answer(data)).catch(reportError);
  else ready = init({ module_or_path: data });
};
