// Errors, notices and warnings.
import { byId, make } from "./dom.js";

/** @type {Map<unknown, string>} By what went wrong, so that each goes when its own cause does. */
const errors = new Map();

function drawErrors() {
  byId("error-text").textContent = [...new Set(errors.values())].join("\n\n");
  byId("error").hidden = errors.size === 0;
}

/**
 * @param {unknown} source
 * @param {string} message Empty takes back that source's error.
 */
export function showError(source, message) {
  if (message) errors.set(source, message);
  else if (!errors.delete(source)) return;
  drawErrors();
}

export function dismissErrors() {
  errors.clear();
  drawErrors();
}

/** @param {string} message Of what changed without this tab's doing. Empty for none. */
export function showNotice(message) {
  byId("notice-text").textContent = message;
  byId("notice").hidden = message === "";
}

/** @param {string[]} warnings The list unfolds if one is new. */
export function showWarnings(warnings) {
  const fold = /** @type {HTMLDetailsElement} */ (byId("warnings"));
  const known = Array.from(byId("warning-list").children, (item) => item.textContent);
  fold.open ||= warnings.some((text) => !known.includes(text));
  fold.hidden = warnings.length === 0;
  byId("warning-count").textContent = warnings.length === 1 ? "1 warning" : `${warnings.length} warnings`;
  byId("warning-list").replaceChildren(...warnings.map((text) => make("p", {}, text)));
}
