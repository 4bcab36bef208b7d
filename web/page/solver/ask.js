// Asking the solver, wherever it is.

import { toServer } from "./server.js";
import { toWorker } from "./workers.js";

export const hasServer = document.documentElement.dataset.solver === "server";

/** The solver has refused a question, or given up on it. */
export class Failure extends Error {
  /** @param {Complaint | string} why */
  constructor(why) {
    const complaint = typeof why === "string" ? { message: why, help: [], line: null } : why;
    super(complaint.message);
    this.complaint = complaint;
  }
}

/**
 * @param {unknown} error
 * @returns {Complaint}
 */
export function complaintOf(error) {
  if (error instanceof Failure) return error.complaint;
  return { message: error instanceof Error ? error.message : String(error), help: [], line: null };
}

/**
 * After the signal, the work stops and nothing more is heard of it.
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} [progress]
 * @returns {Ask}
 */
export function asker(signal, progress) {
  return async (name, request, hear) => {
    /** @type {any} The solver answers each question in the shape that `Questions` gives it. */
    let answer;
    let file = new Uint8Array();
    /** @type {Message[]} */
    const ends = [];
    /** @param {Message} line */
    const take = (line) => {
      if (signal.aborted) return;
      if ("progress" in line) progress?.(line.progress);
      else if ("file" in line)
        file = Uint8Array.from(atob(line.file), (byte) => byte.charCodeAt(0));
      else if ("answer" in line) {
        answer = line.answer;
        hear?.(answer);
      } else ends.push(line);
    };
    signal.throwIfAborted();
    await (hasServer ? toServer : toWorker)(
      JSON.stringify({ ask: name, format: "text", ...request }),
      take,
      signal,
    );
    signal.throwIfAborted();
    const [end] = ends;
    if (end && "report" in end) return { ...end.report, answer, file };
    throw end && "failure" in end ? new Failure(end.failure) : new Error("the answer broke off");
  };
}
