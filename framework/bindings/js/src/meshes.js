import { calling, requireKnown } from "./call.js";
import { putConfig } from "./config.js";
import { addressOf, Handle, wasm } from "./library.js";
import * as c from "./structs.js";

/** @typedef {import("./call.js").Call} Call */
/** @typedef {import("./config.js").Config} Config */

/**
 * Triangles, as a three.js geometry has them. A floor is counter-clockwise seen from above.
 * @typedef {object} Level
 * @property {ArrayLike<number>} positions X, Y and Z of each vertex.
 * @property {ArrayLike<number>} [indices] Three for each triangle. Without them, each three vertices are one.
 * @property {ArrayLike<number>} [areas] For each triangle, an index into `areaNames`.
 * @property {string[]} [areaNames]
 */

/**
 * @typedef {object} BakeOptions
 * @property {(done: number, total: number) => boolean | void} [onProgress] After each tile. False cancels the bake.
 * @property {boolean} [check] Validates what each stage returns.
 * @property {Meshes} [reuse] An earlier bake, whose unchanged tiles are taken.
 */

/** The content of a .navkiln file: a mesh for each agent. */
export class Meshes extends Handle {
  /** @param {number} address */
  constructor(address) {
    super(address, wasm._navkiln_meshes_free);
  }

  /** @returns {string[]} */
  get agents() {
    const info = calling((call) => call.result(c.meshesInfo, (at) => wasm._navkiln_meshes_info(this.address, at)));
    return c.readArray(c.text, info.agents, info.agentCount);
  }

  /** @param {string} [agent] */
  summary(agent) {
    const all = calling((call) => call.result(c.summary, (at) => wasm._navkiln_summarize(this.address, call.text(agent), at)));
    return { ...all, hash: all.hash.toString(16).padStart(16, "0") };
  }

  /** @returns {Uint8Array} A .navkiln file. */
  toBytes() {
    return calling((call) => call.saved((bytes, size) => wasm._navkiln_save_bytes(this.address, bytes, size)));
  }
}

/** @param {(call: Call, meshes: number) => number} make */
function made(make) {
  return new Meshes(calling((call) => call.result(c.u32, (at) => make(call, at))));
}

/**
 * A typed array would silently wrap or round what does not fit.
 * @template {Uint8Array | Uint32Array} Whole
 * @param {Whole} converted
 * @param {ArrayLike<number>} given
 * @param {string} name
 */
function exactly(converted, given, name) {
  const wrong = converted.findIndex((number, i) => number !== given[i]);
  if (wrong >= 0) throw new RangeError(`${name}[${wrong}] is ${given[wrong]}, which is no index`);
  return converted;
}

/**
 * @param {Call} call
 * @param {Level} level
 */
function putTriangles(call, { positions, indices }) {
  const vertexCount = positions.length / 3;
  if (!Number.isInteger(vertexCount)) throw new RangeError(`${positions.length} positions are not three for each vertex`);
  const corners = indices
    ? exactly(new Uint32Array(indices), indices, "indices")
    : Uint32Array.from({ length: vertexCount }, (_, i) => i);
  const triangleCount = corners.length / 3;
  if (!Number.isInteger(triangleCount)) throw new RangeError(`${corners.length} corners are not three for each triangle`);
  return { vertices: call.bytes(new Float64Array(positions)), vertexCount, indices: call.bytes(corners), triangleCount };
}

/**
 * No exception may pass through the module, so one from `onProgress` cancels the bake and is thrown after it.
 * @param {BakeOptions} options
 * @param {(call: Call, options: number, meshes: number) => number} start
 */
function baked(options, start) {
  requireKnown(options, ["onProgress", "check", "reuse"]);
  const { onProgress, check, reuse } = options;
  return made((call, meshes) => {
    /** @type {unknown[]} */
    const thrown = [];
    const progress = onProgress && wasm.addFunction((_, done, total) => {
      try {
        return onProgress(done, total) === false ? 0 : 1;
      } catch (failure) {
        thrown.push(failure);
        return 0;
      }
    }, "iiii");
    if (progress) call.cleanUps.push(() => wasm.removeFunction(progress));
    const given = { flags: check ? 1 : 0, progress, reuse: reuse && addressOf(reuse, Meshes) };
    const status = start(call, call.put(c.bakeOptions, given), meshes);
    if (thrown.length > 0) throw thrown[0];
    return status;
  });
}

/**
 * Lays a file in the module's own file system until the call ends.
 * @param {Call} call
 * @param {string} name
 * @param {Uint8Array | ArrayBuffer | string} content
 */
function putFile(call, name, content) {
  const file = name.replace(/.*[/\\]/, "");
  wasm.FS.writeFile(file, content instanceof ArrayBuffer ? new Uint8Array(content) : content);
  call.cleanUps.push(() => wasm.FS.unlink(file));
  return file;
}

/**
 * @param {Level} level
 * @param {Config} [config]
 * @param {BakeOptions} [options]
 * @returns {Meshes}
 */
export function bake(level, config, options = {}) {
  const { areas, areaNames = [] } = level;
  return baked(options, (call, given, meshes) => {
    const triangles = putTriangles(call, level);
    if (areas && areas.length !== triangles.triangleCount) {
      throw new RangeError(`there are ${triangles.triangleCount} triangles, but ${areas.length} areas`);
    }
    const all = call.put(c.level, {
      ...triangles,
      areas: areas && call.bytes(exactly(new Uint8Array(areas), areas, "areas")),
      areaNames: call.texts(areaNames),
      areaCount: areaNames.length,
    });
    return wasm._navkiln_bake_level(all, putConfig(call, config), given, meshes);
  });
}

/**
 * @param {string} name Its extension tells the format: .obj, .map, .wkt or .geojson.
 * @param {Uint8Array | ArrayBuffer | string} content
 * @param {Config} [config]
 * @param {BakeOptions} [options]
 * @returns {Meshes}
 */
export function bakeFile(name, content, config, options = {}) {
  return baked(options, (call, given, meshes) =>
    wasm._navkiln_bake_files(call.texts([putFile(call, name, content)]), 1, putConfig(call, config), given, meshes));
}

/**
 * A finished mesh that another tool made. Nothing is eroded.
 * @param {Pick<Level, "positions" | "indices">} mesh
 * @param {Config} [config]
 * @returns {Meshes}
 */
export function importMesh(mesh, config) {
  return made((call, meshes) => {
    const { vertices, vertexCount, indices, triangleCount } = putTriangles(call, mesh);
    return wasm._navkiln_import(vertices, vertexCount, indices, 0, triangleCount, putConfig(call, config), meshes);
  });
}

/**
 * The same from a file, such as Unity's JSON or Detour's tiles.
 * @param {string} name
 * @param {Uint8Array | ArrayBuffer | string} content
 * @param {Config} [config]
 * @returns {Meshes}
 */
export function importFile(name, content, config) {
  return made((call, meshes) => wasm._navkiln_import_file(call.text(putFile(call, name, content)), putConfig(call, config), meshes));
}

/**
 * @param {Uint8Array | ArrayBuffer} bytes A .navkiln file.
 * @returns {Meshes}
 */
export function load(bytes) {
  const file = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
  if (!ArrayBuffer.isView(file)) throw new TypeError("load takes the bytes of a .navkiln file, not its name");
  return made((call, meshes) => wasm._navkiln_load_bytes(call.bytes(file), file.byteLength, meshes));
}
