// The championship's games, as data.rs packs them.
/* exported boards, causes, games, isAgainstBenchmark, players, stem, toReplay */

/**
 * @typedef {object} ListedGame
 * @property {number} index Its place among the games.
 * @property {Player[]} sides White and black.
 * @property {string} board
 * @property {number} round
 * @property {number} result The winner's side, 2 for a draw, or 3 if both forfeited.
 * @property {(ListedForfeit | null)[]} forfeits White's and black's.
 * @property {boolean} hasLog
 * @property {number} placed How many of its moves were placed in Swap2.
 * @property {boolean} swapped Whether Swap2 gave white to the second seat.
 *
 * @typedef {{name: string, slug: string, benchmark: boolean}} Player
 * @typedef {Forfeit & {cause: string}} ListedForfeit
 * @typedef {[number, number, number, number, number, number | null, number | null, number, number, number]} GameRow
 */

/**
 * @type {{players: Player[], rule: string, boards: string[], causes: Record<string, [string, string]>,
 *   forfeits: ListedForfeit[], games: GameRow[], gamesABlock: number}}
 */
const { players, rule, boards, causes, forfeits, games: gameRows, gamesABlock } = pageData();

/** @type {ListedGame[]} */
const games = gameRows.map(([white, black, board, round, result, byWhite, byBlack, log, placed, swapped], index) => ({
  index,
  sides: [players[white], players[black]],
  board: boards[board],
  round,
  result,
  forfeits: [byWhite === null ? null : forfeits[byWhite], byBlack === null ? null : forfeits[byBlack]],
  hasLog: log === 1,
  placed,
  swapped: swapped === 1,
}));

const moveBlocks = document.querySelectorAll(".moves");
/** @type {string[][]} The lines of the blocks that have been read. */
const blockLines = [];

/** The name of the game's files, less the extension. The page's address names it so too. */
function stem(/** @type {ListedGame} */ { sides: [white, black], swapped, board, round }) {
  const [first, second] = swapped ? [black, white] : [white, black];
  return `${first.slug}.vs.${second.slug}.${board}.r${round}`;
}

/** Such a game counts in no grade. */
function isAgainstBenchmark(/** @type {ListedGame} */ { sides }) {
  return sides[0].benchmark || sides[1].benchmark;
}

/**
 * @param {ListedGame} game
 * @returns {ReplayGame & {millis: number[]}}
 */
function toReplay(game) {
  const block = Math.floor(game.index / gamesABlock);
  blockLines[block] ??= (moveBlocks[block].textContent ?? "").split("\n");
  const [played, marks] = blockLines[block][game.index % gamesABlock].split(" ");
  const moves = [...played.matchAll(/([a-z])([a-z])(\d+)/g)];
  return {
    size: game.board,
    rule,
    marks,
    opening: game.placed,
    moves: moves.map(([, col, row]) => `${col}${row.charCodeAt(0) - FIRST_LETTER + 1}`).join(""),
    won: game.result < 2 && !game.forfeits.some(Boolean),
    names: game.sides.map(({ name }) => name),
    millis: moves.map(([, , , tenths]) => Number(tenths) / 10),
    forfeits: game.forfeits,
  };
}
