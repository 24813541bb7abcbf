import { eventOf, putAgentOptions, stateOf } from "./agents.js";
import { calling } from "./call.js";
import { putConfig } from "./config.js";
import { addressOf, check, Handle, wasm } from "./library.js";
import * as c from "./structs.js";
import { World } from "./world.js";

/** @typedef {import("./agents.js").AgentOptions} AgentOptions */
/** @typedef {import("./queries.js").Point} Point */

/**
 * WebAssembly would take `undefined` for agent 0.
 * @param {number} agent
 */
function id(agent) {
  if (agent >>> 0 !== agent) throw new TypeError(`${agent} is no agent's id`);
  return agent;
}

/** Agents that walk on a world, and follow its edits. Their ids count from 0. */
export class Crowd extends Handle {
  /**
   * @param {World} world
   * @param {import("./config.js").Config} [config] Without one, it has the world's.
   */
  constructor(world, config) {
    super(
      calling((call) => call.result(c.u32, (at) => wasm._navkiln_crowd_new(addressOf(world, World), putConfig(call, config), at))),
      wasm._navkiln_crowd_free,
    );
  }

  get size() {
    return this.#info().agentCount;
  }

  /** Of all the steps so far. */
  get time() {
    return this.#info().time;
  }

  /** @param {World} world The same level, for agents of another size. */
  addWorld(world) {
    check(wasm._navkiln_crowd_add_world(this.address, addressOf(world, World)));
  }

  /**
   * @param {Point} position
   * @param {AgentOptions} [options]
   * @returns {number} Its id.
   */
  add(position, options = {}) {
    return calling((call) => call.result(c.u32, (at) =>
      wasm._navkiln_crowd_add(this.address, call.point(position), putAgentOptions(call, options), at)));
  }

  /** @param {number} agent */
  remove(agent) {
    check(wasm._navkiln_crowd_remove(this.address, id(agent)));
  }

  /** @param {number} agent */
  has(agent) {
    return check(wasm._navkiln_crowd_has(this.address, id(agent))) === 0;
  }

  /**
   * @param {number} agent
   * @param {Point} destination
   */
  setDestination(agent, destination) {
    this.#order(wasm._navkiln_crowd_set_destination, agent, destination);
  }

  /**
   * @param {number} agent
   * @param {Point} velocity
   */
  setVelocity(agent, velocity) {
    this.#order(wasm._navkiln_crowd_set_velocity, agent, velocity);
  }

  /** @param {number} agent */
  stop(agent) {
    check(wasm._navkiln_crowd_stop(this.address, id(agent)));
  }

  /**
   * @param {number} agent
   * @param {boolean} paused
   */
  setPaused(agent, paused) {
    check(wasm._navkiln_crowd_set_paused(this.address, id(agent), paused ? 1 : 0));
  }

  /**
   * @param {number} agent
   * @param {AgentOptions} options They take the place of all its options.
   */
  setOptions(agent, options) {
    calling((call) => check(wasm._navkiln_crowd_set_options(this.address, id(agent), putAgentOptions(call, options))));
  }

  /**
   * Puts it anywhere. It keeps its orders.
   * @param {number} agent
   * @param {Point} position
   */
  warp(agent, position) {
    this.#order(wasm._navkiln_crowd_warp, agent, position);
  }

  /**
   * For a game's physics: moves it along the surface, as near as the walls allow.
   * @param {number} agent
   * @param {Point} position
   */
  correctPosition(agent, position) {
    this.#order(wasm._navkiln_crowd_correct_position, agent, position);
  }

  /** @param {number} agent */
  completeLink(agent) {
    check(wasm._navkiln_crowd_complete_link(this.address, id(agent)));
  }

  /**
   * @param {number} [seconds] Up to 60. Unset, it is one step of the config's `crowd.rate`.
   * @returns {import("./agents.js").CrowdEvent[]}
   */
  step(seconds = 1 / this.#info().rate) {
    return this.#list(c.event, (at, count) => wasm._navkiln_crowd_step(this.address, seconds, at, count)).map(eventOf);
  }

  /** @param {number} agent */
  agent(agent) {
    return stateOf(calling((call) => call.result(c.agentState, (at) => wasm._navkiln_crowd_agent(this.address, id(agent), at))));
  }

  /** In the order of their ids. */
  agents() {
    return this.#list(c.agentState, (at, count) => wasm._navkiln_crowd_agents(this.address, at, count)).map(stateOf);
  }

  /** X, Y and Z of each, in the same order. For many agents it is quicker than `agents`. */
  positions() {
    const { address, count } = calling((call) => call.array((at, size) => wasm._navkiln_crowd_agents(this.address, at, size)));
    const stride = c.agentState.size / 8;
    const states = new Float64Array(wasm.HEAPU8.buffer, address, count * stride);
    const positions = new Float64Array(3 * count);
    for (let i = 0; i < positions.length; ++i) positions[i] = states[Math.floor(i / 3) * stride + (i % 3)];
    return positions;
  }

  /**
   * From where it stands to the end of its path.
   * @param {number} agent
   */
  path(agent) {
    return this.#list(c.vec3, (at, count) => wasm._navkiln_crowd_path(this.address, id(agent), at, count));
  }

  /** @returns {Uint8Array} The agents and the time, but not the config or the worlds. */
  save() {
    return calling((call) => call.saved((bytes, size) => wasm._navkiln_crowd_save(this.address, bytes, size)));
  }

  /** @param {Uint8Array} saved */
  restore(saved) {
    calling((call) => check(wasm._navkiln_crowd_restore(this.address, call.bytes(saved), saved.byteLength)));
  }

  #info() {
    return calling((call) => call.result(c.crowdInfo, (at) => wasm._navkiln_crowd_info(this.address, at)));
  }

  /**
   * @param {(...numbers: number[]) => number} give
   * @param {number} agent
   * @param {Point} point
   */
  #order(give, agent, point) {
    calling((call) => check(give(this.address, id(agent), call.point(point))));
  }

  /**
   * @template T
   * @param {import("./structs.js").Layout<T>} layout
   * @param {(address: number, count: number) => number} ask
   */
  #list(layout, ask) {
    const { address, count } = calling((call) => call.array(ask));
    return c.readArray(layout, address, count);
  }
}
