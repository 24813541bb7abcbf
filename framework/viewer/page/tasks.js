// Work that waits for the server. One task runs at a time, so no late reply undoes a newer one.
import { showError } from "./dom.js";

/** @type {Set<() => Promise<void>>} */
const waiting = new Set();
let running = false;

/**
 * A task that is already waiting runs only once, so a drag never gets ahead of the server.
 * @param {() => Promise<void>} task
 */
export function schedule(task) {
  waiting.add(task);
  if (!running) runAll();
}

async function runAll() {
  running = true;
  document.body.ariaBusy = "true";
  for (const task of waiting) {
    waiting.delete(task);
    await task().catch((failure) => showError(failure.message));
  }
  running = false;
  document.body.ariaBusy = "false";
}
