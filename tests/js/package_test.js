import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { navkiln, project, root, tools } from "./installed.js";

const { bake, bakeFile, Crowd, importMesh, init, load, onWarning, World } = navkiln;

assert.throws(() => load(new Uint8Array(1)), /await init\(\)/);
await assert.rejects(init("no/such.wasm"), /ENOENT/);
await init();

// 120 by 10. From X = 60 on it is mud.
const hall = {
  positions: [0, 0, 0, 0, 0, 10, 60, 0, 10, 60, 0, 0, 120, 0, 10, 120, 0, 0],
  indices: [0, 1, 2, 0, 2, 3, 3, 2, 4, 3, 4, 5],
  areas: [0, 0, 1, 1],
  areaNames: ["ground", "mud"],
};
const wall = { add: "wall", box: { centre: { x: 20, y: 0, z: 5 }, size: [1, 2, 20] } };

test("it bakes the sample level as the program did, and reads and writes its files", () => {
  const stored = load(fs.readFileSync(path.join(root, "tests/ports/sample.navkiln")));
  assert.equal(stored.summary().hash, "d71529ef895a2505");
  const baked = bakeFile("levels/町.obj", fs.readFileSync(path.join(root, "configs/sample.obj")), { agents: { ogre: { radius: 1 } } });
  assert.deepEqual(baked.agents, ["default", "ogre"]);
  assert.deepEqual(load(baked.toBytes().buffer).summary("ogre"), baked.summary("ogre"));
  assert.equal(new World(baked).findPath([38, 0, 36], [41, 13.4, 15]).status, "ok");
});

test("a config takes presets, dotted keys, tables and infinity", () => {
  const meshes = bake(hall, { preset: "fast", "agent.radius": 1, costs: { mud: Infinity } });
  assert.equal(meshes.summary().area, 118 * 8);
  assert.equal(new World(meshes).findPath([5, 0, 5], [100, 0, 5]).status, "off_mesh");
  assert.throws(() => bake(hall, { "agent.radios": 1 }), { name: "NavkilnError", code: "bad_input", message: /radius/ });
  assert.equal(importMesh(hall).summary().area, 1200);
});

test("a bake reports progress, and is cancelled by false or by an exception", () => {
  const reports = [];
  bake(hall, {}, { onProgress: (done, total) => void reports.push(total - done) });
  assert.ok(reports.length >= 4 && reports.at(-1) === 0);
  assert.throws(() => bake(hall, {}, { onProgress: () => false }), { code: "cancelled" });
  assert.throws(() => bake(hall, {}, { onProgress: () => assert.fail("mine") }), /mine/);
});

test("each query answers in plain objects", () => {
  const world = new World(bake(hall));
  const path = world.findPath([50, 0, 5], { x: 70, y: 0, z: 5 }, { costs: { mud: 3 } });
  assert.deepEqual([path.status, path.length, path.cost], ["ok", 20, 40]);
  assert.deepEqual(path.points.at(-1), { x: 70, y: 0, z: 5 });
  assert.equal(world.findPathToNearest([50, 0, 5], [[9, 0, 5], [55, 0, 5]]).goal, 1);
  assert.equal(world.nearest([5, 0, 50]), null);
  assert.equal(world.nearest([5, 0, 50], { snap: [50, 1] }).position.z, 9.5);
  assert.equal(world.height([5, 1, 5]), 0);
  assert.deepEqual(world.areaAt(world.nearest([70, 0, 5])), { name: "mud", tags: [] });
  assert.equal(world.raycast([5, 0, 5], [5, 0, 20]).wall.distance, 4.5);
  assert.deepEqual(world.move([5, 0, 5], [8, 0, 20]).end.position, { x: 8, y: 0, z: 9.5 });
  assert.equal(world.nearestWall([5, 0, 2]).distance, 1.5);
  assert.deepEqual(world.randomPoints(3000, { seed: 4 }), world.randomPoints(3000, { seed: 4 }));

  const search = world.beginPath([1, 0, 1], [119, 0, 9]);
  while (!search.advance(1));
  assert.deepEqual(search.path().points, world.findPath([1, 0, 1], [119, 0, 9]).points);
});

test("edits reach paths and geometry, but not an instance", () => {
  const world = new World(bake(hall));
  const instance = new World(world);
  world.apply([wall, { add: "hop", link: { from: [18, 0, 5], to: [22, 0, 5] }, tags: ["risky"] }]);
  assert.deepEqual(world.findPath([5, 0, 5], [30, 0, 5]).links, [{ name: "hop", area: "ground", point: 1 }]);
  assert.equal(world.reachable([5, 0, 5], [30, 0, 5], { avoid: ["risky"] }), false);
  assert.deepEqual([world.version, world.edits().length, instance.version], [1, 2, 0]);

  const { positions, indices, walls, polygons, links } = world.geometry();
  assert.equal(Math.max(...indices), positions.length / 3 - 1);
  assert.equal(walls.length, 6 * polygons.flatMap(({ neighbours }) => neighbours.filter((it) => it < 0)).length);
  assert.equal(new Set(polygons.map(({ island }) => island)).size, 2);
  assert.deepEqual(links[0].area, { name: "ground", tags: ["risky"] });
});

test("a crowd arrives, and runs on the same from a save", () => {
  const world = new World(bake(hall));
  const crowd = new Crowd(world);
  const runner = crowd.add([5, 0, 5], { speed: 4 });
  crowd.setDestination(runner, [25, 0, 5]);
  crowd.setDestination(crowd.add([25, 0, 5]), [5, 0, 5]);
  crowd.step(1);
  assert.deepEqual(crowd.path(runner).at(-1), { x: 25, y: 0, z: 5 });
  const copy = new Crowd(world);
  copy.restore(crowd.save());
  assert.deepEqual(crowd.step(30).map(({ agent, kind }) => `${agent} ${kind}`), ["0 arrived", "1 arrived"]);
  copy.step(30);
  assert.deepEqual(copy.agents(), crowd.agents());
  assert.deepEqual([...crowd.positions().slice(3)], Object.values(crowd.agent(1).position));
});

test("slips are named, and leave the module working", () => {
  const meshes = bake(hall);
  const world = new World(meshes);
  assert.throws(() => world.findPath([1, 0], [5, 0, 5]), { code: "bad_input" });
  assert.throws(() => world.findPath([1, 0, 1], [5, 0, 5], { partail: true }), /no option "partail"/);
  assert.throws(() => world.areaAt({ x: 2, y: 0, z: 5 }), /expected a place/);
  assert.throws(() => new Crowd(meshes), /expected a World/);
  assert.throws(() => new Crowd(world).stop(undefined), /no agent's id/);
  assert.throws(() => bake({ ...hall, indices: [0, 1, -2] }), /indices\[2\] is -2/);
  assert.throws(() => load("level.navkiln"), /not its name/);
  assert.throws(() => load(meshes.toBytes().slice(0, 200)), { code: "bad_input" });
  const warnings = [];
  onWarning((message) => warnings.push(message));
  meshes.dispose();
  meshes.dispose();
  assert.throws(() => meshes.summary(), /Meshes has been disposed of/);
  assert.equal(world.findPath([1, 0, 1], [5, 0, 5], { avoid: ["lokced"] }).status, "ok");
  assert.match(warnings.join(), /lokced/);
});

test("the manual's examples print what it says, and pass TypeScript's checks", () => {
  const page = fs.readFileSync(path.join(root, "docs/javascript.md"), "utf8");
  const examples = [...page.matchAll(/```js\n([^]*?)```\n\nIt prints:\n\n```text\n([^]*?)```/g)];
  assert.ok(examples.length > 0);
  const tsc = (file) => spawnSync(path.join(tools, ".bin/tsc"),
    ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", file], { cwd: project, encoding: "utf8" }).stdout;
  for (const [, code, printed] of examples) {
    for (const name of ["example.js", "example.ts"]) fs.writeFileSync(path.join(project, name), code);
    assert.equal(execFileSync(process.execPath, ["example.js"], { cwd: project, encoding: "utf8" }), printed);
    assert.equal(tsc("example.ts"), "");
  }
  fs.writeFileSync(path.join(project, "slip.ts"), 'import { load } from "navkiln"; load("level.navkiln");');
  assert.match(tsc("slip.ts"), /TS2345/);
});
