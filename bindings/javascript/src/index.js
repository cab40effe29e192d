// A five-in-a-row engine. `start` and `joga` play the one global game, and an `Engine` plays any other.
export { Engine, MAX_FILE_BYTES } from "./engine.js";
export { GomokuError } from "./errors.js";
export { forbidden, foul, getOption, joga, lastMove, outcome, release, setOption, start, startSwap2, version } from "./global.js";
export { LAST_MOVE, PREVIOUS_MOVE, evaluate } from "./network.js";
export { Watch } from "./watch.js";

/** @typedef {import("./types.js").Analysis} Analysis */
/** @typedef {import("./types.js").Colour} Colour */
/** @typedef {import("./types.js").Decision} Decision */
/** @typedef {import("./types.js").Finding} Finding */
/** @typedef {import("./types.js").Foul} Foul */
/** @typedef {import("./types.js").Line} Line */
/** @typedef {import("./types.js").Move} Move */
/** @typedef {import("./types.js").Options} Options */
/** @typedef {import("./types.js").Outcome} Outcome */
/** @typedef {import("./types.js").Review} Review */
/** @typedef {import("./types.js").Rule} Rule */
/** @typedef {import("./types.js").Verdict} Verdict */
