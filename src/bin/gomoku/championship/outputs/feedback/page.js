// Replays the game of a student's page that the address names.
export {};

/**
 * @typedef {object} Replayed
 * @property {number[]} players White's and black's indices in `names`.
 * @property {string} size
 * @property {string} moves
 * @property {string} marks
 * @property {number} opening
 * @property {boolean} won Whether it was won on the board.
 * @property {number[]} millis
 * @property {(number | null)[]} forfeits White's and black's indices in `forfeits`.
 */

/** @type {{rule: string, names: string[], forfeits: Forfeit[], games: Replayed[]}} */
const { rule, names, forfeits, games } = pageData();
const replay = new Replay(byId("replay"), byId("verdict"));

/** The student has this page and none of the games' files. */
function showReviewCommand(/** @type {Replayed} */ { size, moves }) {
  const options = `${rule === "freestyle" ? "" : ` --rule ${rule}`}${convention.isInternational ? " --convention international" : ""}`;
  const named = splitCells(moves).map((cell) => cellName(cell, size));
  byId("review").textContent = `gomoku review --size ${size}${options} ${named.join("")}`;
}

function showGame() {
  const [asked, move] = [address.get("game"), address.get("move")];
  const number = games[Number(asked) - 1] ? Number(asked) : 1;
  const game = games[number - 1];
  byId("missing").hidden = asked === "" || Number(asked) === number;
  address.update({ game: number });
  const replayed = {
    ...game,
    rule,
    names: game.players.map((index) => names[index]),
    forfeits: game.forfeits.map((index) => (index === null ? null : forfeits[index])),
  };
  replay.load(replayed, /^\d+$/.test(move) ? Number(move) : Infinity);
  showReviewCommand(game);
  byId("how-to-review").hidden = game.moves === "";
  document.querySelector("[aria-current]")?.removeAttribute("aria-current");
  document.querySelector(`.opponents a[href$="game=${number}"]`)?.setAttribute("aria-current", "true");
}

replay.addEventListener("step", () => address.update({ move: replay.shown }));
address.addEventListener("change", showGame);
document.addEventListener("conventionchange", showGame);
showGame();
