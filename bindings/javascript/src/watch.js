// A search in a worker, as the program sees it.
import { hastily } from "./haste.js";
import { now } from "./library.js";
import { startJob } from "./workers.js";

/** @import { SearchJob } from "./worker.js" */
/** @import { Analysis } from "./types.js" */

let isWarm = false;

/**
 * Follows a search in the background. `for await` gives its news as they come, and last its result.
 * Leaving that loop stops it.
 */
export class Watch {
  /** @type {Analysis | null} */
  #latest = null;
  #hasEnded = false;
  /** @type {(() => void)[]} */
  #waiting = [];
  #job;
  #cancel;
  /** @type {(analysis: Analysis) => void} */
  #finish = () => {};
  /** @type {(error: unknown) => void} */
  #fail = () => {};

  /**
   * Engine.startSearch makes one.
   * @param {number} key
   * @param {SearchJob} job
   * @param {(result?: Analysis) => void} onEnd Called at once, before anything else hears of the end.
   * @param {boolean} [isAwaited]
   */
  constructor(key, job, onEnd, isAwaited) {
    /**
     * What the search has found by its end.
     * @type {Promise<Analysis>}
     */
    this.result = new Promise((resolve, reject) => {
      const end = (/** @type {Analysis | undefined} */ result) => {
        this.#hasEnded = true;
        onEnd(result);
        this.#tell(result ?? this.#latest);
      };
      this.#finish = (result) => (end(result), resolve(result));
      this.#fail = (error) => (end(undefined), reject(error));
    });
    // No one need ask for the result.
    this.result.catch(() => {});
    this.#job = job;
    this.#cancel = startJob(key, job, {
      onNews: ({ progress, nodes = 0 }) => {
        const known = progress ?? this.#latest;
        if (known) this.#tell(this.#upToDate(known, nodes));
      },
      onResult: (result) => this.#finish(this.#upToDate(result)),
      onError: this.#fail,
    }, isAwaited);
    // This thread's first search builds tables. It does so while the first worker starts, and not in a stop.
    if (!isWarm) hastyAnalysis(job);
    isWarm = true;
  }

  /** The last depth finished, or null before the first. Once the search has ended, it is the result. */
  latest() {
    return this.#latest;
  }

  /** Whether the search has ended. */
  hasEnded() {
    return this.#hasEnded;
  }

  /** Ends the search at once, and gives its best moves so far. */
  stop() {
    if (!this.#hasEnded) {
      this.#cancel();
      try {
        this.#finish(this.#upToDate(this.#latest ?? hastyAnalysis(this.#job)));
      } catch (error) {
        this.#fail(error);
      }
    }
    return this.result;
  }

  /** @returns {AsyncGenerator<Analysis, void>} */
  async *[Symbol.asyncIterator]() {
    try {
      for (let given = null; !this.#hasEnded; ) {
        if (this.#latest && this.#latest !== given) yield (given = this.#latest);
        else await new Promise((resume) => this.#waiting.push(() => resume(undefined)));
      }
      yield await this.result;
    } finally {
      this.stop();
    }
  }

  /**
   * @param {Analysis} analysis
   * @param {number} nodes
   */
  #upToDate(analysis, nodes = 0) {
    return { ...analysis, nodes: Math.max(analysis.nodes, nodes), millis: now() - this.#job.started };
  }

  /** @param {Analysis | null} analysis */
  #tell(analysis) {
    this.#latest = analysis;
    for (const resume of this.#waiting.splice(0)) resume();
  }
}

/** @param {SearchJob} job */
function hastyAnalysis({ snapshot, lines, toPlay }) {
  return hastily(snapshot, (game) => game.search({ lines, toPlay }));
}
