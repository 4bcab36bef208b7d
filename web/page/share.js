// Opening, saving and copying.

import { button, closedCard, row } from "./controls.js";
import { fill, h } from "./dom.js";
import { Task } from "./task.js";

/** @import { Page } from "./page.js" */

/**
 * What a view shows.
 * @typedef {object} Showing
 * @property {() => Marks} marks
 * @property {(fen: string) => [string, ...string[]]} command Its name, and the words after the puzzle.
 * @property {() => { heat: boolean, distinct: boolean }} [options]
 */

/** As the solver has it, which then need not be sent a larger file to refuse it. */
const LARGEST_FILE = 3 << 20;

/**
 * @param {string} word
 * @returns {string} The word for a POSIX shell.
 */
export function quoted(word) {
  return /^[\w.,=/+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * @param {string} name
 * @param {BlobPart} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Shows the text too, as a page from a plain `http` host may not use the clipboard.
 * @param {HTMLElement} place
 * @param {string} text
 * @returns {Promise<void>}
 */
export async function copy(place, text) {
  const isCopied = await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
  const box = h("textarea", { readonly: true, rows: 3, "aria-label": "Text to copy" }, text);
  fill(place, h("p", { class: "note" }, isCopied ? "Copied:" : "Copy this:"), box);
  if (!isCopied) box.select();
}

/**
 * @param {Page} page
 * @param {Task} task
 * @returns {HTMLElement[]}
 */
function opener({ draft }, task) {
  const input = h("input", { type: "file", hidden: true });
  input.addEventListener("change", () => {
    const [file] = input.files ?? [];
    input.value = "";
    if (!file) return;
    task.run(async (ask) => {
      if (file.size > LARGEST_FILE)
        throw new Error(`${file.name} is larger than the limit of 3 MiB`);
      const bytes = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) =>
        String.fromCharCode(byte),
      );
      await ask("open", { name: file.name, bytes: btoa(bytes.join("")) }, (text) =>
        draft.setText(text),
      );
    });
  });
  return [button("Open a file", () => input.click()), input];
}

/**
 * @param {Page} page
 * @param {Showing} showing
 * @returns {HTMLElement}
 */
export function shareCard(page, showing) {
  const { draft, address, closed } = page;
  const task = new Task("Preparing", closed);
  const copied = h("div", { role: "status" });
  const request = () => ({ puzzle: draft.settled, placement: showing.marks() });
  /** @param {string} extension */
  const name = (extension) =>
    `${draft.puzzle?.name?.replace(/[^\p{L}\p{N}]+/gu, "-") || "puzzle"}.${extension}`;

  // What was pasted in another form is saved as a puzzle file; one that was typed keeps its comments.
  const saveToml = () =>
    task.run(async (ask) => {
      const isToml = !draft.puzzle || /^\s*(\[board\]|board\s*=)/im.test(draft.text);
      const text = isToml
        ? draft.text
        : (await ask("write", { keys: draft.keys ?? [] })).answer?.text;
      download(name("toml"), text ?? "");
    });
  /** @param {Format} format */
  const savePicture = (format) =>
    button(format.toUpperCase(), () =>
      task.run(async (ask) => {
        const { heat, distinct } = showing.options?.() ?? {};
        const { file } = await (heat
          ? ask("count", { puzzle: draft.settled, by_square: true, distinct, format })
          : ask("draw", { ...request(), format }));
        download(name(format), file);
      }),
    );
  /** @param {(fen: string) => string} text */
  const copyWithFen = (text) => {
    if (draft.puzzle && !draft.puzzle.diagram) return copy(copied, text(""));
    return task.run((ask) =>
      ask("position", request(), (part) => {
        if (!("fen" in part)) return;
        task.cancel();
        copy(copied, text(part.fen));
      }),
    );
  };
  /** @param {string} fen */
  const command = (fen) => {
    const [verb, ...flags] = showing.command(fen);
    const { words = "", input = "" } = draft.puzzle?.arguments ?? {};
    return ["standoff", verb, words, ...flags.map(quoted)].join(" ") + input;
  };
  const fen = button("FEN", () => copyWithFen((fen) => fen));
  const puzzlink = button("puzz.link address", () => copy(copied, draft.puzzle?.address ?? ""));
  draft.listen(({ puzzle }) => {
    [fen.hidden, puzzlink.hidden] = [!puzzle?.diagram, !puzzle?.address];
    fill(copied);
  });

  /** @param {string} text */
  const legend = (text) => h("span", { class: "legend" }, text);
  return closedCard(
    "Open, save and share",
    row(...opener(page, task)),
    row(
      legend("Save"),
      button("TOML", saveToml),
      savePicture("svg"),
      savePicture("png"),
      savePicture("pdf"),
    ),
    row(
      legend("Copy"),
      button("Link", () => copy(copied, address.link)),
      fen,
      button("Command", () => copyWithFen(command)),
      puzzlink,
    ),
    task.element,
    copied,
  );
}
