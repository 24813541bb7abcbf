export { Crowd } from "./crowd.js";
export { init, NavkilnError, onWarning, version } from "./library.js";
export { bake, bakeFile, importFile, importMesh, load, Meshes } from "./meshes.js";
export { PathSearch } from "./paths.js";
export { World } from "./world.js";

/** @typedef {import("./config.js").Config} Config */
/** @typedef {import("./agents.js").AgentOptions} AgentOptions */
/** @typedef {import("./agents.js").AgentState} AgentState */
/** @typedef {import("./agents.js").CrowdEvent} CrowdEvent */
/** @typedef {import("./geometry.js").Geometry} Geometry */
/** @typedef {import("./meshes.js").Level} Level */
/** @typedef {import("./paths.js").Path} Path */
/** @typedef {import("./queries.js").Place} Place */
/** @typedef {import("./queries.js").Point} Point */
/** @typedef {import("./queries.js").QueryOptions} QueryOptions */
/** @typedef {import("./queries.js").Vec3} Vec3 */
/** @typedef {import("./world.js").Edit} Edit */
