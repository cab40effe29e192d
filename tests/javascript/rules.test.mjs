// The rules, forbidden points, fouls and Swap2.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as gomoku from "gomoku";
import { ENDLESS, engineAt, refused } from "./support.mjs";

const DOUBLE_THREE = "1. f8 a1 2. g8 o1 3. h6 a15 4. h7 o15";
/** White's d1 would make six. */
const SIX_ON_OFFER = "a1a9b1c9c1e9e1g9f1i9";

test("a forbidden point is listed and drawn, and loses", async () => {
  const engine = engineAt(DOUBLE_THREE, { rule: "renju" });
  assert.deepEqual([engine.rule(), engine.forbidden(), engine.foulAt(7, 7), engine.foul()], ["renju", [[7, 7]], "double_three", null]);
  assert.match(engine.diagram(), /O O \*/);
  engine.play(7, 7);
  assert.deepEqual([engine.outcome(), engine.foul()], ["black_wins", "double_three"]);
  assert.equal(gomoku.evaluate(15, 15, [engine.markedBoard()], "renju")[0].value, 1);
  await refused("bad_argument", () => engine.setOption("rule", "pente"));
});

test("the worker searches and reviews under each game's own rule", async () => {
  const engine = engineAt(SIX_ON_OFFER);
  assert.deepEqual((await engine.search()).move, [0, 3]);
  engine.readGame(engineAt(SIX_ON_OFFER, { rule: "renju" }).writeGame());
  assert.notDeepEqual((await engine.search()).move, [0, 3]);
  engine.play(0, 3);
  assert.equal((await engine.review()).scores.at(-1), -1000);
  engine.readGame(SIX_ON_OFFER);
  assert.deepEqual(await engine.playBest(), [0, 3]);
});

test("a decision of Swap2 is played, keeps the engine busy, and can be aborted", async () => {
  const engine = new gomoku.Engine(15, 15, { rule: "standard", ...ENDLESS });
  const abort = new AbortController();
  const opening = engine.swap2({ signal: abort.signal });
  await refused("busy", () => engine.play(0, 0));
  abort.abort();
  assert.deepEqual(await opening, { colour: null, moves: engine.moves() });
  engine.setOption("nodeLimit", 300);
  const { colour, moves } = await engine.swap2();
  assert.equal(colour, ["white", "black", null][moves.length]);
  assert.deepEqual(engine.moves().slice(3), moves);
  engine.readGame("h8");
  await refused("bad_argument", () => engine.swap2());
});

test("the global game takes a rule, and opens by Swap2", async () => {
  gomoku.setOption("nodeLimit", 300);
  gomoku.setOption("rule", "renju");
  assert.equal((await gomoku.startSwap2(15, 15)).moves.length, 3);
  await refused("bad_argument", () => gomoku.startSwap2(15, 15, [[7, 7]]));
  assert.deepEqual(await gomoku.joga(-1, -1), gomoku.lastMove());
  await refused("off_board", () => gomoku.joga(-1, -1));
  assert.deepEqual([gomoku.getOption("rule"), gomoku.forbidden(), gomoku.foul()], [4, [], null]);
  gomoku.release();
  assert.equal(gomoku.getOption("rule"), 0);
});
