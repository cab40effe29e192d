// What the rule marks on a game's board, as marks.rs packs it.
/* exported RuleMarks */

/** @type {Record<string, string | undefined>} */
const FOUL_LETTERS = { O: "overline", F: "double_four", T: "double_three" };

class RuleMarks {
  /** @type {{moves: number, cell: string, foul: string | undefined}[]} */
  #changes = [];
  /**
   * The ends of the winning line. Freestyle gives none.
   * @type {string[]}
   */
  five;

  constructor(packed = "") {
    const [changes, five = ""] = packed.split("=");
    const cellOf = (/** @type {string} */ [col, row]) => `${col}${row.charCodeAt(0) - FIRST_LETTER + 1}`;
    let moves = 0;
    for (const [, number, letters, foul] of changes.matchAll(/(\d*)([a-z]{2})([A-Z])/g)) {
      if (number) moves = Number(number);
      this.#changes.push({ moves, cell: cellOf(letters), foul: FOUL_LETTERS[foul] });
    }
    this.five = (five.match(/../g) ?? []).map(cellOf);
  }

  /**
   * The foul that each forbidden point would be for the first player.
   * @param {number} moves How many have been played.
   */
  forbidden(moves) {
    /** @type {Map<string, string>} */
    const fouls = new Map();
    for (const change of this.#changes) {
      if (change.moves > moves) break;
      if (change.foul) fouls.set(change.cell, change.foul);
      else fouls.delete(change.cell);
    }
    return fouls;
  }
}
