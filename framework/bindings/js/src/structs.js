// The structs of navkiln.h, as C lays them out in 32 bits.
import { textAt, wasm } from "./library.js";

/**
 * @template T
 * @typedef {object} Layout
 * @property {number} size
 * @property {number} alignment
 * @property {(address: number) => T} read
 * @property {(address: number, value: any) => void} write
 */

let cached = new DataView(new ArrayBuffer(0));

// The buffer is another once the memory has grown.
function view() {
  if (cached.buffer !== wasm.HEAPU8.buffer) cached = new DataView(wasm.HEAPU8.buffer);
  return cached;
}

/**
 * @template T
 * @param {number} size
 * @param {(address: number) => T} read
 * @param {(address: number, value: any) => void} write
 * @returns {Layout<T>}
 */
function scalar(size, read, write) {
  return { size, alignment: size, read, write };
}

export const f64 = scalar(8, (at) => view().getFloat64(at, true), (at, value) => view().setFloat64(at, value, true));
export const i32 = scalar(4, (at) => view().getInt32(at, true), (at, value) => view().setInt32(at, value, true));
/** Also a size, or an address. */
export const u32 = scalar(4, (at) => view().getUint32(at, true), (at, value) => view().setUint32(at, value, true));
const big = scalar(8, (at) => view().getBigUint64(at, true), (at, value) => view().setBigUint64(at, BigInt(value), true));
export const u64 = scalar(8, (at) => u32.read(at) + 2 ** 32 * u32.read(at + 4), big.write);
const flag = scalar(4, (at) => i32.read(at) !== 0, i32.write);
export const text = scalar(4, (at) => textAt(u32.read(at)), u32.write);

/**
 * What is not given is not written, so write into zeroed memory.
 * @template {Record<string, Layout<any>>} Fields
 * @param {Fields} fields
 * @returns {Layout<{[Name in keyof Fields]: ReturnType<Fields[Name]["read"]>}>}
 */
function struct(fields) {
  let end = 0;
  const members = Object.entries(fields).map(([name, layout]) => {
    const offset = Math.ceil(end / layout.alignment) * layout.alignment;
    end = offset + layout.size;
    return { name, layout, offset };
  });
  const alignment = Math.max(...members.map(({ layout }) => layout.alignment));
  return {
    size: Math.ceil(end / alignment) * alignment,
    alignment,
    read(address) {
      /** @type {any} */
      const value = {};
      for (const { name, layout, offset } of members) value[name] = layout.read(address + offset);
      return value;
    },
    write(address, value) {
      for (const { name, layout, offset } of members) {
        if (value[name] !== undefined) layout.write(address + offset, value[name]);
      }
    },
  };
}

/**
 * @template T
 * @param {Layout<T>} layout
 * @param {number} address
 * @param {number} count
 */
export function readArray(layout, address, count) {
  const items = [];
  for (let i = 0; i < count; ++i) items.push(layout.read(address + i * layout.size));
  return items;
}

/** @type {Layout<{x: number, y: number, z: number}>} Either form of a point can be written. */
export const vec3 = {
  size: 24,
  alignment: 8,
  read(at) {
    const memory = view();
    return { x: memory.getFloat64(at, true), y: memory.getFloat64(at + 8, true), z: memory.getFloat64(at + 16, true) };
  },
  write(at, point) {
    const memory = view();
    memory.setFloat64(at, point.x ?? point[0], true);
    memory.setFloat64(at + 8, point.y ?? point[1], true);
    memory.setFloat64(at + 16, point.z ?? point[2], true);
  },
};

export const cost = struct({ area: u32, cost: f64 });
export const place = struct({ position: vec3, polygon: u32, island: u32, version: u64 });
export const wall = struct({ point: vec3, normal: vec3, distance: f64 });
export const stride = struct({ end: place, wall, hit: flag });
export const area = struct({ name: text, tags: u32, tagCount: u32 });
export const fullOptions = struct({
  basic: struct({
    flags: u32, island: u32, snapAcross: f64, snapHeight: f64, budget: u64, planner: u32, costs: u32, costCount: u32,
  }),
  avoid: u32, avoidCount: u32, require: u32, requireCount: u32, start: u32, goal: u32, snapped: u32,
});
export const pathInfo = struct({
  length: f64, groundLength: f64, cost: f64, expanded: u64, version: u64,
  pointCount: u32, linkCount: u32, goal: u32, points: u32,
});

export const level = struct({
  vertices: u32, vertexCount: u32, indices: u32, triangleCount: u32, areas: u32, areaNames: u32, areaCount: u32,
});
export const bakeOptions = struct({ flags: u32, threads: i32, progress: u32, user: u32, cancel: u32, reuse: u32 });
export const meshesInfo = struct({ agents: u32, agentCount: u32, config: u32, tileSide: f64 });
export const summary = struct({
  polygons: u64, vertices: u64, detailTriangles: u64, links: u64, islands: u64, hash: big, area: f64, low: vec3, high: vec3,
});

export const polygon = struct({
  id: u32, island: u32, area: u32, firstCorner: u32, cornerCount: u32, firstTriangle: u32, triangleCount: u32,
});
export const corner = struct({ vertex: u32, neighbour: i32 });
export const link = struct({ from: vec3, to: vec3, name: text, area: u32, bothWays: flag });
export const line = struct({ from: vec3, to: vec3, kind: i32, area: u32 });
const list = struct({ address: u32, count: u32 });
export const geometry = struct({
  version: u64, vertices: list, corners: list, polygons: list, points: list, triangles: list,
  links: list, lines: list, areas: list, attributes: list,
});

export const agentOptions = struct({
  flags: u32, priority: i32, layers: u32, avoids: u32,
  radius: f64, speed: f64, acceleration: f64, arrivalDistance: f64, stoppingDistance: f64,
  mesh: u32, costs: u32, costCount: u32, avoid: u32, avoidCount: u32, require: u32, requireCount: u32,
});
export const agentState = struct({
  place, velocity: vec3, preferred: vec3, destination: vec3, radius: f64, remaining: f64,
  id: u32, status: i32, hasDestination: flag, paused: flag, stuck: flag,
});
export const event = struct({
  agent: u32, kind: i32, from: vec3, to: vec3, link: text, area: text, tags: u32, tagCount: u32, userId: u64,
});
export const crowdInfo = struct({ rate: f64, time: f64, agentCount: u32 });
