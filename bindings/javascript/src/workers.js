// Gives each job a worker. An engine goes back to the one that has its table, unless that is busy.
import { later, startWorker } from "#host";
import { GomokuError } from "./errors.js";
import { module } from "./instance.js";

/**
 * @typedef {object} Listener
 * @property {(news: {progress?: any, nodes?: number}) => void} onNews
 * @property {(result: any) => void} onResult
 * @property {(error: GomokuError) => void} onError
 */

/** @typedef {Listener & {message: {id: number, key: number, job: object}, isAwaited: boolean}} Job */

const MOST_IDLE_WORKERS = 4;
/** A search cannot be told to stop, so a worker that is still at a cancelled job by then is replaced. */
const PATIENCE_MS = 100;

/** @type {Set<Seat>} */
const seats = new Set();
let lastId = 0;

/** A worker, and those that replace it. */
class Seat {
  /**
   * The engines that it has a copy of.
   * @type {Set<number>}
   */
  keys = new Set();
  /** @type {Job | undefined} */
  job;
  /**
   * For each cancelled job that it has yet to end, the way to call off its replacement.
   * @type {Map<number, () => void>}
   */
  #cancelled = new Map();
  #worker = this.#start();

  #start() {
    const worker = startWorker(WORKER_SOURCE, (cause) => {
      if (worker === this.#worker) this.#fail(new GomokuError("internal", `the search's worker failed: ${cause}`));
    });
    worker.listen((message) => worker === this.#worker && this.#receive(message));
    worker.post({ module });
    return worker;
  }

  /** @param {Job} job */
  take(job) {
    this.job = job;
    this.keys.add(job.message.key);
    this.#worker.keepAlive(job.isAwaited);
    this.#worker.post(job.message);
  }

  /** @param {Job} job */
  cancel(job) {
    if (job !== this.job) return;
    this.#worker.post({ cancel: job.message.id });
    this.#cancelled.set(job.message.id, later(PATIENCE_MS, () => this.#replace()));
    this.#rest();
  }

  /** @param {number} key */
  forget(key) {
    if (this.keys.delete(key)) this.#worker.post({ forget: key });
  }

  /** @param {{id: number, isDone?: boolean, result?: unknown, error?: ConstructorParameters<typeof GomokuError>, progress?: unknown, nodes?: number}} message */
  #receive({ id, isDone, result, error, ...news }) {
    if (isDone) this.#cancelled.get(id)?.();
    if (isDone) this.#cancelled.delete(id);
    const { job } = this;
    if (job?.message.id !== id) return;
    if (!isDone) return job.onNews(news);
    if (error?.[0] === "internal") return this.#fail(new GomokuError(...error));
    this.#rest();
    if (error) job.onError(new GomokuError(...error));
    else job.onResult(result);
  }

  #rest() {
    this.job = undefined;
    this.#worker.keepAlive(false);
    if ([...seats].filter((seat) => !seat.job).length > MOST_IDLE_WORKERS) this.#leave();
  }

  #endWorker() {
    for (const callOff of this.#cancelled.values()) callOff();
    this.#cancelled.clear();
    this.keys.clear();
    this.#worker.end();
  }

  #leave() {
    this.#endWorker();
    seats.delete(this);
  }

  #replace() {
    if (!this.job) return this.#leave();
    this.#endWorker();
    this.#worker = this.#start();
    this.take(this.job);
  }

  /** @param {GomokuError} error */
  #fail(error) {
    const { job } = this;
    this.job = undefined;
    this.#leave();
    job?.onError(error);
  }
}

/** @param {number} key */
function seatFor(key) {
  const idle = [...seats].filter((seat) => !seat.job).sort((one, other) => one.keys.size - other.keys.size);
  const own = idle.find((seat) => seat.keys.has(key));
  if (own) return own;
  forget(key);
  if (idle[0] && (idle[0].keys.size === 0 || seats.size >= MOST_IDLE_WORKERS)) return idle[0];
  const seat = new Seat();
  seats.add(seat);
  return seat;
}

/**
 * Starts a job for the engine that `key` names, and gives a way to cancel it.
 * @param {number} key
 * @param {import("./worker.js").SearchJob | import("./worker.js").ReviewJob | import("./worker.js").Swap2Job} job
 * @param {Listener} listener It hears nothing after a cancellation.
 * @param {boolean} isAwaited Whether the job keeps a Node process alive.
 */
export function startJob(key, job, listener, isAwaited = true) {
  const [seat, started] = [seatFor(key), { ...listener, message: { id: ++lastId, key, job }, isAwaited }];
  seat.take(started);
  return () => seat.cancel(started);
}

/**
 * Frees the workers' copies of an engine.
 * @param {number} key
 */
export function forget(key) {
  for (const seat of seats) seat.forget(key);
}
