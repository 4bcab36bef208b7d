// Opening, saving and copying.

import { encode } from "./address.js";
import { button, closedCard, fileButton, row } from "./controls.js";
import { h } from "./dom.js";
import { openImage } from "./screenshot.js";
import { Failure } from "./solver/ask.js";
import { Store } from "./store.js";
import { Task } from "./task.js";

/** @import { Shape } from "./dom.js" */
/** @import { Page, Render } from "./page.js" */

/**
 * What a view shows.
 * @typedef {object} Showing
 * @property {() => Marks} marks
 * @property {(placement: string) => [string, ...string[]]} command Its name, and the words after the puzzle.
 * @property {(ask: Ask, format: Format) => Promise<Outcome<unknown>> | false} [picture] If it is not of the marks.
 * @property {boolean} [givesSolutionAway] Whether the view's own link would.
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
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * The text of a file, however it was saved.
 * @param {Ask} ask
 * @param {File} file
 * @returns {Promise<string>}
 */
export async function textOf(ask, file) {
  if (file.size > LARGEST_FILE) throw new Failure(`${file.name} is larger than the limit of 3 MiB`);
  const bytes = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) =>
    String.fromCharCode(byte),
  );
  return (await ask("open", { name: file.name, bytes: btoa(bytes.join("")) })).answer ?? "";
}

/** Copies text, and shows it too, as a page from a plain `http` host may not use the clipboard. */
export class Copier {
  #store;
  #page;

  /** @param {Page} page */
  constructor(page) {
    this.#store = new Store(page, { text: "", isCopied: false, address: "" });
    this.#page = page;
  }

  /** @param {string} text */
  async copy(text) {
    const isCopied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    this.#store.set({ text, isCopied, address: this.#page.address.link });
    if (!isCopied) this.#page.focus("copied");
  }

  /** @returns {Shape} It is empty once the view shows something else. */
  view() {
    const { text, isCopied, address } = this.#store.state;
    const isShown = text && address === this.#page.address.link;
    return h(
      "div",
      { role: "status" },
      isShown && h("p", { class: "note" }, isCopied ? "Copied:" : "Copy this:"),
      isShown &&
        h("textarea", {
          id: "copied",
          readonly: true,
          rows: 3,
          "aria-label": "Text to copy",
          value: text,
        }),
    );
  }
}

/**
 * @param {Page} page
 * @param {Showing} showing
 * @returns {Render}
 */
export function shareCard(page, showing) {
  const { draft, address } = page;
  const [task, copier] = [new Task("Preparing", page), new Copier(page)];
  const request = () => ({ puzzle: draft.settled, placement: showing.marks() });
  /** @param {string} extension */
  const name = (extension) =>
    `${draft.puzzle?.name?.replace(/[^\p{L}\p{N}]+/gu, "-") || "puzzle"}.${extension}`;
  draft.listen(() => task.cancel());

  /** @param {File} file */
  const open = (file) =>
    openImage(file) ||
    task.run(async (ask) => draft.setText(await textOf(ask, file), "opened", true));
  // What was pasted in another form is saved as a puzzle file.
  const saveToml = () =>
    task.run(async (ask) => {
      const isKept = !draft.puzzle || draft.reading?.is_toml;
      const text = isKept
        ? draft.text
        : (await ask("write", { keys: draft.keys ?? [] })).answer?.text;
      download(name("toml"), text ?? "");
    });
  /** @param {Format} format */
  const savePicture = (format) =>
    task.run(async (ask) => {
      const { file, outcome } = await (showing.picture?.(ask, format) ||
        ask("draw", { ...request(), format }));
      if (file.length === 0) throw new Failure(outcome);
      download(name(format), file);
    });
  const saveWithKey = () =>
    task.run(async (ask) =>
      download(
        name("pdf"),
        (await ask("draw", { puzzle: draft.settled, key: true, format: "pdf" })).file,
      ),
    );
  /** @param {(placement: string) => string} text */
  const copyWithPieces = (text) =>
    task.run(async (ask) => {
      if (!draft.puzzle?.diagram) return copier.copy(text(""));
      await ask("position", request(), (part) => {
        if (!("placement" in part)) return;
        task.cancel();
        copier.copy(text(part.placement));
      });
    });
  /** @param {string} placement */
  const command = (placement) => {
    const [verb, ...flags] = showing.command(placement);
    const { words = "", input = "" } = draft.puzzle?.arguments ?? {};
    return ["standoff", verb, words, ...flags.map(quoted)].join(" ") + input;
  };
  const toPlay = () => new URL(encode({ view: "play", puzzle: draft.text }), location.href).href;

  return () => {
    const [{ puzzle }, formats] = [draft, /** @type {const} */ (["svg", "png", "pdf"])];
    /** @type {(text: string, press: () => unknown) => Shape} */
    const ofPuzzle = (text, press) => button(text, Boolean(puzzle) && press);
    return closedCard(
      "Open, save and share",
      false,
      row(fileButton("Open a file", open)),
      row(
        h("span", { class: "legend" }, "Save"),
        button("TOML", saveToml),
        ...formats.map((format) => ofPuzzle(format.toUpperCase(), () => savePicture(format))),
        puzzle?.diagram && button("PDF with solution", saveWithKey),
      ),
      row(
        h("span", { class: "legend" }, "Copy"),
        button("Link", () => copier.copy(showing.givesSolutionAway ? toPlay() : address.link)),
        showing.givesSolutionAway && button("Link to edit", () => copier.copy(address.link)),
        puzzle?.diagram &&
          puzzle.is_rectangle &&
          button("FEN", () => copyWithPieces((placement) => placement)),
        ofPuzzle("Command", () => copyWithPieces(command)),
        puzzle?.address && button("puzz.link address", () => copier.copy(puzzle.address ?? "")),
      ),
      task.view(),
      copier.view(),
    );
  };
}
