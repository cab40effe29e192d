// The course's two calls, and the one game that they share. It is an engine, since the library's own
// global game would search on the program's thread.
import { Engine } from "./engine.js";
import { GomokuError } from "./errors.js";
import { library } from "./instance.js";
import { int32 } from "./library.js";

/** @import { Decision, Move, Options, Rule } from "./types.js" */

/**
 * The choice is awaited after the engine has placed stones of Swap2, until the opponent takes a colour.
 * @type {{engine: Engine, lastMove: Move | null, awaitsChoice: boolean} | undefined}
 */
let game;
/** @type {Options} */
let chosen = {};
/** @type {Promise<unknown>} */
let lastCall = Promise.resolve();

/**
 * Calls that search take turns.
 * @template T
 * @param {() => Promise<T>} call
 */
function inTurn(call) {
  const result = lastCall.then(call);
  lastCall = result.catch(() => {});
  return result;
}

function started() {
  if (!game) throw new GomokuError("not_started", "no game has been started");
  return game;
}

/** @param {{signal?: AbortSignal}} [request] */
async function answer(request) {
  const own = started();
  own.lastMove = await own.engine.playBest(request);
  own.awaitsChoice = false;
  return own.lastMove;
}

/**
 * Begins the global game on a board with sides from 5 to 19. With `inicia` 1 the engine is white, and
 * gives its opening move. With 0 it is black. The game is freestyle unless the option `rule` is set.
 * @param {number} rows
 * @param {number} cols
 * @param {number} inicia
 * @param {{signal?: AbortSignal}} [request]
 * @returns {Promise<Move | null>}
 */
export function start(rows, cols, inicia, request) {
  return inTurn(async () => {
    // The library judges the arguments. As black it does not search.
    library.call("start", int32(rows), int32(cols), inicia === 1 ? 0 : int32(inicia));
    const engine = new Engine(rows, cols, chosen);
    game?.engine.close();
    game = { engine, lastMove: null, awaitsChoice: false };
    return inicia === 1 ? answer(request) : null;
  });
}

/**
 * Begins the global game with the moves of Swap2 so far, and decides as `Engine.swap2` does. If the
 * choice is left to the opponent, give `joga` its move if it takes black, or (-1, -1) if it takes white.
 * If it places two stones, call this with all five.
 * @param {number} rows
 * @param {number} cols
 * @param {Move[]} [moves]
 * @param {{signal?: AbortSignal}} [request]
 * @returns {Promise<Decision>}
 */
export function startSwap2(rows, cols, moves = [], request = {}) {
  return inTurn(async () => {
    // The library judges the size.
    library.call("start", int32(rows), int32(cols), 0);
    const engine = new Engine(rows, cols, chosen);
    try {
      for (const [row, col] of moves) engine.play(row, col);
      const decision = await engine.swap2(request);
      game?.engine.close();
      game = { engine, lastMove: decision.moves.at(-1) ?? null, awaitsChoice: !decision.colour };
      return decision;
    } catch (error) {
      engine.close();
      throw error;
    }
  });
}

/**
 * Takes the opponent's move. Gives the reply, or null if that move ended the game. If `signal` aborts,
 * the reply is the best so far.
 * @param {number} row
 * @param {number} col
 * @param {{signal?: AbortSignal}} [request]
 * @returns {Promise<Move | null>}
 */
export function joga(row, col, request) {
  return inTurn(async () => {
    const { engine, awaitsChoice } = started();
    if (row === -1 && col === -1 && engine.moves().length === 1) return lastMove();
    if (row === -1 && col === -1 && awaitsChoice) return answer(request);
    engine.play(row, col);
    if (engine.outcome() !== "playing") return null;
    return answer(request).catch((error) => {
      engine.undo();
      throw error;
    });
  });
}

/**
 * The engine's last move in the global game, or null before its first.
 * @returns {Move | null}
 */
export function lastMove() {
  return started().lastMove;
}

/** How the global game stands. */
export function outcome() {
  return started().engine.outcome();
}

/** White's forbidden points in the global game. Only renju has any, and a move on one loses. */
export function forbidden() {
  return started().engine.forbidden();
}

/** The foul that ended the global game, or null. */
export function foul() {
  return started().engine.foul();
}

/**
 * Lends the global game's engine, or before a start one with the options that it would have.
 * @template T
 * @param {(engine: Engine) => T} use
 */
function withOptions(use) {
  if (game) return use(game.engine);
  const engine = new Engine(5, 5, chosen);
  try {
    return use(engine);
  } finally {
    engine.close();
  }
}

/**
 * Sets an option for the global game, started or not, and for those that follow.
 * @param {keyof Options} key
 * @param {number | bigint | boolean | Rule} value
 */
export function setOption(key, value) {
  withOptions((engine) => engine.setOption(key, value));
  chosen = { ...chosen, [key]: value };
}

/** @param {keyof Options} key */
export function getOption(key) {
  return withOptions((engine) => engine.getOption(key));
}

/** Ends the global game, releases its memory and forgets its options. */
export function release() {
  game?.engine.close();
  [game, chosen] = [undefined, {}];
}

/** The library's version, such as "1.2.3". */
export function version() {
  return library.text(library.ask("version"));
}
