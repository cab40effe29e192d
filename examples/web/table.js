// The board: the drawing that the report and the review use too, under a grid of buttons.
import { COLOURS, moveOf, nameOf, study } from "./study.js";
import { called, colourName, field, foulName } from "./widgets.js";

/** @import { Colour, Foul } from "gomoku" */

/**
 * @typedef {object} Overlay What a panel adds to the position.
 * @property {Mark[]} [marks]
 * @property {{cell: string, label: string, kind: string}[]} [candidates]
 * @property {string[]} [line] Moves to imagine.
 * @property {string} [ghost] The colour that a chosen cell would get.
 */

/** A finger is less exact than this, so on smaller cells its first tap only chooses. */
const SURE_TAP_PIXELS = 24;

/** Fires `choose`, with the cell as its detail, and `aim` when a tap needs a second. */
class Table extends EventTarget {
  svg = shape("svg", { class: "board", "aria-hidden": "true" });
  /** The cell that a second tap would play. */
  aimed = "";
  /** The forbidden point that was just chosen. */
  refused = "";
  #grid = labelled(element("div", "cells"), "Board. The arrows move, and Enter plays.", "Tabuleiro. As setas movem, e Enter joga.");
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  #size = "";
  #isTouch = false;

  constructor() {
    super();
    this.#grid.setAttribute("role", "grid");
    const untitle = () => this.#grid.removeAttribute("title");
    document.addEventListener("languagechange", untitle);
    untitle();
    this.#grid.addEventListener("pointerdown", ({ pointerType }) => (this.#isTouch = pointerType === "touch"));
    this.#grid.addEventListener("keydown", () => (this.#isTouch = false));
    study.addEventListener("change", () => (this.aimed = this.refused = ""));
    byId("board").append(this.svg, this.#grid);
  }

  /** For the keyboard, whose button has just gone. */
  focus() {
    [...this.#buttons.values()].find(({ tabIndex }) => tabIndex === 0)?.focus({ preventScroll: true });
  }

  /**
   * Whether the side to move may play a cell. A foul would lose at once, so it is refused.
   * @param {string} cell
   */
  allows(cell) {
    const { rules } = study;
    if (rules.outcome() !== "playing" || rules.stone(...moveOf(cell))) return false;
    if (rules.toMove() === "white" && rules.foulAt(...moveOf(cell))) this.refused = cell;
    return this.refused !== cell;
  }

  /** @param {Overlay} overlay */
  draw({ marks = [], candidates = [], line = [], ghost = "" }) {
    const { start, shown, rules, size } = study;
    /** @type {(cell: string, number: number, label: string) => Stone} */
    const moved = (cell, number, label) => ({ cell, colour: COLOURS.indexOf(study.colourOf(number)), label });
    const stones = [
      ...[start.white, start.black].flatMap((cells, colour) => cells.map((cell) => ({ cell, colour }))),
      ...shown.path().slice(1).map(({ cell, number }) => moved(cell, number, field("numbers").checked ? String(number) : "")),
    ];
    /** @type {Mark[]} */
    const last = shown.cell ? [{ cell: shown.cell, kind: "last" }] : [];
    if (rules.foul()) last.push({ cell: shown.cell, kind: "bad" });
    const five = rules.winningLine().map(nameOf);
    const ends = start.rule === "freestyle" ? [] : [five[0], five[five.length - 1]];
    const forbidden = new Map(rules.forbidden().map((move) => [nameOf(move), /** @type {Foul} */ (rules.foulAt(...move))]));
    drawBoard(this.svg, size, stones, [...last, ...marks], { isWon: shown.number > 0 && five.length > 0, five: ends, forbidden });
    for (const [index, cell] of line.entries()) {
      const stone = stoneShape(moved(cell, shown.number + index + 1, String(index + 1)));
      stone.classList.add("imagined");
      this.svg.append(stone);
    }
    for (const { cell, label, kind } of line.length > 0 ? [] : candidates) {
      const { x, y } = placeOf(cell);
      const parts = [shape("circle", { cx: x, cy: y, r: 0.45 }), shape("text", { x, y }, label)];
      this.svg.append(shape("g", { class: `candidate ${kind}`, "data-cell": cell }, ...parts));
    }
    if (size !== this.#size) this.#layCells(...start.size);
    this.#size = size;
    this.#grid.dataset.ghost = ghost;
    this.#describeCells(new Map(stones.map(({ cell, colour }) => [cell, COLOURS[colour]])), forbidden);
  }

  /**
   * @param {Map<string, Colour>} stones
   * @param {Map<string, Foul>} forbidden
   */
  #describeCells(stones, forbidden) {
    const banned = inLanguage(`forbidden to ${colourName("white")}`, `proibida às ${colourName("white").toLowerCase()}`);
    for (const [cell, button] of this.#buttons) {
      const [colour, foul] = [stones.get(cell), forbidden.get(cell)];
      const ban = foul ? `${banned}: ${foulName(foul)}` : "";
      const label = [called(cell), colour ? colourName(colour) : inLanguage("empty", "vazia"), ban].filter(Boolean).join(", ");
      if (button.getAttribute("aria-label") !== label) button.setAttribute("aria-label", label);
      if (button.title !== (ban && label)) button.title = ban && label;
      const isBarred = Boolean(foul) && study.rules.toMove() === "white";
      button.classList.toggle("forbidden", isBarred);
      button.classList.toggle("empty", !colour && !isBarred);
      button.classList.toggle("chosen", cell === this.aimed);
    }
  }

  /**
   * @param {number} rows
   * @param {number} cols
   */
  #layCells(rows, cols) {
    const withRole = (/** @type {string} */ role, /** @type {HTMLElement[]} */ ...children) => {
      const part = element("div", "", ...children);
      part.setAttribute("role", role);
      return part;
    };
    this.#buttons.clear();
    this.#grid.replaceChildren(...Array.from({ length: rows }, (_, row) =>
      withRole("row", ...Array.from({ length: cols }, (_, col) => withRole("gridcell", this.#button(nameOf([row, col])))))));
    this.#makeTabStop(nameOf([rows >> 1, cols >> 1]));
    byId("board").style.cssText = `--rows: ${rows}; --cols: ${cols}`;
  }

  /** @param {string} cell */
  #button(cell) {
    const button = element("button");
    button.dataset.place = cell;
    button.addEventListener("focus", () => this.#makeTabStop(cell));
    button.addEventListener("keydown", (event) => this.#steer(event, cell));
    button.addEventListener("click", (event) => {
      // A click keeps no focus, so that the arrows go on stepping through the game.
      if (event.detail > 0) button.blur();
      const isDoubtful = this.#isTouch && event.detail > 0 && button.offsetWidth < SURE_TAP_PIXELS;
      const mustAim = isDoubtful && cell !== this.aimed && button.classList.contains("empty") && this.#grid.dataset.ghost;
      [this.aimed, this.refused] = [mustAim ? cell : "", ""];
      this.dispatchEvent(new CustomEvent(mustAim ? "aim" : "choose", { detail: cell }));
    });
    this.#buttons.set(cell, button);
    return button;
  }

  /** @param {string} stop The one cell that the Tab key visits. */
  #makeTabStop(stop) {
    for (const [cell, button] of this.#buttons) button.tabIndex = cell === stop ? 0 : -1;
  }

  /**
   * @param {KeyboardEvent} event
   * @param {string} cell
   */
  #steer(event, cell) {
    const [row, col] = moveOf(cell);
    /** @type {Record<string, import("gomoku").Move | undefined>} */
    const targets = {
      ArrowUp: [row - 1, col],
      ArrowDown: [row + 1, col],
      ArrowLeft: [row, col - 1],
      ArrowRight: [row, col + 1],
      Home: [row, 0],
      End: [row, study.start.size[1] - 1],
    };
    const target = targets[event.key];
    if (!target || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    this.#buttons.get(nameOf(target))?.focus();
  }
}

export const table = new Table();
