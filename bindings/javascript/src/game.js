// The library's calls on one engine. The program's thread holds the game, and a worker a copy to search.
import { GomokuError } from "./errors.js";
import { CELLS_INTS, MAX_CELLS, cellsAt, int32 } from "./library.js";

/** @import { Library } from "./library.js" */
/** @import { Analysis, Colour, Decision, Finding, Foul, Move, Outcome, Review, Rule, Verdict } from "./types.js" */

/**
 * @typedef {object} Snapshot All that a search needs of a game.
 * @property {[rows: number, cols: number]} size
 * @property {Rule} rule
 * @property {[white: Move[], black: Move[], toMove: Colour]} setup
 * @property {Move[]} moves
 * @property {Record<string, bigint>} options
 */

/** @type {Colour[]} */
const COLOURS = ["white", "black"];
/** @type {Outcome[]} */
const OUTCOMES = ["playing", "white_wins", "black_wins", "draw"];
/** @type {Verdict[]} */
const VERDICTS = ["unknown", "win", "loss", "draw"];
/** @type {(Foul | null)[]} */
const FOULS = [null, "overline", "double_four", "double_three"];
const SEARCH_OPTIONS = ["time_ms", "reserve_ms", "hash_mb", "seed", "node_limit", "level", "book"];
const ANALYSIS_INTS = 10;
const LINE_INTS = 2 + CELLS_INTS;
/** The numbers of a GomokuFinding before its two lines. */
const FINDING_FIGURES = 7;
const DIAGRAM_BYTES = 2048;
const WHOLE_REVIEW = 1000;

/** The library's name for an option: timeMs is time_ms. */
const optionKey = (/** @type {string} */ key) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

export class Game {
  #library;
  handle;

  /**
   * @param {Library} library
   * @param {number} rows
   * @param {number} cols
   */
  constructor(library, rows, cols) {
    this.#library = library;
    this.handle = library.callForUint64("engine_create", int32(rows), int32(cols));
  }

  /**
   * Makes a call that gives nothing back, such as "play".
   * @param {string} name
   * @param {number[]} numbers
   */
  call(name, ...numbers) {
    this.#library.call(`engine_${name}`, this.handle, ...numbers.map(int32));
  }

  /**
   * @param {number} count
   * @param {string} name
   * @param {number[]} numbers
   */
  #ints(count, name, ...numbers) {
    return this.#library.callForInts(count, `engine_${name}`, this.handle, ...numbers);
  }

  /**
   * @param {string} key
   * @param {unknown} given
   */
  setOption(key, given) {
    const value = key === "rule" ? this.#library.ruleNumber(given) : given;
    const isWhole = typeof value === "bigint" || typeof value === "boolean" || Number.isInteger(value);
    const number = isWhole ? BigInt(/** @type {number} */ (value)) : -1n;
    if (number !== BigInt.asUintN(64, number)) throw new GomokuError("bad_argument", `${key} cannot be ${String(value)}`);
    this.#library.withMemory([optionKey(key)], (name) => this.#library.call("engine_set_option", this.handle, name, number));
  }

  /** @param {string} key */
  getOption(key) {
    return this.#library.withMemory([optionKey(key)], (name) => this.#library.callForUint64("engine_get_option", this.handle, name));
  }

  /**
   * @param {Move[]} white
   * @param {Move[]} black
   * @param {Colour} toMove
   */
  setPosition(white, black, toMove) {
    if (!COLOURS.includes(toMove)) throw new GomokuError("bad_argument", `${String(toMove)} is not a colour: write white or black`);
    const stones = [white, black].flatMap((cells, side) => cells.flatMap(([row, col]) => [int32(row), int32(col), side + 1]));
    this.#library.withMemory([new Uint8Array(Int32Array.from(stones).buffer)], (address) => {
      this.#library.call("engine_set_position", this.handle, address, stones.length / 3, COLOURS.indexOf(toMove) + 1);
    });
  }

  outcome() {
    return OUTCOMES[this.#ints(1, "outcome")[0]];
  }

  rule() {
    return /** @type {Rule} */ (this.#library.text(this.#library.ask("rule_name", this.#ints(1, "rule")[0])));
  }

  foul() {
    return FOULS[this.#ints(1, "foul")[0]];
  }

  /**
   * @param {number} row
   * @param {number} col
   */
  foulAt(row, col) {
    return FOULS[this.#ints(1, "foul_at", int32(row), int32(col))[0]];
  }

  toMove() {
    return COLOURS[this.#ints(1, "to_move")[0] - 1];
  }

  /**
   * @param {number} row
   * @param {number} col
   * @returns {Colour | null}
   */
  stone(row, col) {
    return COLOURS[this.#ints(1, "stone", int32(row), int32(col))[0] - 1] ?? null;
  }

  /** @param {"moves" | "winning_line" | "forbidden"} name */
  cells(name) {
    return cellsAt(this.#ints(CELLS_INTS, name), 0);
  }

  /** @returns {(Colour | null)[][]} */
  board() {
    return this.#library.withMemory([8, MAX_CELLS], (size, cells) => {
      this.#library.call("engine_board", this.handle, size, size + 4, cells);
      const [rows, cols] = this.#library.ints(size, 2);
      const row = (/** @type {number} */ index) => this.#library.bytes(cells + index * cols, cols);
      return Array.from({ length: rows }, (_, index) => Array.from(row(index), (code) => COLOURS[code - 1] ?? null));
    });
  }

  /** @returns {[rows: number, cols: number]} */
  size() {
    return this.#library.withMemory([8], (size) => {
      this.#library.call("engine_board", this.handle, size, size + 4, 0);
      return /** @type {[number, number]} */ (this.#library.ints(size, 2));
    });
  }

  markedBoard() {
    const [rows, cols] = this.size();
    return this.#library.withMemory([rows * cols], (cells) => {
      this.#library.call("engine_marked_board", this.handle, cells);
      return Int8Array.from(this.#library.bytes(cells, rows * cols));
    });
  }

  diagram() {
    return this.#library.withMemory([DIAGRAM_BYTES], (text) => {
      this.#library.call("engine_diagram", this.handle, text, DIAGRAM_BYTES);
      return this.#library.text(text);
    });
  }

  /**
   * @param {Uint8Array} file
   * @param {number} rows
   * @param {number} cols
   */
  readGame(file, rows, cols) {
    return this.#library.withMemory([file], (bytes) => this.#ints(1, "read_game", bytes, file.length, int32(rows), int32(cols))[0]);
  }

  /**
   * @param {"write_game" | "get_note"} name
   * @param {string} key
   */
  textBytes(name, key) {
    return this.#library.withMemory([String(key)], (address) => {
      const [length] = this.#ints(1, name, address, 0, 0);
      return this.#library.withMemory([length + 1], (text) => {
        this.#ints(1, name, address, text, length + 1);
        return this.#library.bytes(text, length).slice();
      });
    });
  }

  /**
   * @param {string} key
   * @param {string} text
   */
  setNote(key, text) {
    this.#library.withMemory([String(key), String(text)], (...addresses) => this.#library.call("engine_set_note", this.handle, ...addresses));
  }

  /** @returns {Snapshot} */
  snapshot() {
    const [board, moves] = [this.board(), this.cells("moves")];
    for (const [row, col] of moves) board[row][col] = null;
    /** @type {(colour: Colour) => Move[]} */
    const stones = (colour) => board.flatMap((cells, row) => cells.flatMap((stone, col) => (stone === colour ? [[row, col]] : [])));
    const first = COLOURS[(COLOURS.indexOf(this.toMove()) + moves.length) % 2];
    const options = Object.fromEntries(SEARCH_OPTIONS.map((key) => [key, this.getOption(key)]));
    return { size: this.size(), rule: this.rule(), setup: [stones("white"), stones("black"), first], moves, options };
  }

  /**
   * Takes another's position and options. What its searches have learnt is kept.
   * @param {Snapshot} snapshot
   */
  adopt({ size, rule, setup, moves, options }) {
    const isSameKind = String(size) === String(this.size()) && rule === this.rule();
    this.setOption("rule", rule);
    if (!isSameKind) this.call("restart", ...size);
    this.setPosition(...setup);
    for (const move of moves) this.call("play", ...move);
    for (const [key, value] of Object.entries(options)) this.setOption(key, value);
  }

  /**
   * Searches on this thread.
   * @param {{lines: number, toPlay: boolean, waitedMs?: number}} request
   * @param {(analysis: Analysis) => void} onDepth
   */
  search({ lines, toPlay, waitedMs = 0 }, onDepth = () => {}) {
    const library = this.#library;
    const figures = new Uint8Array(Int32Array.from({ length: ANALYSIS_INTS }, (_, i) => (i ? 0 : 4 * ANALYSIS_INTS)).buffer);
    return library.withMemory([figures, 4 * LINE_INTS * lines, 4], (found, room, count) => {
      const read = () => analysisFrom(library.ints(found, ANALYSIS_INTS), library.ints(room, LINE_INTS * library.ints(count, 1)[0]));
      library.onProgress = () => onDepth(read());
      library.call("wasm_search", this.handle, Number(toPlay), waitedMs, found, room, lines, count);
      return read();
    });
  }

  /**
   * Makes a decision of Swap2 on this thread.
   * @returns {Decision}
   */
  swap2() {
    const numbers = this.#library.callForInts(1 + CELLS_INTS, "engine_swap2", this.handle, 0n);
    return { colour: COLOURS[numbers[0] - 1] ?? null, moves: cellsAt(numbers, 1) };
  }

  /**
   * Reviews the game on this thread, and yields the share that is done after each step.
   * @returns {Generator<number, Review>}
   */
  *review() {
    const library = this.#library;
    const review = library.callForUint64("review_create", this.handle);
    try {
      for (let done = 0; done < WHOLE_REVIEW; ) {
        [done] = library.callForInts(1, "review_step", review, 0n);
        yield done / WHOLE_REVIEW;
      }
      const scores = library.withMemory([4 * (MAX_CELLS + 1)], (room) => library.ints(room, library.callForInts(1, "review_scores", review, room)[0]));
      /** @type {Finding[]} */
      const findings = [];
      for (;;) {
        const numbers = library.callForInts(FINDING_FIGURES + 2 * CELLS_INTS, "review_finding", review, findings.length);
        if (numbers.length === 0) return { scores, findings };
        findings.push(findingFrom(numbers));
      }
    } finally {
      library.call("review_free", review);
    }
  }
}

/**
 * @param {number[]} figures A GomokuAnalysis.
 * @param {number[]} numbers Its lines.
 * @returns {Analysis}
 */
function analysisFrom([, , , score, verdict, depth, millis, , low, high], numbers) {
  const lines = Array.from({ length: numbers.length / LINE_INTS }, (_, index) => {
    const start = index * LINE_INTS;
    const moves = cellsAt(numbers, start + 2);
    return { move: moves[0], moves, score: numbers[start], verdict: VERDICTS[numbers[start + 1]] };
  });
  const nodes = high * 2 ** 32 + (low >>> 0);
  return { move: lines[0].move, line: lines[0].moves, score, verdict: VERDICTS[verdict], lines, depth, nodes, millis };
}

/**
 * @param {number[]} numbers A GomokuFinding.
 * @returns {Finding}
 */
function findingFrom(numbers) {
  const [number, colour, row, col, scoreBefore, scoreAfter, missed] = numbers;
  const [better, allowedWin] = [0, CELLS_INTS].map((start) => cellsAt(numbers, FINDING_FIGURES + start));
  return { number, colour: COLOURS[colour - 1], played: [row, col], scoreBefore, scoreAfter, missedWin: missed !== 0, better, allowedWin };
}
