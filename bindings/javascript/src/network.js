// The network with no search around it.
import { GomokuError } from "./errors.js";
import { library } from "./instance.js";
import { int32 } from "./library.js";

/** @import { Colour, Rule } from "./types.js" */

/** Added to a stone of a board, marks it as the last move. Its opponent is then to move. */
export const LAST_MOVE = 4;
/** Added to a stone, marks it as the move before the last. */
export const PREVIOUS_MOVE = 8;

/**
 * Gives the network's value and policy for a batch of positions, on this thread. With no move marked,
 * the side with fewer stones is to move, or else white.
 * @param {number} rows
 * @param {number} cols
 * @param {(ArrayLike<number> | (Colour | null)[][])[]} boards Each as `Engine.board` gives it; or as
 *   `Engine.markedBoard` does, its cells row by row, where 0 is empty, 1 white and 2 black.
 * @param {Rule} [rule]
 * @returns {{value: number, policy: Float32Array}[]} The mover's expected result, from -1 to 1, and
 *   the probability that each cell is the best move.
 */
export function evaluate(rows, cols, boards, rule = "freestyle") {
  // An empty batch has the library judge the size.
  library.call("evaluate", int32(rows), int32(cols), 0, 0, 0, 0);
  const area = rows * cols;
  const cells = new Uint8Array(area * boards.length);
  boards.map(codesOf).forEach((board, index) => {
    if (board.length !== area) throw new GomokuError("bad_argument", `position ${index} has ${board.length} cells, not ${area}`);
    cells.set(board, index * area);
    for (let i = 0; i < area; i++) {
      if (cells[index * area + i] !== board[i]) throw new GomokuError("bad_argument", `position ${index}: a cell is 0, 1 or 2, not ${board[i]}`);
    }
  });
  const floats = boards.length + cells.length;
  return library.withMemory([cells, 4 * floats], (batch, out) => {
    library.call("evaluate_under", library.ruleNumber(rule), rows, cols, batch, boards.length, out, out + 4 * boards.length);
    const numbers = new Float32Array(library.bytes(out, 4 * floats).slice().buffer);
    const policies = numbers.subarray(boards.length);
    return boards.map((_, index) => ({ value: numbers[index], policy: policies.subarray(index * area, (index + 1) * area) }));
  });
}

/**
 * @param {ArrayLike<number> | (Colour | null)[][]} board
 * @returns {ArrayLike<number>}
 */
function codesOf(board) {
  if (!Array.isArray(board[0])) return /** @type {ArrayLike<number>} */ (board);
  const stones = /** @type {(Colour | null)[][]} */ (board).flat();
  return stones.map((stone) => (typeof stone === "number" ? stone : [null, "white", "black"].indexOf(stone)));
}
