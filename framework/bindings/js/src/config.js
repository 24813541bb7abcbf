import { check, wasm } from "./library.js";
import * as c from "./structs.js";

/**
 * Keys of the config, as `{"agent.radius": 0.4}` or `{agent: {radius: 0.4}}`. `preset` names one to
 * start from, such as "fast".
 * @typedef {{preset?: string, [key: string]: unknown}} Config
 */

/**
 * @param {unknown} value
 * @returns {string}
 */
function toToml(value) {
  if (typeof value === "number") return String(value).replace("Infinity", "inf").replace("NaN", "nan");
  if (Array.isArray(value)) return `[${value.map(toToml).join(",")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  return `{${Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}=${toToml(member)}`).join(",")}}`;
}

/**
 * @param {object} table
 * @param {string} prefix
 * @returns {string[]}
 */
function assignmentsOf(table, prefix) {
  return Object.entries(table).flatMap(([key, value]) => {
    const name = prefix + (/^[\w.-]+$/.test(key) ? key : JSON.stringify(key));
    if (value === undefined) return [];
    if (value === null) throw new TypeError(`the config's ${name} is null`);
    const isTable = typeof value === "object" && !Array.isArray(value);
    return isTable ? assignmentsOf(value, `${name}.`) : [`${name}=${toToml(value)}`];
  });
}

/**
 * @param {import("./call.js").Call} call
 * @param {Config | undefined} config
 */
export function putConfig(call, config) {
  if (config === undefined) return 0;
  if (typeof config !== "object") throw new TypeError('a config is an object, such as {preset: "fast"}');
  const handle = call.result(c.u32, wasm._navkiln_config_new);
  call.cleanUps.push(() => wasm._navkiln_config_free(handle));
  const { preset, ...keys } = config;
  if (preset !== undefined) check(wasm._navkiln_config_load(handle, call.text(preset)));
  for (const assignment of assignmentsOf(keys, "")) check(wasm._navkiln_config_set(handle, call.text(assignment)));
  return handle;
}
