// What a crowd is told of an agent, and what it tells.
import { requireKnown } from "./call.js";
import { bitsOf, filterNames, putFilter } from "./queries.js";
import * as c from "./structs.js";

/** @typedef {import("./queries.js").Vec3} Vec3 */

/**
 * What is unset comes from the config's [crowd].
 * @typedef {object} OwnOptions
 * @property {string} [mesh] The agent of one of the crowd's worlds.
 * @property {number} [radius]
 * @property {number} [speed]
 * @property {number} [acceleration]
 * @property {number} [arrivalDistance]
 * @property {"stay" | "leave"} [onArrival]
 * @property {number} [stoppingDistance]
 * @property {number} [priority] The lower gives way.
 * @property {number} [layers] The bits of those that it is in.
 * @property {number} [avoids] It walks through agents that are in none of these.
 * @property {boolean} [manualLinks] It waits at the start of a link until that is completed.
 * @property {boolean} [partial] With no path, it goes to the closest point that it can reach.
 */

/** @typedef {import("./queries.js").Filter & OwnOptions} AgentOptions */

/**
 * @typedef {object} AgentState
 * @property {number} id
 * @property {"idle" | "planning" | "walking" | "on_link" | "arrived" | "no_path" | "off_mesh" | "left"} status
 * @property {Vec3} position
 * @property {Vec3} velocity
 * @property {Vec3 | null} destination
 * @property {number} radius
 * @property {number} remaining Along its path, seen from above. Infinity if it has none.
 * @property {boolean} paused
 * @property {boolean} stuck
 */

/**
 * @typedef {object} CrowdEvent
 * @property {number} agent
 * @property {"arrived" | "stuck" | "no_path" | "link_ahead" | "link_entered" | "link_left"} kind
 * @property {{name: string, area: string, tags: string[], from: Vec3, to: Vec3} | null} link
 */

const statuses = /** @type {const} */ (["idle", "planning", "walking", "on_link", "arrived", "no_path", "off_mesh", "left"]);
const kinds = /** @type {const} */ (["arrived", "stuck", "no_path", "link_ahead", "link_entered", "link_left"]);
const names = [
  ...filterNames, "mesh", "radius", "speed", "acceleration", "arrivalDistance", "onArrival", "stoppingDistance",
  "priority", "layers", "avoids", "manualLinks", "partial",
];

/**
 * @param {import("./call.js").Call} call
 * @param {AgentOptions} options
 */
export function putAgentOptions(call, options) {
  requireKnown(options, names);
  const { mesh, radius, arrivalDistance, onArrival, layers = 1, avoids = -1, manualLinks, partial } = options;
  if (![undefined, "stay", "leave"].includes(onArrival)) throw new TypeError(`onArrival is "stay" or "leave", not "${onArrival}"`);
  // The C API would take a 0 for the default.
  if (options.speed === 0 || options.acceleration === 0) throw new RangeError("an agent's speed or acceleration is 0: pause it instead");
  const flags = bitsOf([
    radius !== undefined, arrivalDistance !== undefined, true, onArrival === "stay", onArrival === "leave", manualLinks, partial,
  ]);
  return call.put(c.agentOptions, { ...options, ...putFilter(call, options), flags, layers, avoids, mesh: call.text(mesh) });
}

/**
 * @param {ReturnType<typeof c.agentState.read>} state
 * @returns {AgentState}
 */
export function stateOf({ id, status, place, velocity, hasDestination, destination, radius, remaining, paused, stuck }) {
  return {
    id, status: statuses[status], position: place.position, velocity,
    destination: hasDestination ? destination : null, radius, remaining, paused, stuck,
  };
}

/**
 * @param {ReturnType<typeof c.event.read>} event
 * @returns {CrowdEvent}
 */
export function eventOf({ agent, kind, link, area, tags, tagCount, from, to }) {
  const isOfLink = kinds[kind].startsWith("link");
  return { agent, kind: kinds[kind], link: isOfLink ? { name: link, area, tags: c.readArray(c.text, tags, tagCount), from, to } : null };
}
