// The report's list of games, its filters and its replay.
export {};

/**
 * @typedef {object} Game
 * @property {number[]} players White's and black's indices in `players`.
 * @property {string} board
 * @property {number} round
 * @property {"white_wins" | "black_wins" | "draw" | "both_forfeit"} result
 * @property {string} moves
 * @property {number[]} tenths Each move's time, in tenths of a millisecond.
 * @property {(number | null)[]} faults White's and black's indices in `faults`.
 * @property {boolean} log Whether the game has a log.
 *
 * @typedef {object} Fault
 * @property {[string, string]} words What the player did, in English and Portuguese.
 * @property {string} detail
 * @property {string | null} cell The occupied cell that was played.
 */

/** @type {{players: {name: string, slug: string}[], faults: Fault[], games: Game[]}} */
const { players, faults, games } = pageData();

/** How many games the list gains at a time. */
const PAGE = 100;
const POINTS = { white_wins: "3 – 0", black_wins: "0 – 3", draw: "1 – 1", both_forfeit: "0 – 0" };
const WINS = ["white_wins", "black_wins"];

const select = (/** @type {string} */ id) => /** @type {HTMLSelectElement} */ (byId(id));
const filters = { player: select("player"), opponent: select("opponent"), board: select("board"), result: select("result") };
const list = byId("list");
const replay = new Replay(byId("replay"));
/** @type {Game | undefined} */
let current;

/** The name of the game's files, less the extension. It is also the game's address in the page. */
function stem(/** @type {Game} */ game) {
  const [white, black] = game.players.map((index) => players[index].slug);
  return `${white}.vs.${black}.${game.board}.r${game.round}`;
}

/** Each forfeit in the game, with its player's name. */
function forfeits(/** @type {Game} */ game) {
  return game.faults.flatMap((index, side) => (index === null ? [] : [{ ...faults[index], name: players[game.players[side]].name }]));
}

function fillFilters() {
  const any = ["", inLanguage("All", "Todos")];
  const names = players.map(({ name }, index) => [String(index), name]);
  const options = {
    player: names,
    opponent: names,
    board: [...new Set(games.map((game) => game.board))].map((board) => [board, board]),
    result: [
      ["win", inLanguage("Won", "Vitória")],
      ["draw", inLanguage("Drawn", "Empate")],
      ["loss", inLanguage("Lost", "Derrota")],
      ["forfeit", inLanguage("Forfeited", "Desclassificação")],
    ],
  };
  for (const [id, pairs] of Object.entries(options)) {
    const { value } = select(id);
    select(id).replaceChildren(...[any, ...pairs].map(([key, text]) => new Option(text, key)));
    select(id).value = value;
  }
}

/**
 * Whether the filters hold with the player on `side`, 0 for white.
 * @param {Game} game
 * @param {number} side
 * @param {Record<string, string>} wanted
 */
function fits(game, side, wanted) {
  /** @type {Record<string, boolean>} */
  const results = {
    win: game.result === WINS[side],
    draw: game.result === "draw",
    loss: game.result !== WINS[side] && game.result !== "draw",
    forfeit: game.faults[side] !== null,
  };
  return (
    (!wanted.player || Number(wanted.player) === game.players[side]) &&
    (!wanted.opponent || Number(wanted.opponent) === game.players[1 - side]) &&
    (!wanted.board || wanted.board === game.board) &&
    (!wanted.result || results[wanted.result])
  );
}

function listItem(/** @type {Game} */ game) {
  const [white, black] = game.players.map((index) => players[index].name);
  const pairing = element(
    "span",
    "pairing",
    element("span", "", element("span", "stone white"), ` ${white}`),
    element("b", "", POINTS[game.result]),
    element("span", "", `${black} `, element("span", "stone black")),
  );
  const moves = game.tenths.length;
  const facts = both(`${game.board} · round ${game.round} · moves: ${moves}`, `${game.board} · rodada ${game.round} · jogadas: ${moves}`);
  const causes = forfeits(game).map(({ name, words }) => element("small", "bad", `${name} `, both(...words)));
  const button = element("button", "", pairing, element("small", "muted", facts), ...causes);
  button.dataset.game = stem(game);
  button.addEventListener("click", () => {
    open(game);
    history.replaceState(null, "", `#${stem(game)}`);
    byId("viewer").scrollIntoView({ block: "nearest" });
  });
  return element("li", "", button);
}

/** Adds the first of `rest` to the list, and a button for more. */
function extendList(/** @type {Game[]} */ rest) {
  list.append(...rest.slice(0, PAGE).map(listItem));
  markCurrent();
  if (rest.length <= PAGE) return;
  const more = element("li", "", element("button", "more", both("Show more", "Mostrar mais")));
  more.addEventListener("click", () => {
    more.remove();
    extendList(rest.slice(PAGE));
  });
  list.append(more);
}

function markCurrent() {
  const wanted = current && stem(current);
  for (const button of list.querySelectorAll("button")) {
    button.setAttribute("aria-current", String(button.dataset.game === wanted));
  }
}

function applyFilters() {
  const wanted = Object.fromEntries(Object.entries(filters).map(([id, { value }]) => [id, value]));
  const found = games.filter((game) => fits(game, 0, wanted) || fits(game, 1, wanted));
  byId("count").replaceChildren(both(`${found.length} of ${games.length} games`, `${found.length} de ${games.length} partidas`));
  list.replaceChildren();
  list.scrollTop = 0;
  extendList(found);
  byId("viewer").hidden = found.length === 0;
  if (found.length > 0) open(found[0]);
}

function open(/** @type {Game} */ game) {
  current = game;
  const names = game.players.map((index) => players[index].name);
  replay.load({ size: game.board, moves: game.moves, names, millis: game.tenths.map((tenths) => tenths / 10) });
  const verdict = forfeits(game).flatMap(({ name, words, detail }) => [
    element("p", "bad", element("b", "", name), " ", both(...words)),
    element("pre", "", detail),
  ]);
  if (verdict.length === 0) {
    const winner = names[WINS.indexOf(game.result)];
    verdict.push(element("p", "", winner ? both(`${winner} won.`, `${winner} venceu.`) : both("Drawn.", "Empate.")));
  }
  byId("verdict").replaceChildren(...verdict);
  byId("review").textContent = `gomoku review games/${stem(game)}.sgf`;
  byId("sgf").setAttribute("href", `games/${stem(game)}.sgf`);
  byId("log").setAttribute("href", `logs/${stem(game)}.log`);
  byId("log").hidden = !game.log;
  markCurrent();
}

function openFromAddress() {
  const game = games.find((candidate) => `#${stem(candidate)}` === location.hash);
  if (!game) return;
  byId("viewer").hidden = false;
  open(game);
  byId("viewer").scrollIntoView();
}

replay.addEventListener("step", () => {
  const cell = current && forfeits(current).find((fault) => fault.cell)?.cell;
  if (cell && replay.shown === current?.tenths.length) replay.mark([{ cell, kind: "bad" }]);
});

// A link into the games carries the filters that it wants.
document.addEventListener("click", ({ target }) => {
  const link = target instanceof Element && target.closest("a[data-player]");
  if (!link) return;
  for (const [id, filter] of Object.entries(filters)) filter.value = link.getAttribute(`data-${id}`) ?? "";
  applyFilters();
});

for (const filter of Object.values(filters)) filter.addEventListener("change", applyFilters);
document.addEventListener("languagechange", fillFilters);
window.addEventListener("hashchange", openFromAddress);
fillFilters();
applyFilters();
openFromAddress();
