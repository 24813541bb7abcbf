// Work that waits for the server. One task runs at a time, so no late reply undoes a newer one.
import { Dropped, NoAnswer } from "./api.js";
import { showError } from "./messages.js";

/** @type {Set<() => Promise<void>>} */
const waiting = new Set();
let running = false;
let busy = 0;

/** @param {() => Promise<void>} work The page shows that it is busy until this ends. */
export async function whileBusy(work) {
  ++busy;
  document.body.ariaBusy = "true";
  try {
    await work();
  } finally {
    document.body.ariaBusy = String(--busy > 0);
  }
}

/**
 * A task that is already waiting runs only once, so a drag never gets ahead of the server. Its
 * error stays on show until it has run without one.
 * @param {() => Promise<void>} task
 */
export function schedule(task) {
  waiting.add(task);
  if (!running) whileBusy(runAll);
}

async function runAll() {
  running = true;
  for (const task of waiting) {
    waiting.delete(task);
    const failure = await task().catch((reason) => reason);
    const isForTheWatch = failure instanceof Dropped || failure instanceof NoAnswer;
    showError(task, failure && !isForTheWatch ? failure.message : "");
  }
  running = false;
}
