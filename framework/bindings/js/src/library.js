// The WebAssembly module, and what every call of it does on its way out.
import instantiate from "./navkiln.js";

const notLoaded = new Proxy({}, {
  get() {
    throw new Error("navkiln is not loaded: `await init()` first");
  },
});

export let wasm = /** @type {import("./navkiln.js").Wasm} */ (notLoaded);

/** @type {Promise<void> | undefined} */
let loading;

/** @type {(message: string) => void} */
let warn = (message) => console.warn(`navkiln: ${message}`);

const decoder = new TextDecoder();

/**
 * Loads the module, once. Await it before anything else.
 * @param {string | URL | BufferSource} [source] navkiln.wasm, its address or its path, if it does not lie beside this script.
 * @returns {Promise<void>}
 */
export function init(source = new URL("navkiln.wasm", import.meta.url)) {
  loading ??= start(source).catch((failure) => {
    loading = undefined;
    throw failure;
  });
  return loading;
}

/** @param {string | URL | BufferSource} source */
async function start(source) {
  const wasmBinary = typeof source === "string" || source instanceof URL ? await bytesAt(String(source)) : source;
  wasm = await instantiate({ wasmBinary });
}

/**
 * @param {string} address
 * @returns {Promise<BufferSource>}
 */
async function bytesAt(address) {
  const isPath = !/^[a-z]{2,}:/i.test(address) && !("location" in globalThis);
  if (isPath || address.startsWith("file:")) {
    const files = "node:fs/promises"; // in a variable, so that bundlers for browsers leave it alone
    return (await import(/* @vite-ignore */ /* webpackIgnore: true */ files)).readFile(isPath ? address : new URL(address));
  }
  const reply = await fetch(address);
  if (!reply.ok) throw new Error(`${address}: cannot fetch navkiln's module: status ${reply.status}`);
  return reply.arrayBuffer();
}

/** @returns {string} Such as "1.1.0". */
export function version() {
  return textAt(wasm._navkiln_version());
}

/**
 * Takes the place of `console.warn`, for calls that have worked but have something to say.
 * @param {(message: string) => void} listener
 */
export function onWarning(listener) {
  warn = listener;
}

/** Its message says where and what, and then how to mend it. */
export class NavkilnError extends Error {
  /**
   * @param {"bad_input" | "plugin_failed" | "out_of_memory" | "failed" | "cancelled"} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.name = "NavkilnError";
    this.code = code;
  }
}

const failures = /** @type {const} */ (["bad_input", "plugin_failed", "out_of_memory", "failed", "cancelled"]);

/**
 * Throws for an error, and passes any warning on.
 * @param {number} status
 */
export function check(status) {
  const message = wasm._navkiln_message();
  if (status < 0) throw new NavkilnError(failures[-1 - status], textAt(message));
  if (wasm.HEAPU8[message] !== 0) warn(textAt(message).trimEnd());
  return status;
}

/** @param {number} address */
export function textAt(address) {
  return address === 0 ? "" : decoder.decode(wasm.HEAPU8.subarray(address, wasm.HEAPU8.indexOf(0, address)));
}

/** @type {FinalizationRegistry<() => void>} */
const collector = new FinalizationRegistry((free) => free());

/** Owns memory in the module. That is freed by `dispose`, or else some time after it is collected. */
export class Handle {
  #address;
  #free;

  /**
   * @param {number} address
   * @param {(address: number) => void} free
   */
  constructor(address, free) {
    this.#address = address;
    this.#free = free.bind(null, address);
    collector.register(this, this.#free, this);
  }

  /** Of the C API's handle. */
  get address() {
    if (this.#address === 0) throw new NavkilnError("bad_input", `this ${this.constructor.name} has been disposed of`);
    return this.#address;
  }

  dispose() {
    if (collector.unregister(this)) this.#free();
    this.#address = 0;
  }
}

/**
 * Another kind of handle would be read as this one.
 * @param {Handle} handle
 * @param {Function} kind
 */
export function addressOf(handle, kind) {
  if (!(handle instanceof kind)) throw new TypeError(`expected a ${kind.name}, but got ${handle?.constructor?.name ?? handle}`);
  return handle.address;
}
