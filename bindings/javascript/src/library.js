// One instance of the WebAssembly module, and the way that calls cross to it.
import { variable } from "#host";
import { GomokuError } from "./errors.js";

/** @import { ErrorCode } from "./errors.js" */
/** @import { Move } from "./types.js" */

export const MAX_CELLS = 400;
/** The numbers of a GomokuCells: its length, and then each row and column. */
export const CELLS_INTS = 1 + 2 * MAX_CELLS;

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** Milliseconds since 1970, which mean the same in a worker. */
export const now = () => Date.now();

export class Library {
  /** @type {any} */
  #exports;
  /** Called when a search has finished a depth. */
  onProgress = () => {};
  /** Called often during a search on a clock. */
  onTick = () => {};

  /** @param {WebAssembly.Module} module */
  static async load(module) {
    const library = new Library();
    const origin = performance.timeOrigin;
    const gomoku = {
      milliseconds: () => (library.onTick(), origin + performance.now()),
      progress: () => library.onProgress(),
      random_bits: () => BigInt(Math.floor(Math.random() * Number.MAX_SAFE_INTEGER)),
      /** @type {(name: number, length: number, value: number, capacity: number) => number} */
      read_variable: (name, length, value, capacity) => {
        const text = variable(decoder.decode(library.bytes(name, length)));
        return encoder.encodeInto(text, library.bytes(value, capacity)).written;
      },
    };
    library.#exports = (await WebAssembly.instantiate(module, { gomoku })).exports;
    return library;
  }

  /**
   * Calls gomoku_NAME, whose result is not a status.
   * @param {string} name
   * @param {(number | bigint)[]} values
   * @returns {number}
   */
  ask(name, ...values) {
    try {
      return this.#exports[`gomoku_${name}`](...values);
    } catch (error) {
      // A panic cannot be caught inside WebAssembly.
      throw error instanceof WebAssembly.RuntimeError ? new GomokuError("internal", String(error)) : error;
    }
  }

  /**
   * Calls gomoku_NAME, and throws its error. Returns false if it had no move to give.
   * @param {string} name
   * @param {(number | bigint)[]} values
   */
  call(name, ...values) {
    const status = this.ask(name, ...values);
    if (status >= 0) return status === 0;
    const code = /** @type {ErrorCode} */ (this.text(this.ask("status_name", status)));
    throw new GomokuError(code, this.text(this.ask("last_error")));
  }

  /**
   * Gives `use` the address of each block: a number of zero bytes, or a copy of some bytes or a text.
   * @template T
   * @param {(number | string | Uint8Array)[]} blocks
   * @param {(...addresses: number[]) => T} use
   */
  withMemory(blocks, use) {
    /** @type {[address: number, size: number][]} */
    const held = [];
    try {
      for (const block of blocks) {
        const content = typeof block === "string" ? cString(block) : block;
        const size = typeof content === "number" ? content : content.length;
        const address = size < 2 ** 31 ? this.ask("wasm_allocate", size) >>> 0 : 0;
        if (address === 0) throw new GomokuError("out_of_memory", "the system could not provide enough memory");
        held.push([address, size]);
        if (typeof content !== "number") this.bytes(address, size).set(content);
      }
      return use(...held.map(([address]) => address));
    } finally {
      for (const block of held) this.ask("wasm_free", ...block);
    }
  }

  /**
   * Makes a call with one more argument, for `count` numbers.
   * @param {number} count
   * @param {string} name
   * @param {(number | bigint)[]} values
   */
  callForInts(count, name, ...values) {
    return this.withMemory([4 * count], (out) => (this.call(name, ...values, out) ? this.ints(out, count) : []));
  }

  /**
   * Makes a call with one more argument, for a handle or an option.
   * @param {string} name
   * @param {(number | bigint)[]} values
   */
  callForUint64(name, ...values) {
    const [low, high] = this.callForInts(2, name, ...values);
    return (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);
  }

  /**
   * Gomocup's number for a rule, from its name or from that number.
   * @param {unknown} rule
   */
  ruleNumber(rule) {
    return this.withMemory([String(rule)], (name) => this.callForInts(1, "rule_number", name)[0]);
  }

  /**
   * A view, which lasts only until the next call: that may move the memory.
   * @param {number} address
   * @param {number} [length]
   */
  bytes(address, length) {
    return new Uint8Array(/** @type {ArrayBuffer} */ (this.#exports.memory.buffer), address >>> 0, length);
  }

  /**
   * @param {number} address
   * @param {number} count
   */
  ints(address, count) {
    return Array.from(new Int32Array(this.#exports.memory.buffer, address, count));
  }

  /** @param {number} address Of a C string. */
  text(address) {
    const rest = this.bytes(address);
    return decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }
}

/** @param {string} text */
function cString(text) {
  if (text.includes("\0")) throw new GomokuError("bad_argument", "a text cannot hold NUL");
  return encoder.encode(`${text}\0`);
}

/**
 * WebAssembly would take 1.5, "1" and 2 ** 32 + 1 all for 1.
 * @param {number} number
 */
export function int32(number) {
  if (!Number.isInteger(number)) throw new GomokuError("bad_argument", `${String(number)} is not a whole number`);
  return Math.max(-(2 ** 31), Math.min(number, 2 ** 31 - 1));
}

/**
 * Reads the GomokuCells that begins at `start`.
 * @param {number[]} numbers
 * @param {number} start
 * @returns {Move[]}
 */
export function cellsAt(numbers, start) {
  return Array.from({ length: numbers[start] }, (_, i) => [numbers[start + 1 + 2 * i], numbers[start + 2 + 2 * i]]);
}
