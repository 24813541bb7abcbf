// Runs `navkiln view`, as a user does.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { navkiln, scratchFolder } from "./browser.js";

export const sampleLevel = fileURLToPath(new URL("../../configs/sample.obj", import.meta.url));

/**
 * It is killed when the test ends. `stop` is Ctrl-C, and waits for the end.
 * @param {import("node:test").TestContext} test
 * @param {string[]} words
 */
export async function runViewer(test, ...words) {
  const child = spawn(navkiln, ["view", "--no-browser", ...words]);
  let errors = "";
  child.stderr.on("data", (text) => (errors += text));
  const ended = once(child, "close");
  /** @param {NodeJS.Signals} signal */
  const end = (signal) => {
    child.kill(signal);
    return ended;
  };
  test.after(() => end("SIGKILL"));
  for await (const line of createInterface(child.stdout)) {
    child.stdout.resume();
    return { address: line.replace("listening on ", ""), stop: () => end("SIGINT") };
  }
  await ended;
  throw new Error(`navkiln view did not start: ${errors}`);
}

/** @type {(test: import("node:test").TestContext, ...words: string[]) => Promise<string>} Gives its address. */
export const startViewer = async (test, ...words) => (await runViewer(test, ...words)).address;

/** @type {(test: import("node:test").TestContext, name: string, content: string | Buffer) => string} */
export function scratchFile(test, name, content) {
  const file = join(scratchFolder(test), name);
  writeFileSync(file, content);
  return file;
}

/** @param {number[][]} floors Each is x0, z0, x1, z1, its height, and its height at x1 if that differs. */
export const objOf = (...floors) =>
  floors
    .map(([x0, z0, x1, z1, y, y1 = y]) =>
      [`v ${x0} ${y} ${z0}`, `v ${x0} ${y} ${z1}`, `v ${x1} ${y1} ${z1}`, `v ${x1} ${y1} ${z0}`, "f -4 -3 -2 -1\n"].join("\n"),
    )
    .join("");

/**
 * A ROS map of 100 by 60 cells, with a block of 4 by 4 in its middle.
 * @type {(t: import("node:test").TestContext, cell: number, yaw?: number) => string}
 */
export function rosMap(t, cell, yaw = 0) {
  const keys = `resolution: ${cell}\norigin: [0, 0, ${yaw}]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2\n`;
  const file = scratchFile(t, "map.yaml", `image: map.pgm\n${keys}`);
  const cells = Buffer.alloc(100 * 60, 254);
  for (let row = 28; row < 32; ++row) cells.fill(0, 100 * row + 48, 100 * row + 52);
  writeFileSync(join(file, "../map.pgm"), Buffer.concat([Buffer.from("P5 100 60 255\n"), cells]));
  return file;
}
