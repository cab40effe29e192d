// What a search gives when it is stopped before its worker has said anything.
import { Game } from "./game.js";
import { library } from "./instance.js";

/** Enough for the first depth, which is all that a search stopped at once has time for. */
const HASTY_NODES = 128n;

/**
 * Searches a copy of a game on the program's own thread.
 * @template T
 * @param {import("./game.js").Snapshot} snapshot
 * @param {(game: Game) => T} search
 */
export function hastily(snapshot, search) {
  const game = new Game(library, ...snapshot.size);
  try {
    game.adopt({ ...snapshot, options: { ...snapshot.options, node_limit: HASTY_NODES } });
    return search(game);
  } finally {
    game.call("free");
  }
}
