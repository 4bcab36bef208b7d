// Questions to WebAssembly. Each has a worker to itself, so that none waits for another.
//
// A busy worker hears no message, and one that is terminated may run on for two seconds. So each has
// a permit: the address of an empty blob, which it fetches now and then. Revoking that stops its work.

/** In milliseconds. A worker that has not stopped by then is terminated. */
const TIME_TO_STOP = 500;
/** A worker keeps all the memory that it ever had, so one that has worked for longer is not kept. */
const LONG_WORK = 5000;
/** Work that takes longer should not leave the next question to wait for a new worker. */
const SHORT_WORK = 100;
const MOST_IDLE = 4;

/** @typedef {{ worker: Worker, permit: string }} Solver */

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {Solver[]} */
const idle = [];

/** @returns {Promise<WebAssembly.Module>} */
async function compile() {
  const response = await fetch(new URL("../solver_bg.wasm", import.meta.url));
  // Streaming would need a content type that not every host of plain files gives.
  return WebAssembly.compile(await response.arrayBuffer());
}

/**
 * @param {WebAssembly.Module} module
 * @returns {Solver}
 */
function start(module) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.postMessage(module);
  return { worker, permit: URL.createObjectURL(new Blob()) };
}

/** @type {Transport} */
export async function toWorker(request, hear, signal) {
  const module = await (compiled ??= compile()).catch(() => {
    compiled = undefined;
    throw new Error("the solver could not be loaded");
  });
  signal.throwIfAborted();
  const { worker, permit } = idle.pop() ?? start(module);
  setTimeout(() => idle.length === 0 && idle.push(start(module)), SHORT_WORK);
  const started = performance.now();
  return new Promise((resolve, reject) => {
    let timer = 0;
    const abort = () => {
      URL.revokeObjectURL(permit);
      timer = setTimeout(() => release(false), TIME_TO_STOP);
      reject(signal.reason);
    };
    /** @param {boolean} isSound */
    const release = (isSound) => {
      clearTimeout(timer);
      signal.removeEventListener("abort", abort);
      if (isSound && idle.length < MOST_IDLE && performance.now() - started < LONG_WORK) {
        idle.push({ worker, permit: signal.aborted ? URL.createObjectURL(new Blob()) : permit });
      } else {
        worker.onmessage = null;
        worker.terminate();
        URL.revokeObjectURL(permit);
      }
    };
    signal.addEventListener("abort", abort);
    worker.onmessage = (/** @type {MessageEvent<string | null>} */ { data }) => {
      if (data !== null) return hear(JSON.parse(data));
      release(true);
      resolve();
    };
    worker.onerror = (event) => {
      event.preventDefault();
      release(false);
      reject(new Error("the solver has failed, for lack of memory or of one of its files"));
    };
    worker.postMessage({ request, permit });
  });
}
