// Any number of independent games.
import { later } from "#host";
import { GomokuError } from "./errors.js";
import { Game } from "./game.js";
import { library } from "./instance.js";
import { MAX_CELLS, int32, now } from "./library.js";
import { startDecision } from "./swap2.js";
import { Watch } from "./watch.js";
import { forget, startJob } from "./workers.js";

/** @import { Analysis, Colour, Decision, Foul, Move, Options, Outcome, Review, Rule } from "./types.js" */

/** @typedef {"white" | "black" | "title" | "comment" | "ruling"} NoteKey */

/** The largest game file that is read. */
export const MAX_FILE_BYTES = library.ask("wasm_max_file_bytes");

/** Pondering ends after this many moves' time, since the opponent may have left. */
const LONGEST_PONDER = 20;
/** The next search waits for a slice of pondering to end. */
const PONDER_SLICE_MS = 20;
const DAY_MS = 86_400_000;

let lastKey = 0;

/** @param {{game: Game, key: number}} held */
function free({ game, key }) {
  forget(key);
  game.call("free");
}

/**
 * A bare number has no fields, and would pass for a request with none.
 * @template T
 * @param {T} request
 */
function named(request) {
  if (typeof request !== "object") throw new GomokuError("bad_argument", "a request is an object, such as { lines: 3 }");
  return request;
}

const dropped = new FinalizationRegistry(free);

/**
 * A game on a board with sides from 5 to 20. Searches run in a worker; all else is at once.
 *
 * Until `playBest`, `swap2` or `search` has settled, a call that would change the engine is refused as busy.
 * One that changes it during `startSearch` ends that search.
 */
export class Engine {
  /** The key names this game's table in the workers. */
  #held;
  /** @type {{stop(): unknown} | undefined} */
  #watch;
  #isBusy = false;
  #isClosed = false;

  /**
   * @param {number} rows
   * @param {number} cols
   * @param {Options} [options]
   */
  constructor(rows, cols, options = {}) {
    this.#held = { game: new Game(library, rows, cols), key: ++lastKey };
    dropped.register(this, this.#held, this);
    for (const [key, value] of Object.entries(options)) {
      if (value !== undefined) this.#game.setOption(key, value);
    }
  }

  get #game() {
    return this.#held.game;
  }

  /** Frees the engine, after stopping its search. Closing it again does nothing. */
  close() {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.stop();
    dropped.unregister(this);
    free(this.#held);
  }

  /**
   * @param {keyof Options} key
   * @param {number | bigint | boolean | Rule} value
   */
  setOption(key, value) {
    this.#change(() => this.#game.setOption(key, value));
  }

  /**
   * A seed too large for a number is a bigint.
   * @param {keyof Options} key
   */
  getOption(key) {
    const value = this.#game.getOption(key);
    return value > Number.MAX_SAFE_INTEGER ? value : Number(value);
  }

  /**
   * Begins a new game on an empty board, with the same options.
   * @param {number} rows
   * @param {number} cols
   */
  restart(rows, cols) {
    this.#change(() => this.#game.call("restart", rows, cols));
    forget(this.#held.key);
  }

  /**
   * Replaces the position. These stones cannot be undone.
   * @param {Move[]} white
   * @param {Move[]} black
   * @param {Colour} toMove
   */
  setPosition(white, black, toMove) {
    this.#change(() => this.#game.setPosition(white, black, toMove));
  }

  /**
   * Plays a move for the side to move. One on a forbidden point is played, and loses.
   * @param {number} row
   * @param {number} col
   */
  play(row, col) {
    this.#change(() => this.#game.call("play", row, col));
  }

  /** Takes back the last move. */
  undo() {
    this.#change(() => this.#game.call("undo"));
  }

  /**
   * Finds a move for the side to move, and plays it. If `signal` aborts, that is the best so far.
   * @param {{signal?: AbortSignal}} [request]
   * @returns {Promise<Move>}
   */
  async playBest({ signal } = {}) {
    const played = await this.#waitForSearch({ lines: 1, toPlay: true }, signal, (found) => {
      this.#game.call("play", ...found.move);
      if (found.verdict === "unknown" && !this.#isClosed) this.#ponder(found.line[1]);
    });
    return played.move;
  }

  /**
   * Makes the decision of Swap2 that is due after 0, 3 or 5 moves, and plays its stones. The opponent's
   * stones are ordinary moves. If `signal` aborts, it decides at once.
   * @param {{signal?: AbortSignal}} [request]
   * @returns {Promise<Decision>}
   */
  async swap2({ signal } = {}) {
    /** @param {(result?: Decision) => void} onEnd */
    const start = (onEnd) => (this.#watch = startDecision(this.#held.key, this.#change(() => this.#game.snapshot()), onEnd));
    return this.#wait(start, signal, ({ moves }) => moves.forEach((move) => this.#game.call("play", ...move)));
  }

  /**
   * Finds the best `lines` moves, without playing. If `signal` aborts, it gives the best so far.
   * @param {{lines?: number, signal?: AbortSignal}} [request]
   * @returns {Promise<Analysis>}
   */
  async search(request = {}) {
    const { lines = 1, signal } = named(request);
    return this.#waitForSearch({ lines, toPlay: false }, signal, () => {});
  }

  /**
   * Begins a search that can be watched. An endless one runs at full strength until it is stopped,
   * or has no more to learn.
   * @param {{lines?: number, endless?: boolean}} [request]
   */
  startSearch(request = {}) {
    const { lines = 1, endless = false } = named(request);
    return this.#start({ lines, toPlay: false, longestSliceMs: endless ? DAY_MS : undefined }, () => {});
  }

  /** Ends the search that is running, with its best move so far. A review goes on. */
  stop() {
    this.#watch?.stop();
  }

  /**
   * Finds what went wrong in the game as it is now, or gives null if `signal` aborts. Each position
   * gets this engine's time or nodes.
   * @param {{onProgress?: (share: number) => void, signal?: AbortSignal}} [request]
   * @returns {Promise<Review | null>}
   */
  async review({ onProgress, signal } = {}) {
    if (signal?.aborted) return null;
    const [job, key] = [{ snapshot: this.#game.snapshot(), sgf: this.writeGame("sgf") }, ++lastKey];
    let abort = () => {};
    try {
      return await new Promise((onResult, onError) => {
        const onNews = (/** @type {{progress?: number}} */ { progress = 0 }) => {
          try {
            onProgress?.(progress);
          } catch (error) {
            cancel();
            onError(error);
          }
        };
        const cancel = startJob(key, job, { onNews, onResult, onError });
        abort = () => (cancel(), onResult(null));
        signal?.addEventListener("abort", abort);
      });
    } finally {
      signal?.removeEventListener("abort", abort);
      forget(key);
    }
  }

  /** The board's rows and columns. */
  size() {
    return this.#game.size();
  }

  /** @returns {Outcome} How the game stands. */
  outcome() {
    return this.#game.outcome();
  }

  /** @returns {Rule} That of the game on the board: its file's, or else the option's when it began. */
  rule() {
    return this.#game.rule();
  }

  /** White's forbidden points, whoever is to move. Only renju has any. */
  forbidden() {
    return this.#game.cells("forbidden");
  }

  /**
   * @param {number} row
   * @param {number} col
   * @returns {Foul | null} The foul that white's move on the cell would be.
   */
  foulAt(row, col) {
    return this.#game.foulAt(row, col);
  }

  /** @returns {Foul | null} The foul that ended the game. */
  foul() {
    return this.#game.foul();
  }

  /** @returns {Colour} The side to move. */
  toMove() {
    return this.#game.toMove();
  }

  /**
   * The colour of the stone on a cell, or null.
   * @param {number} row
   * @param {number} col
   */
  stone(row, col) {
    return this.#game.stone(row, col);
  }

  /** The whole board, as rows of colours and nulls. */
  board() {
    return this.#game.board();
  }

  /** The position as `evaluate` takes it, with its last two moves marked. */
  markedBoard() {
    return this.#game.markedBoard();
  }

  /** The moves played, in order, without the stones that were set up. */
  moves() {
    return this.#game.cells("moves");
  }

  /** The stones that won the game, from one end of their line to the other, or none. */
  winningLine() {
    return this.#game.cells("winning_line");
  }

  /** The board and its forbidden points as lines of text, for people to read. */
  diagram() {
    return this.#game.diagram();
  }

  /**
   * Reads psq, rec, SGF, PlayOK, RenLib, RenjuNet or moves such as "1. h8 i9", puts the first game on
   * the board, and gives the number of games. The option `rule` is for a file that states none.
   * @param {Uint8Array | ArrayBuffer | string} file
   * @param {[rows: number, cols: number]} [size] For a file that states none.
   */
  readGame(file, size = [0, 0]) {
    if (typeof file === "number") throw new GomokuError("bad_argument", "a file is bytes or a text");
    const bytes = typeof file === "string" ? new TextEncoder().encode(file) : new Uint8Array(file);
    return this.#change(() => this.#game.readGame(bytes, ...size));
  }

  /**
   * Puts another game of that file on the board.
   * @param {number} index From 0.
   */
  selectGame(index) {
    this.#change(() => this.#game.call("select_game", index));
  }

  /**
   * The game with its notes, as a file's bytes.
   * @param {"sgf" | "psq" | "pos" | "rec"} [format]
   */
  writeGame(format = "sgf") {
    return this.#game.textBytes("write_game", format);
  }

  /**
   * One of the game's notes. It is empty if it is not known.
   * @param {NoteKey | "warnings"} key
   */
  getNote(key) {
    return new TextDecoder().decode(this.#game.textBytes("get_note", key));
  }

  /**
   * @param {NoteKey} key
   * @param {string} text
   */
  setNote(key, text) {
    this.#game.setNote(key, text);
  }

  /**
   * A change that is refused ends no search.
   * @template T
   * @param {() => T} change
   */
  #change(change) {
    if (this.#isBusy) throw new GomokuError("busy", "this game is being searched");
    const result = change();
    this.stop();
    return result;
  }

  /**
   * @param {{lines: number, toPlay: boolean, longestSliceMs?: number}} request
   * @param {(result?: Analysis) => void} onEnd
   */
  #start(request, onEnd) {
    const started = now();
    this.#change(() => {
      if (this.outcome() !== "playing") throw new GomokuError("game_over", "the game is over");
      if (int32(request.lines) < 1 || request.lines > MAX_CELLS) {
        throw new GomokuError("bad_argument", `lines must be from 1 to ${MAX_CELLS}, not ${request.lines}`);
      }
    });
    return (this.#watch = new Watch(this.#held.key, { ...request, started, snapshot: this.#game.snapshot() }, onEnd));
  }

  /**
   * @param {{lines: number, toPlay: boolean}} request
   * @param {AbortSignal | undefined} signal
   * @param {(result: Analysis) => void} onResult
   */
  #waitForSearch(request, signal, onResult) {
    return this.#wait((onEnd) => this.#start(request, onEnd), signal, onResult);
  }

  /**
   * @template T
   * @param {(onEnd: (result?: T) => void) => {result: Promise<T>, stop(): Promise<T>}} start
   * @param {AbortSignal | undefined} signal
   * @param {(result: T) => void} onResult
   */
  #wait(start, signal, onResult) {
    const stop = () => watch.stop();
    const watch = start((result) => {
      this.#isBusy = false;
      signal?.removeEventListener("abort", stop);
      if (result) onResult(result);
    });
    this.#isBusy = true;
    signal?.addEventListener("abort", stop);
    return signal?.aborted ? stop() : watch.result;
  }

  /**
   * No thread can start in WebAssembly, so a worker does what the library does elsewhere.
   * @param {Move | undefined} reply
   */
  #ponder(reply) {
    if (!this.getOption("ponder") || this.getOption("nodeLimit") || this.getOption("level") !== 10) return;
    const snapshot = this.#game.snapshot();
    if (reply) snapshot.moves.push(reply);
    const job = { snapshot, lines: 1, toPlay: false, started: now(), longestSliceMs: PONDER_SLICE_MS };
    const callOff = later(Math.min(LONGEST_PONDER * Number(this.getOption("timeMs")), DAY_MS), () => watch.stop());
    const watch = (this.#watch = new Watch(this.#held.key, job, callOff, false));
  }
}
