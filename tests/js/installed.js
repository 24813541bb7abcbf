// The package as a user has it: packed by npm, and unpacked into a project's node_modules.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const root = new URL("../../", import.meta.url).pathname;
export const tools = path.join(root, "tests/browser/node_modules");

export const project = fs.mkdtempSync(path.join(os.tmpdir(), "navkiln-test-"));
process.on("exit", () => fs.rmSync(project, { recursive: true, force: true }));

const built = process.env.NAVKILN_NPM ?? path.join(root, "build/ports/wasm/npm");
const npm = (...words) => execFileSync("npm", [...words, "--silent"], { cwd: project, encoding: "utf8" }).trim();
fs.writeFileSync(path.join(project, "package.json"), '{"type": "module"}');
npm("install", "--offline", "--no-audit", `./${npm("pack", built)}`);
fs.symlinkSync(path.join(tools, "three"), path.join(project, "node_modules/three"));
fs.writeFileSync(path.join(project, "entry.js"), 'export * from "navkiln";');

export const navkiln = await import(path.join(project, "entry.js"));
