import { calling, requireKnown } from "./call.js";
import { putConfig } from "./config.js";
import { areaOf, readGeometry } from "./geometry.js";
import { addressOf, check, Handle, wasm } from "./library.js";
import { Meshes } from "./meshes.js";
import { pathFrom, PathSearch } from "./paths.js";
import { putOptions, putPlace } from "./queries.js";
import * as c from "./structs.js";

/** @typedef {import("./paths.js").Path} Path */
/** @typedef {import("./queries.js").Place} Place */
/** @typedef {import("./queries.js").Point} Point */
/** @typedef {import("./queries.js").QueryOptions} QueryOptions */
/** @typedef {{point: import("./queries.js").Vec3, normal: import("./queries.js").Vec3, distance: number}} Wall */
/** @typedef {{end: Place, wall: Wall | null}} Stride How far a walk got, and the last wall that it met. */

/**
 * With neither an area type nor tags, a solid shape is an obstacle. Adding a name that exists moves it.
 * @typedef {{remove: string} | ({add: string, area?: string, tags?: string[]} & (
 *   {box: {centre: Point, size: Point, yaw?: number}} |
 *   {cylinder: {base: Point, radius: number, height: number}} |
 *   {prism: {outline: number[][], bottom: number, top: number}} |
 *   {link: {from: Point, to: Point, both_ways?: boolean, cost?: number, blockable?: boolean, agents?: string[]}} |
 *   {geometry: {vertices: Point[], triangles: number[][]}}))} Edit
 */

/**
 * For `JSON.stringify`: points and typed arrays become lists.
 * @param {string} key
 * @param {any} value
 */
function asLists(key, value) {
  if (typeof value === "number" && !Number.isFinite(value)) throw new RangeError(`an edit's "${key}" is ${value}`);
  if (ArrayBuffer.isView(value)) return Array.from(/** @type {Float64Array} */ (value));
  return typeof value?.x === "number" ? [value.x, value.y, value.z] : value;
}

/** One agent's mesh, with named edits. A query gives null for a point that is off the mesh. */
export class World extends Handle {
  /**
   * @param {Meshes | World} source A world gives one that starts like it, and is edited apart from it.
   * @param {import("./config.js").Config} [config]
   * @param {string} [agent]
   */
  constructor(source, config, agent) {
    if (source instanceof World && (config ?? agent) !== undefined) throw new TypeError("an instance has its world's config and agent");
    const address = calling((call) => call.result(c.u32, (at) => source instanceof World
      ? wasm._navkiln_world_instance(source.address, at)
      : wasm._navkiln_world_new(addressOf(source, Meshes), putConfig(call, config), call.text(agent), at)));
    super(address, wasm._navkiln_world_free);
  }

  /** Starts at 0, and counts each list of edits. */
  get version() {
    return calling((call) => call.result(c.u64, (at) => wasm._navkiln_world_version(this.address, at)));
  }

  /**
   * Makes one new version of all the edits, in order. If one is refused, nothing changes.
   * @param {Edit | Edit[]} edits
   */
  apply(edits) {
    calling((call) => check(wasm._navkiln_apply(this.address, call.text(JSON.stringify([edits].flat(), asLists)))));
  }

  /** @returns {Edit[]} Those in force. */
  edits() {
    return JSON.parse(calling((call) => call.result(c.text, (at) => wasm._navkiln_edits(this.address, at))));
  }

  /** @returns {import("./geometry.js").Geometry} */
  geometry() {
    return calling((call) => {
      const address = call.result(c.u32, (at) => wasm._navkiln_geometry_new(this.address, at));
      call.cleanUps.push(() => wasm._navkiln_geometry_free(address));
      return readGeometry(address);
    });
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @param {QueryOptions} [options]
   * @returns {Path}
   */
  findPath(from, to, options) {
    return calling((call) => pathFrom(call, (path) =>
      wasm._navkiln_find_path(this.address, call.point(from), call.point(to), putOptions(call, options), path)));
  }

  /**
   * @param {Point} from
   * @param {Point[]} goals
   * @param {QueryOptions} [options]
   * @returns {Path} The cheapest of the paths to them.
   */
  findPathToNearest(from, goals, options) {
    return calling((call) => pathFrom(call, (path) => wasm._navkiln_find_path_to_nearest(
      this.address, call.point(from), call.putAll(c.vec3, goals), goals.length, putOptions(call, options), path)));
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @param {QueryOptions} [options]
   */
  beginPath(from, to, options) {
    return new PathSearch(/** @type {number} */ (this.#between(wasm._navkiln_search_begin, c.u32, from, to, options)));
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @param {QueryOptions} [options]
   */
  reachable(from, to, options) {
    return calling((call) =>
      check(wasm._navkiln_reachable(this.address, call.point(from), call.point(to), putOptions(call, options))) === 0);
  }

  /**
   * @param {Point} point
   * @param {QueryOptions} [options]
   * @returns {Place | null}
   */
  nearest(point, options) {
    return calling((call) => call.answer(c.place, (at) => wasm._navkiln_nearest(this.address, call.point(point), putOptions(call, options), at)));
  }

  /**
   * @param {Point} point
   * @param {QueryOptions} [options]
   * @returns {number | null} Of the nearest surface straight above or below it.
   */
  height(point, options) {
    return calling((call) => call.answer(c.f64, (at) => wasm._navkiln_height(this.address, call.point(point), putOptions(call, options), at)));
  }

  /**
   * Walks straight towards a point, and stops at a wall.
   * @param {Point} from
   * @param {Point} to
   * @param {QueryOptions} [options]
   */
  raycast(from, to, options) {
    return strideOf(this.#between(wasm._navkiln_raycast, c.stride, from, to, options));
  }

  /**
   * The same, but it slides along walls for as long as that brings it closer.
   * @param {Point} from
   * @param {Point} to
   * @param {QueryOptions} [options]
   */
  move(from, to, options) {
    return strideOf(this.#between(wasm._navkiln_move, c.stride, from, to, options));
  }

  /**
   * @param {Point} point
   * @param {number} [radius]
   * @param {QueryOptions} [options]
   * @returns {Wall | null}
   */
  nearestWall(point, radius = Infinity, options = undefined) {
    return calling((call) => call.answer(c.wall, (at) =>
      wasm._navkiln_nearest_wall(this.address, call.point(point), radius, putOptions(call, options), at)));
  }

  /**
   * Uniform over the ground, and the same for the same seed. None if no ground qualifies.
   * @param {number} count
   * @param {{seed?: number, centre?: Point, radius?: number}} [where] Without a seed, each call gives others.
   * @param {QueryOptions} [options]
   * @returns {Place[]}
   */
  randomPoints(count, where = {}, options = undefined) {
    requireKnown(where, ["seed", "centre", "radius"]);
    if (!Number.isInteger(count) || count < 0) throw new RangeError(`there cannot be ${count} points`);
    const { seed = Math.floor(Math.random() * 2 ** 53), centre, radius = Infinity } = where;
    return calling((call) => {
      const places = call.room(count * c.place.size);
      const status = wasm._navkiln_random_points(
        this.address, BigInt(seed), centre ? call.point(centre) : 0, radius, putOptions(call, options), places, count);
      return check(status) === 0 ? c.readArray(c.place, places, count) : [];
    });
  }

  /** @param {Place} place */
  areaAt(place) {
    const area = calling((call) => call.answer(c.area, (at) => wasm._navkiln_area(this.address, putPlace(call, place), at)));
    return area && areaOf(area);
  }

  /**
   * What a pass has written of the ground, such as "cover".
   * @param {string} name
   * @param {Place} place
   */
  attribute(name, place) {
    return calling((call) => call.answer(c.f64, (at) => wasm._navkiln_attribute(this.address, call.text(name), putPlace(call, place), at)));
  }

  /**
   * @template T
   * @param {(...numbers: number[]) => number} query
   * @param {import("./structs.js").Layout<T>} layout
   * @param {Point} from
   * @param {Point} to
   * @param {QueryOptions | undefined} options
   */
  #between(query, layout, from, to, options) {
    return calling((call) => call.answer(layout, (at) => query(this.address, call.point(from), call.point(to), putOptions(call, options), at)));
  }
}

/**
 * @param {ReturnType<typeof c.stride.read> | null} stride
 * @returns {Stride | null}
 */
function strideOf(stride) {
  return stride && { end: stride.end, wall: stride.hit ? stride.wall : null };
}
