// The server's routes, and the shapes of their replies.

/** @typedef {[number, number, number]} Point In the level's own frame. */
/** @typedef {boolean | number | string | string[] | number[][]} Value */

/**
 * @typedef {object} Control
 * @property {string} key
 * @property {string} name
 * @property {"flag" | "integer" | "number" | "text" | "texts" | "points" | "file"} type
 * @property {Value} value
 * @property {number | null} min
 * @property {number | null} max
 * @property {string[]} choices
 * @property {string} unit
 * @property {string} help
 */
/** @typedef {{name: string, summary: string, controls: Control[]}} Table */
/** @typedef {Table & {plugins: Table[]}} Section A stage's only control is `use`. */

/**
 * @typedef {object} State
 * @property {string} file
 * @property {string} map
 * @property {"level" | "map" | "mesh"} kind
 * @property {"y" | "z"} up
 * @property {Point} origin What all that is drawn counts from, with Y up.
 * @property {Point} low
 * @property {Point} high
 * @property {number} cell
 * @property {{height: number, climb: number}} agent
 * @property {{polygons: number, islands: number, area: number, area_names: string[]} | null} mesh
 * @property {number} bake_ms
 * @property {string} failure
 * @property {string[]} warnings
 * @property {Record<string, Value>} changes From the config of the command line.
 * @property {Section[]} sections
 */

/**
 * @typedef {object} Path
 * @property {string} status
 * @property {number} length
 * @property {number} ground_length
 * @property {number} cost
 * @property {number} expanded
 * @property {Point[]} points
 * @property {Point[]} [trace]
 */

/** @typedef {Awaited<ReturnType<typeof getLevel>>} LevelData */
/** @typedef {Awaited<ReturnType<typeof getMesh>>} MeshData */
/** @typedef {Awaited<ReturnType<typeof getSketch>>} SketchData */
/** @typedef {{names: string[], whole: boolean, cells: number}} Steps */

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 */
async function send(method, path, body) {
  const headers = { "Content-Type": "application/json" };
  const options = { method, headers, body: JSON.stringify(body), keepalive: method === "DELETE" };
  const reply = await fetch(path, options).catch(() => {
    throw new Error("navkiln does not answer\nstart `navkiln view` again");
  });
  if (!reply.ok) throw new Error((await reply.json()).error);
  return reply;
}

/**
 * Reads arrays of 32-bit numbers in order. Each follows its length.
 * @param {Response} reply
 */
async function unpack(reply) {
  const bytes = await reply.arrayBuffer();
  let at = 0;
  const integers = () => {
    const array = new Uint32Array(bytes, at + 4, new Uint32Array(bytes, at, 1)[0]);
    at += 4 + array.byteLength;
    return array;
  };
  const floats = () => {
    const { byteOffset, length } = integers();
    return new Float32Array(bytes, byteOffset, length);
  };
  return { integers, floats };
}

/** @returns {Promise<State>} */
export const getState = async () => (await send("GET", "viewer/state")).json();

/** @type {(changes: Record<string, Value>) => Promise<State>} */
export const bake = async (changes) => (await send("POST", "viewer/bake", changes)).json();

/** @type {(focus: Point) => Promise<Steps>} */
export const sketchSteps = async (focus) => (await send("POST", "viewer/steps", focus)).json();

export async function getLevel() {
  const { integers, floats } = await unpack(await send("GET", "viewer/level"));
  return { points: floats(), corners: integers() };
}

/** @param {object[]} edits */
export async function getMesh(edits) {
  const { integers, floats } = await unpack(await send("POST", "viewer/mesh", edits));
  return {
    triangles: floats(),
    polygonOfTriangle: integers(),
    islands: integers(),
    areas: integers(),
    walls: floats(),
    portals: floats(),
    links: floats(),
  };
}

/** @param {number} step */
export async function getSketch(step) {
  const { integers, floats } = await unpack(await send("GET", `viewer/steps/${step}`));
  return {
    corners: floats(),
    sizes: integers(),
    roles: integers(),
    groups: integers(),
    areas: integers(),
    measures: floats(),
    walls: floats(),
    portals: floats(),
  };
}

/** This page's own copy of the map, so that its obstacles are in no other page's way. */
export class Instance {
  #map;
  #own = "";
  /** @type {Map<string, string>} The edits in force, as JSON, by name. */
  #sent = new Map();

  /** @param {string} map */
  constructor(map) {
    this.#map = `v1/maps/${encodeURIComponent(map)}`;
    addEventListener("pagehide", () => {
      if (this.#own) send("DELETE", this.#own).catch(() => {});
      this.#own = "";
      this.#sent.clear();
    });
  }

  /** @param {{add: string}[]} edits All that are to be in force. */
  async match(edits) {
    const wanted = new Map(edits.map((edit) => [edit.add, JSON.stringify(edit)]));
    const changes = [
      ...[...this.#sent.keys()].filter((name) => !wanted.has(name)).map((remove) => ({ remove })),
      ...edits.filter(({ add }) => this.#sent.get(add) !== wanted.get(add)),
    ];
    if (changes.length === 0) return;
    if (!this.#own) {
      const own = `${this.#map}/instances/page-${Math.random().toString(36).slice(2)}`;
      await send("PUT", own);
      this.#own = own;
    }
    await send("POST", `${this.#own}/edits`, changes);
    this.#sent = wanted;
  }

  /**
   * @param {{from: Point, to: Point, planner?: string, trace: boolean}} query
   * @returns {Promise<Path>}
   */
  async findPath(query) {
    const body = { ...query, follow_ground: true };
    return (await send("POST", `${this.#own || this.#map}/path`, body)).json();
  }
}
