// The viewer's own routes, with no browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { navkiln, scratchFolder } from "./browser.js";
import { rosMap, sampleLevel, scratchFile, startViewer } from "./viewer_program.js";

/** A floor of 10 by 10 with Z up, which is a wall with Y up. */
const Z_UP_FLOOR = "v 0 0 0\nv 10 0 0\nv 10 10 0\nv 0 10 0\nf 1 2 3 4\n";

/** The same floor, in a file that declares its unit and up axis. */
const CENTIMETRES_Z_UP = `<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1"><asset><unit name="centimetre" meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh><source id="p"><float_array id="a" count="12">0 0 0 1000 0 0 1000 1000 0 0 1000 0</float_array><technique_common><accessor source="#a" count="4" stride="3"><param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices><triangles count="2"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2 0 2 3</p></triangles></mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s"><node id="n"><instance_geometry url="#g"/></node></visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>`;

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

test("a map with a yaw is drawn under its mesh", async (t) => {
  const address = await startViewer(t, rosMap(t, 0.1, 0.5), "-c", "exact-2d");
  /** @type {(route: string, options?: RequestInit) => Promise<number[][]>} The first array of a packet. */
  const pointsOf = async (route, options) => {
    const bytes = await (await fetch(`${address}/viewer/${route}`, options)).arrayBuffer();
    const count = new Uint32Array(bytes, 0, 1)[0] / 3;
    return Array.from({ length: count }, (_, i) => [...new Float32Array(bytes, 4 + 12 * i, 3)]);
  };
  const corners = await pointsOf("mesh", { method: "POST", body: "[]" });
  const { low, high } = await ask(address, "state");
  for (const [x, , z] of await pointsOf("level")) {
    assert.ok(corners.some((corner) => Math.hypot(corner[0] - x, corner[2] - z) < 1e-3), `${x}, ${z}`);
  }
  assert.ok(Math.abs(high[0] - low[0] - (10 * Math.cos(0.5) + 6 * Math.sin(0.5))) < 1e-3);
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

test("a file's own unit and up axis outlive a bake, and its config", async (t) => {
  const level = scratchFile(t, "floor.dae", CENTIMETRES_Z_UP);
  const address = await startViewer(t, level);
  const before = await ask(address, "state");
  const after = await ask(address, "bake", { "agent.height": 1.8 });
  assert.equal(after.up, "z");
  assert.equal(after.mesh.area, before.mesh.area);
  assert.ok(Math.abs(after.mesh.area - 81) < 5);
  const config = scratchFile(t, "viewer.toml", await (await fetch(`${address}/viewer/config`)).text());
  assert.equal(run("bake", level, "-c", config, "-o", `${level}.navkiln`).hash, after.mesh.hash);
});

test("a bake can be cancelled before its turn", async (t) => {
  const address = await startViewer(t, sampleLevel);
  const before = await ask(address, "status");
  await fetch(`${address}/viewer/jobs/early`, { method: "DELETE" });
  assert.equal((await ask(address, "bake?job=early", {})).error, "cancelled");
  assert.deepEqual(await ask(address, "status"), before);
  assert.notEqual((await ask(address, "bake?job=other", {})).revision, before.revision);
});
