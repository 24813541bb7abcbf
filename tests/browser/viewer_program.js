// Runs `navkiln view`, as a user does.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { navkiln } from "./browser.js";

export const sampleLevel = fileURLToPath(new URL("../../configs/sample.obj", import.meta.url));

/**
 * Gives its address. It is stopped when the test ends.
 * @param {import("node:test").TestContext} test
 * @param {string[]} words
 */
export async function startViewer(test, ...words) {
  const child = spawn(navkiln, ["view", "--no-browser", ...words]);
  let errors = "";
  child.stderr.on("data", (text) => (errors += text));
  const ended = once(child, "close");
  test.after(async () => {
    child.kill();
    await ended;
  });
  for await (const line of createInterface(child.stdout)) {
    child.stdout.resume();
    return line.replace("listening on ", "");
  }
  await ended;
  throw new Error(`navkiln view did not start: ${errors}`);
}
