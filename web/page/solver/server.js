// Questions to `standoff web`, which stops the work when the connection closes.

/** @type {Transport} */
export async function toServer(request, hear, signal) {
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
