// What every browser test needs: the program, a scratch folder, and a page in the system's Chromium.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { chromium } from "playwright-core";

/** The built program. CTest sets the variable. */
export const navkiln =
  process.env.NAVKILN_PROGRAM ?? new URL("../../build/release/bin/navkiln", import.meta.url).pathname;

/** @returns {string} */
function findChromium() {
  for (const name of ["chromium", "chromium-browser", "google-chrome"]) {
    for (const folder of (process.env.PATH ?? "").split(path.delimiter)) {
      if (fs.existsSync(path.join(folder, name))) return path.resolve(folder, name);
    }
  }
  throw new Error("there is no chromium on PATH; ./dev test installs it");
}

/**
 * @param {import("node:test").TestContext} test
 * @returns {string} A folder that is deleted when the test ends.
 */
export function scratchFolder(test) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "navkiln-test-"));
  test.after(() => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * Opens a page until the test ends. `problems` gathers its errors, its dialogs, and its requests
 * for anything that does not start with `allowed`, which are refused.
 *
 * @param {import("node:test").TestContext} test
 * @param {string} url
 * @param {{allowed?: string, args?: string[], viewport?: {width: number, height: number},
 *   beside?: import("playwright-core").Page}} [options] `args` are more of Chromium's options, and
 *   `beside` is a page whose browser is to be shared.
 * @returns {Promise<{page: import("playwright-core").Page, problems: string[]}>}
 */
export async function openPage(test, url, options = {}) {
  const { allowed = url, args = [], viewport = { width: 1200, height: 900 }, beside } = options;
  const browser =
    beside?.context().browser() ??
    (await chromium.launch({ executablePath: findChromium(), args: ["--disable-quic", ...args] }));
  test.after(() => browser.close());
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(120_000); // the machine may be busy

  /** @type {string[]} */
  const problems = [];
  page.on("pageerror", (error) => problems.push(`error: ${error.message}`));
  page.on("console", (message) => {
    if (message.type() === "error") problems.push(`console: ${message.text()}`);
  });
  page.on("dialog", (dialog) => {
    problems.push(`dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  await page.route("**/*", (route) => {
    if (route.request().url().startsWith(allowed)) return route.continue();
    problems.push(`request: ${route.request().url()}`);
    return route.abort();
  });
  await page.goto(url);
  return { page, problems };
}
