// The viewer's own routes, with no browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { navkiln, scratchFolder } from "./browser.js";
import { sampleLevel, startViewer } from "./viewer_program.js";

/** A floor of 10 by 10 with Z up, which is a wall with Y up. */
const Z_UP_FLOOR = "v 0 0 0\nv 10 0 0\nv 10 10 0\nv 0 10 0\nf 1 2 3 4\n";

const FIXTURE = join(navkiln, "../../tests/fixtures/fixture.so");
const WITH_FILE_PARAMETER = join(navkiln, "../../tests/troublemakers/trouble.so");

/** @type {(address: string, route: string, body?: unknown) => Promise<any>} */
async function ask(address, route, body) {
  const options = body === undefined ? {} : { method: "POST", body: JSON.stringify(body) };
  return (await fetch(`${address}/viewer/${route}`, options)).json();
}

/** @param {string[]} words */
const run = (...words) => JSON.parse(execFileSync(navkiln, [...words, "--json"], { encoding: "utf8" }));

test("the downloaded config bakes the mesh on show", async (t) => {
  const dir = scratchFolder(t);
  const address = await startViewer(t, sampleLevel, "--set", "agent.height=1.8");
  const before = await ask(address, "state");
  const changes = { "agent.radius": 0.4, "regions.use": "monotone", "passes.islands.keep": [[38, 0, 36]] };
  const after = await ask(address, "bake", changes);
  assert.notEqual(after.mesh.hash, before.mesh.hash);
  assert.equal(after.agent.height, 1.8);
  assert.equal(after.cell, 0.2);

  const config = join(dir, "viewer.toml");
  writeFileSync(config, await (await fetch(`${address}/viewer/config`)).text());
  assert.equal(run("bake", sampleLevel, "-c", config, "-o", join(dir, "a.navkiln")).hash, after.mesh.hash);
});

test("a user's plugin has controls, and a bake that fails keeps the old mesh", async (t) => {
  const dir = scratchFolder(t);
  copyFileSync(FIXTURE, join(dir, "fixture.so"));
  const address = await startViewer(t, sampleLevel, "--plugin-dir", dir);
  const before = await ask(address, "state");
  /** @type {(list: any[], wanted: string) => any} */
  const named = (list, wanted) => list.find(({ name }) => name === wanted);
  const [fault] = named(named(before.sections, "filters").plugins, "fixture").controls;
  assert.deepEqual(fault.choices, ["none", "throw", "crash", "invalid"]);

  const thrown = await ask(address, "bake", { "filters.use": ["fixture"], [fault.key]: "throw" });
  assert.match(thrown.error, /as it was told/);
  assert.match((await ask(address, "bake", { "agent.radius": -1 })).error, /agent\.radius/);
  assert.ok((await ask(address, "bake", { "passes.islands.min_area": 1e6 })).error);
  assert.deepEqual(await ask(address, "state"), before);
});

test("a bake request can name no library, and no key that has no control", async (t) => {
  const address = await startViewer(t, sampleLevel);
  for (const [key, value] of [
    ["filters.use", FIXTURE],
    ["filters.use", ["steps", FIXTURE]],
    ["filters.use", [[FIXTURE]]],
    ["filters", { use: FIXTURE }],
    ["reader.use", "obj"],
    ["agent.radius", { use: FIXTURE }],
  ]) {
    assert.equal((await ask(address, "bake", { [String(key)]: value })).field, key);
  }
  assert.equal((await ask(address, "bake", [])).field, "body");
});

test("edits that are only drawn keep to the server's limits", async (t) => {
  const address = await startViewer(t, sampleLevel);
  const { limits } = await (await fetch(`${address}/v1/maps`)).json();
  const edits = Array.from({ length: limits.edits + 1 }, () => ({ remove: "crate" }));
  assert.equal((await ask(address, "mesh", edits)).field, "edits");
});

test("a plugin's file parameter comes from the command line, and never from a request", async (t) => {
  const dir = scratchFolder(t);
  copyFileSync(WITH_FILE_PARAMETER, join(dir, "trouble.so"));
  const [given, other] = ["given.txt", "other.txt"].map((name) => join(dir, name));
  for (const file of [given, other]) writeFileSync(file, "text");
  const key = "passes.trouble.input";
  const address = await startViewer(t, sampleLevel, "--plugin-dir", dir, "--set", `${key}=${given}`);
  const used = { "passes.use": ["trouble"] };
  assert.ok((await ask(address, "bake", used)).mesh);

  for (const [name, value] of [
    [key, other],
    [key, [other]],
    ['passes.trouble."input"', other],
    ["passes.trouble", { input: other }],
  ]) {
    assert.equal((await ask(address, "bake", { ...used, [String(name)]: value })).field, name);
  }
  const config = await (await fetch(`${address}/viewer/config`)).text();
  assert.ok(config.includes(given) && !config.includes(other));
});

test("a level with nothing walkable still shows its steps, and can be mended", async (t) => {
  const level = join(scratchFolder(t), "floor.obj");
  writeFileSync(level, Z_UP_FLOOR);
  const address = await startViewer(t, level);
  const { mesh, failure } = await ask(address, "state");
  assert.equal(mesh, null);
  assert.match(failure, /input\.up/);
  assert.equal((await ask(address, "steps", [0, 0, 0])).names[0], "voxelizer/conservative");
  assert.equal((await ask(address, "bake", { "input.up": "z" })).mesh.islands, 1);
});

test("a level far from the origin is sent relative to its middle", async (t) => {
  const level = join(scratchFolder(t), "far.obj");
  const far = 50_000_000;
  writeFileSync(level, `v ${far}.25 0 0\nv ${far}.25 0 9\nv ${far + 9}.25 0 9\nf 1 2 3\n`);
  const address = await startViewer(t, level);
  const { origin } = await ask(address, "state");
  const points = new Float32Array(await (await fetch(`${address}/viewer/level`)).arrayBuffer(), 4);
  assert.equal(origin[0] + points[0], far + 0.25);
});

test("a finished mesh is shown as it is", async (t) => {
  const file = join(scratchFolder(t), "sample.navkiln");
  const { hash } = run("bake", sampleLevel, "-o", file, "--set", "agent.radius=0.3");
  const address = await startViewer(t, file);
  assert.equal((await ask(address, "state")).mesh.hash, hash);
  assert.match((await ask(address, "bake", {})).error, /finished mesh/);
});

test("edits from the command line are part of the mesh on show", async (t) => {
  const dir = scratchFolder(t);
  const [edits, mesh] = [join(dir, "edits.json"), join(dir, "a.navkiln")];
  writeFileSync(edits, '[{"add": "crate", "box": {"centre": [36, 1, 31], "size": [2, 2, 2]}}]');
  const plain = run("bake", sampleLevel, "-o", mesh);
  const shown = await ask(await startViewer(t, sampleLevel, "--edits", edits), "state");
  assert.notEqual(shown.mesh.hash, plain.hash);
  assert.equal(shown.mesh.hash, run("info", mesh, "--edits", edits).hash);
});
