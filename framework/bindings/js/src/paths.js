import { calling } from "./call.js";
import { check, Handle, wasm } from "./library.js";
import * as c from "./structs.js";

const statuses = /** @type {const} */ (["ok", "partial", "unreachable", "off_mesh", "over_budget"]);

/**
 * @typedef {object} Path
 * @property {"ok" | "partial" | "unreachable" | "off_mesh" | "over_budget"} status
 * @property {import("./queries.js").Vec3[]} points From the snapped start to the snapped goal.
 * @property {{name: string, area: string, point: number}[]} links Each leads from that point to the next.
 * @property {number} length
 * @property {number} cost
 * @property {number} expanded The nodes of the search.
 * @property {number} goal Which of several it leads to.
 */

// Each answer is copied out at once, so one serves all queries.
let shared = 0;

/**
 * @param {import("./call.js").Call} call
 * @param {(path: number) => number} find
 * @returns {Path}
 */
export function pathFrom(call, find) {
  shared ||= call.result(c.u32, wasm._navkiln_path_new);
  const status = statuses[check(find(shared))];
  const info = call.result(c.pathInfo, (at) => wasm._navkiln_path_info(shared, at));
  const links = [];
  for (let i = 0; i < info.linkCount; ++i) {
    const at = call.room(12);
    check(wasm._navkiln_path_link(shared, i, at, at + 4, at + 8));
    links.push({ name: c.text.read(at), area: c.text.read(at + 4), point: c.u32.read(at + 8) });
  }
  const { length, cost, expanded, goal } = info;
  return { status, points: c.readArray(c.vec3, info.points, info.pointCount), links, length, cost, expanded, goal };
}

/** A path query that runs in slices, such as one in each frame, on the version at which it began. */
export class PathSearch extends Handle {
  /** @param {number} address */
  constructor(address) {
    super(address, wasm._navkiln_search_free);
  }

  /**
   * @param {number} nodes The most to expand.
   * @returns {boolean} Whether it has finished.
   */
  advance(nodes) {
    if (!(nodes >= 0)) throw new RangeError(`a slice cannot have ${nodes} nodes`);
    const most = BigInt(Math.floor(Math.min(nodes, 2 ** 53)));
    return calling((call) => call.result(c.i32, (at) => wasm._navkiln_search_advance(this.address, most, at))) !== 0;
  }

  /** @returns {Path} Until it has finished, this is partial, and leads to the most promising point. */
  path() {
    return calling((call) => pathFrom(call, (path) => wasm._navkiln_search_path(this.address, path)));
  }
}
