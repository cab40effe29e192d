// Does the searches. It hears the program only between two calls of the library.
import { parentChannel } from "#host";
import { GomokuError } from "./errors.js";
import { Game } from "./game.js";
import { Library, now } from "./library.js";

/** @import { Snapshot } from "./game.js" */
/** @import { Analysis, Review } from "./types.js" */

/**
 * @typedef {object} SearchJob
 * @property {Snapshot} snapshot
 * @property {number} lines
 * @property {boolean} toPlay
 * @property {number} started
 * @property {number} [longestSliceMs] It makes the search endless.
 */

/** @typedef {{snapshot: Snapshot, sgf: Uint8Array}} ReviewJob */
/** @typedef {{snapshot: Snapshot, swap2: true}} Swap2Job */

const FIRST_SLICE_MS = 50;
const LONG_SLICE_MS = 3000;
const NEWS_MS = 100;

const parent = parentChannel();
/** @type {Library} */
let library;
/**
 * A copy of each engine that has searched here, for the sake of its table.
 * @type {Map<number, Game>}
 */
const games = new Map();
/** The job that the program still wants. */
let wanted = 0;
let queue = Promise.resolve();

parent.listen(({ module, forget, cancel, id, key, job }) => {
  /** @param {() => Promise<void> | void} task */
  const enqueue = (task) => (queue = queue.then(task));
  if (module) enqueue(async () => void (library = await Library.load(module)));
  if (forget) enqueue(() => drop(forget));
  if (cancel === wanted) wanted = 0;
  if (job) {
    wanted = id;
    enqueue(() => run(id, key, job));
  }
});

/** @param {number} key */
function drop(key) {
  games.get(key)?.call("free");
  games.delete(key);
}

/**
 * @param {number} id
 * @param {number} key
 * @param {SearchJob | ReviewJob | Swap2Job} job
 */
async function run(id, key, job) {
  const tell = (/** @type {object} */ news) => parent.post({ id, ...news });
  // A pause lets a message in.
  const isWanted = () => new Promise((resume) => setTimeout(() => resume(wanted === id)));
  try {
    if (wanted !== id) return tell({ isDone: true });
    // No collector knows what a dropped engine holds here, so the library says when that is too much.
    if (library.ask("collection_due")) [...games.keys()].filter((other) => other !== key).forEach(drop);
    const game = games.get(key) ?? new Game(library, ...job.snapshot.size);
    games.set(key, game);
    game.adopt(job.snapshot);
    if ("swap2" in job) return tell({ isDone: true, result: game.swap2() });
    tell({ isDone: true, result: await ("sgf" in job ? review(game, job, tell, isWanted) : search(game, job, tell, isWanted)) });
  } catch (error) {
    tell({ isDone: true, error: error instanceof GomokuError ? [error.code, error.message] : ["internal", String(error)] });
  }
}

/**
 * An endless search is a row of ever longer ones, which the table joins. It has no more to learn
 * once one of them ends early.
 * @param {Game} game
 * @param {SearchJob} job
 * @param {(news: {progress?: Analysis, nodes?: number}) => void} tell
 * @param {() => Promise<unknown>} isWanted
 */
async function search(game, { lines, toPlay, started, longestSliceMs }, tell, isWanted) {
  let [earlierNodes, deepest, toldAt] = [0, 0, now()];
  const whole = (/** @type {Analysis} */ found) => ({ ...found, nodes: earlierNodes + found.nodes });
  const onDepth = (/** @type {Analysis} */ found) => {
    if (found.depth < deepest) return;
    deepest = found.depth;
    tell({ progress: whole(found) });
  };
  library.onTick = () => {
    if (now() - toldAt < NEWS_MS) return;
    toldAt = now();
    tell({ nodes: earlierNodes + library.ask("wasm_nodes") });
  };
  try {
    if (!longestSliceMs) return game.search({ lines, toPlay, waitedMs: Math.max(0, now() - started) }, onDepth);
    for (const [key, value] of Object.entries({ reserve_ms: 0, node_limit: 0, level: 10 })) game.setOption(key, value);
    for (let ms = FIRST_SLICE_MS; await isWanted(); ms *= 2) {
      const sliceMs = Math.min(ms, longestSliceMs);
      game.setOption("time_ms", sliceMs);
      const found = game.search({ lines, toPlay }, onDepth);
      // One that has solved an ending stops at about two fifths, but a longer one may find more lines.
      const share = sliceMs < LONG_SLICE_MS ? 0.25 : 0.9;
      if (found.millis < share * sliceMs) return whole(found);
      earlierNodes += found.nodes;
    }
  } finally {
    library.onTick = () => {};
  }
}

/**
 * @param {Game} game
 * @param {ReviewJob} job
 * @param {(news: {progress: number}) => void} tell
 * @param {() => Promise<unknown>} isWanted
 * @returns {Promise<Review | undefined>}
 */
async function review(game, { sgf }, tell, isWanted) {
  game.readGame(sgf, 0, 0);
  const steps = game.review();
  try {
    while (await isWanted()) {
      const step = steps.next();
      if (step.done) return step.value;
      tell({ progress: step.value });
    }
  } finally {
    steps.return({ scores: [], findings: [] });
  }
}
