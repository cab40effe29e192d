// The game on the page: its start, its moves, and the position shown. The address holds it all.
import { Engine } from "gomoku";
import { Step, growTree } from "./tree.js";

/** @import { Colour, Move, Rule } from "gomoku" */

/**
 * @typedef {object} Start
 * @property {[rows: number, cols: number]} size
 * @property {Rule} rule
 * @property {string} swap2 Who opens by Swap2, "you" or "engine"; or else nothing.
 * @property {string[]} white The stones that are set up.
 * @property {string[]} black
 * @property {Colour} turn
 * @property {string[]} names White's and black's, where a file gave them.
 * @property {string} ruling How its game ended off the board, and after how many moves: "white_timeout-31".
 * @property {string} file The key under which the tab keeps that file, for the sake of its notes.
 */

/** @type {Colour[]} */
export const COLOURS = ["white", "black"];
const LONGEST_ADDRESS = 20_000;

/** @param {Move} move */
export const nameOf = (move) => cellAt("20x20", move) ?? "";

/**
 * @param {string} cell
 * @returns {Move}
 */
export function moveOf(cell) {
  const { x, y } = placeOf(cell);
  return [y, x];
}

/**
 * @param {[number, number]} size
 * @param {Rule} rule
 * @returns {Start}
 */
export const emptyStart = (size, rule = "freestyle") => ({ size, rule, swap2: "", white: [], black: [], turn: "white", names: ["", ""], ruling: "", file: "" });

/** Fires `change`. */
class Study extends EventTarget {
  start = emptyStart([15, 15]);
  root = new Step();
  shown = this.root;
  /** How many moves there were when a colour was taken in Swap2, or 0 before that. */
  chosenAt = 0;
  /** It is always at the position shown, and never searches. */
  rules = new Engine(15, 15);
  /** @type {WeakMap<Engine, Start>} */
  #starts = new WeakMap();

  /**
   * Puts a position of this game on an engine's board. It keeps what the engine has learnt of the game.
   * @param {Engine} engine
   * @param {Step} step
   * @param {Start} start
   */
  bring(engine, step, start = this.start) {
    if (this.#starts.get(engine) !== start) {
      this.#starts.delete(engine);
      engine.setOption("rule", start.rule);
      engine.restart(...start.size);
      engine.setPosition(start.white.map(moveOf), start.black.map(moveOf), start.turn);
      this.#starts.set(engine, start);
    }
    const [wanted, played] = [step.path().slice(1).map(({ cell }) => cell), engine.moves().map(nameOf)];
    const shared = [...played, ""].findIndex((cell, index) => cell !== wanted[index]);
    played.slice(shared).forEach(() => engine.undo());
    for (const cell of wanted.slice(shared)) engine.play(...moveOf(cell));
    return engine;
  }

  /**
   * A new engine, with the game up to `step` and all that its file said. The caller closes it.
   * @param {Step} step
   */
  record(step) {
    const engine = new Engine(5, 5, { rule: this.start.rule });
    const file = withStorage((storage) => storage.getItem(this.start.file));
    if (file) engine.readGame(file);
    if (file) this.#starts.set(engine, this.start);
    this.bring(engine, step);
    COLOURS.forEach((colour, side) => engine.setNote(colour, this.start.names[side]));
    return engine;
  }

  /** @param {number} number A move's, from 1. */
  colourOf(number) {
    return COLOURS[(COLOURS.indexOf(this.start.turn) + number + 1) % 2];
  }

  /** ROWSxCOLS */
  get size() {
    return this.start.size.join("x");
  }

  /** How the game ended, if it did so off the board in the position shown. */
  ruling() {
    const [ruling, moves] = this.start.ruling.split("-");
    return this.shown.number === Number(moves) && this.shown === this.root.mainEnd() ? ruling : "";
  }

  /** @param {Step} step */
  show(step) {
    this.#move(step);
    this.#save("update");
  }

  /**
   * Shows the position after some moves, which become a variation if they are new.
   * @param {string[]} cells
   * @param {Step} from
   * @param {number} count How many of them to show.
   */
  follow(cells, from = this.shown, count = cells.length) {
    const end = cells.reduce((step, cell) => (step.visited = step.after(cell)), from);
    this.show(end.path()[from.number + count]);
  }

  /**
   * Replaces the game. Back returns to the last, unless that had no move to lose.
   * @param {Start} start
   * @param {string[]} moves
   * @throws If the rules refuse the start. Nothing changes then.
   */
  begin(start, moves = []) {
    try {
      this.bring(this.rules, new Step(), start);
    } finally {
      this.bring(this.rules, this.shown);
    }
    const isWorthKeeping = this.root.children.length > 0 || start.white.length + start.black.length === 0 || moves.length > 0;
    [this.start, this.root, this.chosenAt] = [start, new Step(), 0];
    this.#move(moves.reduce((step, cell) => step.after(cell), this.root));
    this.#save(isWorthKeeping ? "visit" : "update");
  }

  /**
   * Replaces the game by the one that an engine has read.
   * @param {Engine} engine
   */
  open(engine) {
    const [file, text] = [`gomoku-${Math.random().toString(36).slice(2, 10)}`, new TextDecoder().decode(engine.writeGame("sgf"))];
    withStorage((storage) => storage.setItem(file, text));
    const [moves, names] = [engine.moves().map(nameOf), COLOURS.map((colour) => engine.getNote(colour))];
    // A judge may leave the foul itself out of the record.
    const ended = engine.foul() && engine.outcome() === "playing" ? "white_foul" : engine.getNote("ruling");
    const ruling = ended && `${ended}-${moves.length}`;
    moves.forEach(() => engine.undo());
    this.begin({ ...positionOf(engine), names, ruling, file }, moves);
  }

  /** @throws If the address holds no game. What came before the fault is kept. */
  readAddress() {
    const [size, white, black, turn, ruling, file] = ["size", "white", "black", "turn", "ruling", "file"].map((key) => address.get(key));
    const [rows, cols = rows] = (size || "15").split("x").map(Number);
    const names = [address.get("first"), address.get("second")];
    const rule = /** @type {Rule} */ (address.get("rule") || "freestyle");
    const swap2 = ["you", "engine"].find((opener) => opener === address.get("swap2")) ?? "";
    /** @type {Start} */
    const start = { size: [rows, cols], rule, swap2, white: splitCells(white), black: splitCells(black), turn: turn === "black" ? turn : "white", names, ruling, file };
    [this.start, this.root, this.chosenAt] = [emptyStart([15, 15]), new Step(), Number(address.get("chosen")) || 0];
    /** @type {Step[]} */
    let steps = [];
    try {
      this.bring(this.rules, this.root, start);
      // The address may have had a number.
      this.start = Object.assign(start, { rule: this.rules.rule() });
      steps = growTree(this.root, address.get("moves").slice(0, LONGEST_ADDRESS), (step) => {
        if (!/^[a-z][1-9]\d*$/.test(step.cell)) throw new Error(`${step.cell}?`);
        this.bring(this.rules, step);
      });
    } finally {
      this.#move(steps[Number(address.get("at") || NaN)] ?? this.root.end());
      this.dispatchEvent(new Event("change"));
    }
  }

  /** @param {Step} step */
  #move(step) {
    this.bring(this.rules, (this.shown = step));
    for (const each of step.path()) if (each.parent) each.parent.visited = each;
  }

  /** @param {"update" | "visit"} way */
  #save(way) {
    const { rule, swap2, white, black, turn, names, ruling, file } = this.start;
    const tokens = this.root.tokens();
    const steps = [this.root, ...tokens.filter((token) => token instanceof Step)];
    address[way]({
      size: this.size,
      rule: rule === "freestyle" ? "" : rule,
      swap2,
      chosen: this.chosenAt || "",
      white: white.join(""),
      black: black.join(""),
      turn: turn === "black" ? turn : "",
      moves: tokens.map((token) => (token instanceof Step ? token.cell : token)).join(""),
      at: this.shown === steps.at(-1) ? "" : steps.indexOf(this.shown),
      first: names[0],
      second: names[1],
      ruling,
      file,
    });
    this.dispatchEvent(new Event("change"));
  }
}

/**
 * An engine's position, as stones that are set up.
 * @param {Engine} engine
 * @returns {Start}
 */
export function positionOf(engine) {
  const board = engine.board();
  const [white, black] = COLOURS.map((colour) =>
    board.flatMap((cells, row) => cells.flatMap((stone, col) => (stone === colour ? [nameOf([row, col])] : []))));
  return { ...emptyStart(engine.size(), engine.rule()), white, black, turn: engine.toMove() };
}

/**
 * A browser may refuse storage. Only a file's notes are lost then.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

export const study = new Study();
