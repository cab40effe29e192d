// A decision of Swap2 in a worker, as the program sees it.
import { hastily } from "./haste.js";
import { startJob } from "./workers.js";

/** @import { Decision } from "./types.js" */

/**
 * Like a watch, it has a result, and can be stopped.
 * @param {number} key
 * @param {import("./game.js").Snapshot} snapshot
 * @param {(result?: Decision) => void} onEnd Called at once, before anything else hears of the end.
 */
export function startDecision(key, snapshot, onEnd) {
  let stop = () => {};
  /** @type {Promise<Decision>} */
  const result = new Promise((resolve, reject) => {
    const end = (/** @type {Decision | undefined} */ decision) => ((stop = () => {}), onEnd(decision));
    const onResult = (/** @type {Decision} */ decision) => (end(decision), resolve(decision));
    const onError = (/** @type {unknown} */ error) => (end(undefined), reject(error));
    const cancel = startJob(key, { snapshot, swap2: true }, { onNews() {}, onResult, onError });
    stop = () => {
      cancel();
      try {
        onResult(hastily(snapshot, (game) => game.swap2()));
      } catch (error) {
        onError(error);
      }
    };
  });
  return { result, stop: () => (stop(), result) };
}
