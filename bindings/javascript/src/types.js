// The values that the package gives and takes.

/** @typedef {[row: number, col: number]} Move Both count from 0. */
/** @typedef {"white" | "black"} Colour White moves first. */
/** @typedef {"playing" | "white_wins" | "black_wins" | "draw"} Outcome */
/** @typedef {"freestyle" | "standard" | "renju" | "caro" | "caro-six"} Rule */
/** @typedef {"overline" | "double_four" | "double_three"} Foul A move that loses the game for white under renju. */
/** @typedef {"unknown" | "win" | "loss" | "draw"} Verdict For the side to move. All but "unknown" are exact. */

/**
 * @typedef {object} Options
 * @property {number} [timeMs] The deadline for a move.
 * @property {number} [reserveMs] The part of it left unused, for a busy machine.
 * @property {number} [threads] It has no effect: a search has one thread.
 * @property {number} [hashMb] The most that the table takes.
 * @property {number | bigint} [seed] Chooses among moves of equal worth.
 * @property {number} [nodeLimit] If not 0, the nodes a move, in place of the clock.
 * @property {number} [level] From 1, a beginner, to 10.
 * @property {boolean | number} [book] Whether the top level plays from the opening book.
 * @property {boolean | number} [ponder] Whether it thinks on the opponent's time.
 * @property {Rule | number} [rule] It holds at once on an empty board, and otherwise from the next game.
 *   It is read as Gomocup's number.
 * @property {boolean | number} [blackFirst] Whether an engine's diagram and lists of moves call the first
 *   player black, and the bottom row 1.
 */

/**
 * @typedef {object} Decision What the engine did at its stage of the Swap2 opening.
 * @property {Colour | null} colour The one that it took, which ends the opening; or null, if the opponent chooses.
 * @property {Move[]} moves Three to open, two to hand the choice over, its move if it took black, and none
 *   if it took white.
 */

/**
 * @typedef {object} Line A move, the play expected to follow, and their worth to the mover.
 * @property {Move} move
 * @property {Move[]} moves The move comes first.
 * @property {number} score The mover's expected result, from -1000 to 1000.
 * @property {Verdict} verdict
 */

/**
 * @typedef {object} Analysis The result of a search.
 * @property {Move} move The best move.
 * @property {Move[]} line That move, and the play expected to follow.
 * @property {number} score The mover's expected result, from -1000 to 1000.
 * @property {Verdict} verdict
 * @property {Line[]} lines Best first: as many as were asked for, unless the rest are not worth a look.
 * @property {number} depth
 * @property {number} nodes
 * @property {number} millis
 */

/**
 * @typedef {object} Finding A move that cost its player dearly. The scores are that player's.
 * @property {number} number From 1.
 * @property {Colour} colour
 * @property {Move} played
 * @property {number} scoreBefore
 * @property {number} scoreAfter
 * @property {boolean} missedWin Whether `better` is a forced win.
 * @property {Move[]} better The better move and its line. It is empty if the engine found none.
 * @property {Move[]} allowedWin The opponent's forced win after the move, or nothing.
 */

/**
 * @typedef {object} Review What the engine makes of a game.
 * @property {number[]} scores White's, from -1000 to 1000, before the first move and after each.
 * @property {Finding[]} findings
 */

export {};
