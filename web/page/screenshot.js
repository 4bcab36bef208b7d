// Takes in an image, however it comes, and gives its pixels. The browser decodes it, so it stays on the device.

import { encode } from "./address.js";
import { fileButton } from "./controls.js";
import { Failure } from "./solver/ask.js";

/** @import { Shape } from "./dom.js" */

/** The same limits as the command has. */
const [LARGEST_FILE, MOST_PIXELS] = [32 << 20, 50_000_000];
/** A larger image is scaled down, so that its request stays within the solver's limit. */
const MOST_PIXELS_SENT = 3_000_000;

/** @type {File | undefined} The latest image, which the view that reads it has not yet taken. */
let waiting;

/**
 * The latest image that was read, and the links to play each version of its reading. By those, Back finds the image,
 * and Play knows that the marks are the player's own. It is new until it has been played.
 * @type {{ image?: HTMLCanvasElement, links: Set<string>, isNew: boolean }}
 */
export const latestReading = { links: new Set(), isNew: false };

/**
 * Opens the view that reads an image.
 * @param {File} file
 * @returns {boolean} Whether the file is one.
 */
export function openImage(file) {
  if (!file.type.startsWith("image/")) return false;
  waiting = file;
  history.pushState(null, "", encode({ view: "read" }));
  dispatchEvent(new PopStateEvent("popstate"));
  return true;
}

/** @returns {File | undefined} */
export function takeImage() {
  const file = waiting;
  waiting = undefined;
  return file;
}

/** From now on an image can be pasted or dropped anywhere on the page. */
export function acceptImages() {
  /** @type {(event: Event, data: DataTransfer | null) => void} */
  const take = (event, data) => {
    if (![...(data?.files ?? [])].some(openImage)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  // A spreadsheet copies a picture of its cells beside their text.
  const hasGrid = (/** @type {DataTransfer | null} */ data) => data?.getData("text").includes("\t");
  addEventListener("paste", (it) => hasGrid(it.clipboardData) || take(it, it.clipboardData), true);
  addEventListener("drop", (it) => take(it, it.dataTransfer));
  addEventListener(
    "dragover",
    (it) => it.dataTransfer?.types.includes("Files") && it.preventDefault(),
  );
}

/**
 * On a phone it offers the photos.
 * @param {string} text
 * @returns {Shape}
 */
export function imageButton(text) {
  return fileButton(text, openImage, "image/*");
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
function dataAddress(blob) {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), {
      onload: () => resolve(String(reader.result)),
      onerror: () => reject(reader.error),
    });
    reader.readAsDataURL(blob);
  });
}

/**
 * The image on a canvas, and as the solver takes it.
 * @param {File} file
 * @returns {Promise<{ canvas: HTMLCanvasElement, width: number, pixels: string }>}
 */
export async function decode(file) {
  if (file.size > LARGEST_FILE) throw new Failure("the image is larger than the limit of 32 MiB");
  // Loading reads only the size. The pixels are decoded when they are drawn.
  const [image, src] = [new Image(), await dataAddress(file)];
  await new Promise((onload, reject) => {
    const onerror = () =>
      reject(new Failure("the image is damaged, or this browser cannot open it"));
    Object.assign(image, { onload, onerror, src });
  });
  const area = image.naturalWidth * image.naturalHeight;
  if (area > MOST_PIXELS)
    throw new Failure("the image has more than the limit of 50 million pixels");
  const scale = Math.min(Math.sqrt(MOST_PIXELS_SENT / area), 1);
  const [width = 1, height = 1] = [image.naturalWidth, image.naturalHeight].map((side) =>
    Math.max(Math.floor(side * scale), 1),
  );
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Failure("this browser cannot draw the image");
  Object.assign(pen, { fillStyle: "white", imageSmoothingQuality: "high" }).fillRect(
    0,
    0,
    width,
    height,
  );
  pen.drawImage(image, 0, 0, width, height);
  const rgba = pen.getImageData(0, 0, width, height).data;
  const rgb = new Uint8Array(3 * width * height);
  for (let at = 0; at < rgb.length; at += 1) rgb[at] = rgba[at + Math.floor(at / 3)] ?? 0;
  const address = await dataAddress(new Blob([rgb]));
  return { canvas, width, pixels: address.slice(address.indexOf(",") + 1) };
}
