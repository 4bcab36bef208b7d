// Questions to `standoff web`, which stops the work when the connection closes.

/** A browser has six connections for all its tabs. One is kept for these questions, which take no time. */
const QUICK = /^{"ask":"(catalogue|open|read|write|position)"/;
const OTHER_CONNECTIONS = 5;
/** In milliseconds. */
const TIME_BETWEEN_TRIES = 100;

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
  const response = await fetch("ask", { method: "POST", body: request, signal }).catch(gone);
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
