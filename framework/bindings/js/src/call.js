// Memory in the module for the arguments and results of one call.
import { check, NavkilnError, wasm } from "./library.js";
import * as c from "./structs.js";

const encoder = new TextEncoder();
const scratchSize = 1 << 16;
let scratchEnd = 0;
let scratchTop = 0;

/** @param {number} size */
function allocate(size) {
  const address = size < 2 ** 31 ? wasm._malloc(size) : 0;
  if (address === 0) throw new NavkilnError("out_of_memory", "navkiln ran out of WebAssembly's 2 GB of memory");
  return address;
}

export class Call {
  /** @type {(() => void)[]} */
  cleanUps = [];

  /**
   * Of zeros.
   * @param {number} size
   */
  room(size) {
    let address = scratchTop;
    if (scratchTop + size < scratchEnd) {
      scratchTop += Math.ceil(size / 8) * 8;
    } else {
      address = allocate(size);
      this.cleanUps.push(() => wasm._free(address));
    }
    wasm.HEAPU8.fill(0, address, address + size);
    return address;
  }

  /**
   * @param {import("./structs.js").Layout<any>} layout
   * @param {unknown} value
   */
  put(layout, value) {
    const address = this.room(layout.size);
    layout.write(address, value);
    return address;
  }

  /**
   * @param {import("./structs.js").Layout<any>} layout
   * @param {unknown[]} values
   */
  putAll(layout, values) {
    const address = this.room(layout.size * values.length);
    values.forEach((value, i) => layout.write(address + i * layout.size, value));
    return address;
  }

  /** @param {import("./queries.js").Point} point */
  point(point) {
    return this.put(c.vec3, point);
  }

  /** @param {ArrayBufferView} array */
  bytes(array) {
    const address = this.room(array.byteLength + 1);
    wasm.HEAPU8.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), address);
    return address;
  }

  /** @param {string | undefined} text */
  text(text) {
    if (text === undefined) return 0;
    if (text.includes("\0")) throw new TypeError("a text holds a NUL character");
    return this.bytes(encoder.encode(text));
  }

  /** @param {string[]} texts */
  texts(texts) {
    return this.putAll(c.u32, texts.map((text) => this.text(text)));
  }

  /**
   * Calls a function whose last argument is where it puts its answer.
   * @template T
   * @param {import("./structs.js").Layout<T>} layout
   * @param {(answer: number) => number} ask
   * @returns {T | null} Null for a query that has none.
   */
  answer(layout, ask) {
    const address = this.room(layout.size);
    return check(ask(address)) === 0 ? layout.read(address) : null;
  }

  /**
   * The same, for one that answers or fails.
   * @template T
   * @param {import("./structs.js").Layout<T>} layout
   * @param {(answer: number) => number} ask
   */
  result(layout, ask) {
    return /** @type {T} */ (this.answer(layout, ask));
  }

  /**
   * The same, for one that lends an array.
   * @param {(address: number, count: number) => number} ask
   */
  array(ask) {
    const both = this.room(8);
    check(ask(both, both + 4));
    return { address: c.u32.read(both), count: c.u32.read(both + 4) };
  }

  /**
   * The same, for one that saves bytes.
   * @param {(bytes: number, size: number) => number} ask
   */
  saved(ask) {
    const { address, count } = this.array(ask);
    this.cleanUps.push(() => wasm._navkiln_bytes_free(address));
    return wasm.HEAPU8.slice(address, address + count);
  }
}

/**
 * What it puts in memory lasts until it returns. Calls may nest.
 * @template T
 * @param {(call: Call) => T} work
 */
export function calling(work) {
  if (scratchEnd === 0) {
    scratchTop = allocate(scratchSize);
    scratchEnd = scratchTop + scratchSize;
  }
  const top = scratchTop;
  const call = new Call();
  try {
    return work(call);
  } finally {
    scratchTop = top;
    for (const cleanUp of call.cleanUps) cleanUp();
  }
}

/**
 * A slip in an option's name would otherwise go unnoticed.
 * @param {object} options
 * @param {string[]} known
 */
export function requireKnown(options, known) {
  for (const name in options) {
    if (!known.includes(name)) throw new TypeError(`there is no option "${name}"; there are ${known.join(", ")}`);
  }
}
