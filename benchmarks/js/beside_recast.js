// The npm package beside recast-navigation, both in this Node process. `./dev bench --wasm` runs it.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import zlib from "node:zlib";
import * as recast from "recast-navigation";
import { generateSoloNavMesh } from "recast-navigation/generators";

/** @typedef {{positions: Float32Array, indices: Uint32Array}} Triangles */
/** @typedef {import("navkiln").Vec3} Vec3 */

const { values: options } = parseArgs({ options: { package: { type: "string", default: "" }, data: { type: "string", default: "" } } });
/** @type {typeof import("navkiln")} */
const navkiln = await import(pathToFileURL(path.join(options.package, "src/index.js")).href);
await Promise.all([navkiln.init(), recast.init()]);
navkiln.onWarning(() => {});

// navkiln's default agent and cells, in Recast's units.
const recastConfig = {
  cs: 0.25, ch: 0.1, walkableSlopeAngle: 45, walkableHeight: 20, walkableClimb: 4, walkableRadius: 2, maxEdgeLen: 48,
};
const agentCount = 100;

/**
 * @param {string} file
 * @param {number} scale
 * @returns {Triangles}
 */
function readObj(file, scale) {
  const positions = [];
  const indices = [];
  for (const line of fs.readFileSync(file, "utf8").split("\n")) {
    const [keyword, ...words] = line.trim().split(/\s+/);
    if (keyword === "v") positions.push(...words.slice(0, 3).map((word) => scale * Number(word)));
    if (keyword !== "f") continue;
    const corners = words.map((word) => parseInt(word)).map((index) => (index < 0 ? positions.length / 3 + index : index - 1));
    for (let i = 2; i < corners.length; ++i) indices.push(corners[0], corners[i - 1], corners[i]);
  }
  return { positions: new Float32Array(positions), indices: new Uint32Array(indices) };
}

/**
 * The best of five for each, taken in turns. Each gives the milliseconds that count.
 * @param {(() => number)[]} sides
 */
function bestOf(...sides) {
  const best = sides.map(() => Infinity);
  for (let run = 0; run < 5; ++run) sides.forEach((side, i) => (best[i] = Math.min(best[i], side())));
  return best;
}

/** @param {() => void} work */
function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** @param {Triangles} level */
function bakeWithRecast({ positions, indices }) {
  const { navMesh } = generateSoloNavMesh(positions, indices, recastConfig);
  if (!navMesh) throw new Error("Recast could not bake the level");
  return navMesh;
}

/** @param {Vec3[]} points */
function lengthOf(points) {
  return points.slice(1).reduce((sum, { x, z }, i) => sum + Math.hypot(x - points[i].x, z - points[i].z), 0);
}

/**
 * Up to 500 pairs of points that both sides join.
 * @param {import("navkiln").World} world
 * @param {(from: Vec3, to: Vec3) => Vec3[]} theirPath
 */
function tripsOn(world, theirPath) {
  const places = world.randomPoints(20_000, { seed: 1 });
  const trips = [];
  for (let i = 0; i < places.length && trips.length < 500; i += 2) {
    const [from, to] = [places[i].position, places[i + 1].position];
    if (places[i].island !== places[i + 1].island) continue;
    const points = theirPath(from, to);
    const isAt = (/** @type {Vec3 | undefined} */ a, /** @type {Vec3} */ b) => a && Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z) < 0.5;
    if (isAt(points[0], from) && isAt(points.at(-1), to)) trips.push({ from, to });
  }
  return trips;
}

/**
 * Ten seconds of steps, each followed by reading all positions.
 * @param {import("navkiln").World} world
 * @param {import("recast-navigation").NavMesh} navMesh
 * @param {{from: Vec3, to: Vec3}[]} trips
 */
function crowdTimes(world, navMesh, trips) {
  const steps = (/** @type {() => void} */ step) => timed(() => Array.from({ length: 300 }, step)) / 300;
  const ours = () => {
    const crowd = new navkiln.Crowd(world);
    for (const { from, to } of trips) crowd.setDestination(crowd.add(from, { speed: 1.4 }), to);
    const time = steps(() => void (crowd.step(1 / 30), crowd.positions()));
    crowd.dispose();
    return time;
  };
  const theirs = () => {
    const crowd = new recast.Crowd(navMesh, { maxAgents: trips.length, maxAgentRadius: 0.5 });
    const agents = trips.map(({ from }) => crowd.addAgent(from, { radius: 0.5, height: 2, maxSpeed: 1.4 }));
    agents.forEach((agent, i) => agent.requestMoveTarget(trips[i].to));
    const time = steps(() => void (crowd.update(1 / 30), agents.map((agent) => agent.position())));
    crowd.destroy();
    return time;
  };
  return bestOf(ours, theirs);
}

/**
 * @param {string} name
 * @param {Triangles} level
 */
function measure(name, level) {
  const [bake, fast, theirBake] = bestOf(
    () => timed(() => navkiln.bake(level).dispose()),
    () => timed(() => navkiln.bake(level, { preset: "fast" }).dispose()),
    () => timed(() => bakeWithRecast(level).destroy()),
  );
  const world = new navkiln.World(navkiln.bake(level));
  const navMesh = bakeWithRecast(level);
  const query = new recast.NavMeshQuery(navMesh);
  const ourPath = (/** @type {Vec3} */ from, /** @type {Vec3} */ to) => world.findPath(from, to).points;
  const theirPath = (/** @type {Vec3} */ from, /** @type {Vec3} */ to) => query.computePath(from, to).path;
  const trips = tripsOn(world, theirPath);
  const sides = [ourPath, theirPath];
  const [paths, theirPaths] = bestOf(...sides.map((find) => () => timed(() => trips.forEach(({ from, to }) => find(from, to)))));
  const [length, theirLength] = sides.map((find) => trips.reduce((sum, { from, to }) => sum + lengthOf(find(from, to)), 0));
  const [step, theirStep] = crowdTimes(world, navMesh, trips.slice(0, agentCount));
  const cells = [
    bake.toFixed(0), (theirBake / bake).toFixed(2), (theirBake / fast).toFixed(2),
    ((1000 * paths) / trips.length).toFixed(1), (theirPaths / paths).toFixed(2), (length / theirLength).toFixed(2),
    (1000 * step).toFixed(0), (theirStep / step).toFixed(2),
  ];
  console.log(`| ${name} | ${cells.join(" | ")} |`);
}

console.log(`| Level | Bake ms | Speed-up | With \`fast\` | Path µs | Speed-up | Length ratio | Step of ${agentCount} agents µs | Speed-up |`);
console.log("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
measure("sample", readObj(new URL("../../configs/sample.obj", import.meta.url).pathname, 1));
for (const name of ["dungeon", "nav_test", "cube2_auster", "cube2_cyanide", "cube2_pandora"]) {
  const file = path.join(options.data, "levels", `${name}.obj`);
  if (fs.existsSync(file)) measure(name, readObj(file, name.startsWith("cube2") ? 0.05 : 1));
}

console.log("\n| Module | kB | With gzip |\n|---|--:|--:|");
for (const file of [
  path.join(options.package, "src/navkiln.wasm"),
  new URL("node_modules/@recast-navigation/wasm/dist/recast-navigation.wasm.wasm", import.meta.url).pathname,
]) {
  const bytes = fs.readFileSync(file);
  console.log(`| ${path.basename(file)} | ${(bytes.length / 1000).toFixed(0)} | ${(zlib.gzipSync(bytes).length / 1000).toFixed(0)} |`);
}
