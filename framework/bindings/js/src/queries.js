// What all queries take.
import { requireKnown } from "./call.js";
import * as c from "./structs.js";

/** @typedef {{x: number, y: number, z: number}} Vec3 */
/** @typedef {Vec3 | ArrayLike<number>} Point In the level's frame. A three.js `Vector3` is one. */

/**
 * A point on the surface.
 * @typedef {{position: Vec3, polygon: number, island: number, version: number}} Place
 */

/**
 * Which ground a query or an agent may use.
 * @typedef {object} Filter
 * @property {Record<string, number>} [costs] Of a unit of length, by area type. Infinity bans one.
 * @property {string[]} [avoid] Bans the polygons and links that have any of these tags.
 * @property {string[]} [require] Bans those that lack any of these.
 */

/**
 * Each query takes those that it has a use for.
 * @typedef {object} OwnOptions
 * @property {[across: number, height: number]} [snap] How far a point may move to the surface.
 * @property {string} [planner]
 * @property {number} [budget] The most nodes that a search may expand.
 * @property {boolean} [partial] Failing the goal, a path goes to the closest point that it can reach.
 * @property {boolean} [followGround] A path gets a point wherever the slope changes.
 * @property {boolean} [downward] The nearest point is not above the one that was given.
 * @property {number} [island] The nearest point is on this island.
 * @property {boolean} [reachable] Random points can be reached from their centre.
 * @property {Place} [start] An earlier answer, which stands for the query's own start, and is not snapped.
 */

/** @typedef {Filter & OwnOptions} QueryOptions */

export const filterNames = ["costs", "avoid", "require"];
const names = [...filterNames, "snap", "planner", "budget", "partial", "followGround", "downward", "island", "reachable", "start"];

/**
 * Bit i is whether the ith is true.
 * @param {unknown[]} truths
 */
export function bitsOf(truths) {
  return truths.reduce((/** @type {number} */ bits, truth, i) => bits | (truth ? 1 << i : 0), 0);
}

/**
 * @param {import("./call.js").Call} call
 * @param {Filter} filter
 */
export function putFilter(call, { costs = {}, avoid = [], require = [] }) {
  const all = Object.entries(costs).map(([area, cost]) => ({ area: call.text(area), cost }));
  return {
    costs: call.putAll(c.cost, all),
    costCount: all.length,
    avoid: call.texts(avoid),
    avoidCount: avoid.length,
    require: call.texts(require),
    requireCount: require.length,
  };
}

/**
 * @param {import("./call.js").Call} call
 * @param {Place} place
 */
export function putPlace(call, place) {
  if (place?.position === undefined || place.polygon === undefined) throw new TypeError("expected a place, such as `nearest` gives");
  return call.put(c.place, place);
}

/**
 * @param {import("./call.js").Call} call
 * @param {QueryOptions | undefined} options
 */
export function putOptions(call, options) {
  if (options === undefined) return 0;
  requireKnown(options, names);
  const { snap, planner, budget = Infinity, partial, followGround, downward, island, reachable, start } = options;
  if (!(budget >= 1)) throw new RangeError(`the budget is ${budget}, but must be at least 1`);
  const filter = putFilter(call, options);
  const basic = {
    ...filter,
    flags: bitsOf([partial, followGround, downward, island !== undefined, reachable, snap, true]),
    island,
    snapAcross: snap && Number(snap[0]),
    snapHeight: snap && Number(snap[1]),
    budget: budget < 2 ** 53 ? Math.floor(budget) : 0,
    planner: call.text(planner),
  };
  return call.put(c.fullOptions, { ...filter, basic, start: start && putPlace(call, start) });
}
