// A game against the engine, or between two people.
import { Engine } from "gomoku";
import { refresh } from "./panel.js";
import { COLOURS, nameOf, study } from "./study.js";
import { isChoice, isFirstChoice, isOpening, isOpponentsSeat, request } from "./swap2.js";
import { table } from "./table.js";
import { Choice, addressNumber, called, colourName, field, notifyOfFailure } from "./widgets.js";

/** @import { Colour } from "gomoku" */

const USUAL_LEVEL = 4;
/** A reply that came sooner would be hard to tell from one's own move. */
const LEAST_REPLY_MS = 250;
const LEVEL_NAMES = [["beginner", "iniciante"], ["easy", "fácil"], ["medium", "médio"], ["hard", "difícil"], ["full strength", "força total"]];

const [opponent, adviser] = [new Engine(15, 15), new Engine(15, 15)];
const level = field("level");
const engineColour = new Choice("engine", (engine) => changeSettings({ engine }));
/** @type {{engine: Engine, abort: AbortController} | undefined} */
let thought;
let hint = "";
/**
 * The position in which a person has chosen to place two more stones.
 * @type {import("./tree.js").Step | undefined}
 */
let placingAt;

const isPlaying = () => study.rules.outcome() === "playing";
const hasEngine = () => engineColour.value !== "none";
const isEnginesTurn = () => isPlaying() && isEngines(study.shown.number);
const isChoosing = () => isChoice() && !isEnginesTurn() && placingAt !== study.shown;
const mayPlace = () => isPlaying() && !isEnginesTurn() && !isChoosing();
/** In Swap2 it places its stones together, so it cannot go on from between them. */
const canReply = () => isEnginesTurn() && (!isOpening() || isChoice() || study.shown.number === 0);

/**
 * Whether the engine has the turn after some of the moves shown.
 * @param {number} moves
 */
function isEngines(moves) {
  if (isOpening() || moves < study.chosenAt) return hasEngine() && isOpponentsSeat(moves);
  return study.colourOf(moves + 1) === engineColour.value;
}

/** @param {string[]} cells */
function play(...cells) {
  const step = cells.reduce((last, cell) => last.after(cell), study.shown);
  step.promote();
  study.show(step);
}

/**
 * Ends Swap2.
 * @param {Colour} colour The engine's.
 * @param {string[]} cells Its move, if it has taken black.
 */
function settleColours(colour, ...cells) {
  if (hasEngine()) address.update({ engine: (engineColour.value = colour) });
  study.chosenAt = study.shown.number;
  play(...cells);
}

/** @param {string[]} cells */
function place(...cells) {
  if (isOpening()) study.chosenAt = 0;
  play(...cells);
}

/** @param {Record<string, string>} values */
function changeSettings(values) {
  address.update(values);
  playPanel.enter();
  refresh();
}

function stopThinking() {
  thought?.abort.abort();
  [thought, hint] = [undefined, ""];
}

/**
 * @template T
 * @param {Engine} engine
 * @param {(request: {signal: AbortSignal}) => Promise<T>} search
 * @param {(found: T) => void} use Not called if the game has gone on meanwhile.
 */
async function think(engine, search, use) {
  stopThinking();
  const own = (thought = { engine, abort: new AbortController() });
  const pause = new Promise((resume) => setTimeout(resume, study.shown.cell ? LEAST_REPLY_MS : 0));
  try {
    study.bring(engine, study.shown);
    const [found] = await Promise.all([search({ signal: own.abort.signal }), pause]);
    if (thought !== own) return;
    thought = undefined;
    use(found);
  } catch (error) {
    if (thought === own) thought = undefined;
    notifyOfFailure(error);
  }
  refresh();
}

function reply() {
  stopThinking();
  opponent.setOption("level", level.valueAsNumber);
  if (!isOpening()) return think(opponent, (until) => opponent.playBest(until), (move) => play(nameOf(move)));
  return think(opponent, (until) => opponent.swap2(until), ({ colour, moves }) => {
    if (colour) settleColours(colour, ...moves.map(nameOf));
    else place(...moves.map(nameOf));
  });
}

/** The position before a person's last move, or before the colour that a person took since. */
function lastOwnTurn() {
  const { shown, chosenAt } = study;
  const isOwnChoice = (/** @type {number} */ moves) => moves > 0 && moves === chosenAt && !(hasEngine() && isOpponentsSeat(moves));
  const path = shown.path();
  const moved = path.findLast(({ number }) => number < shown.number && !isEngines(number));
  const chose = path.find(({ number }) => isOwnChoice(number));
  const isChoiceLast = chose && chose.number > (moved?.number ?? -1);
  const step = isChoiceLast ? chose : moved;
  return step && { step, reopens: Boolean(isChoiceLast) || step.number < chosenAt };
}

level.addEventListener("input", () => changeSettings({ level: level.value }));
byId("move-now").addEventListener("click", () => (reply(), refresh()));
byId("hint").addEventListener("click", () => (think(adviser, (until) => adviser.playBest(until), (move) => (hint = nameOf(move))), refresh()));
byId("undo").addEventListener("click", () => {
  const turn = lastOwnTurn();
  if (!turn) return;
  for (const step of study.shown.path().slice(turn.step.number + 1).reverse()) step.takeBack();
  if (turn.reopens) study.chosenAt = 0;
  placingAt = undefined;
  study.show(turn.step);
});
byId("take-white").addEventListener("click", () => (settleColours("black"), table.focus()));
byId("take-black").addEventListener("click", () => (settleColours("white"), table.focus()));
byId("place-two").addEventListener("click", () => ((placingAt = study.shown), refresh(), table.focus()));

/** Said until the person has moved. */
function enginesChoice() {
  const { chosenAt, shown } = study;
  const isNews = chosenAt > 0 && isOpponentsSeat(chosenAt) && shown.number <= chosenAt + 1;
  const taken = colourName(/** @type {Colour} */ (engineColour.value));
  return isNews ? inLanguage(`The engine takes ${taken}. `, `O motor fica com as ${taken.toLowerCase()}. `) : "";
}

function status() {
  if (thought) return inLanguage("The engine is thinking…", "O motor está pensando…");
  if (hint) return inLanguage(`Hint: ${called(hint)}.`, `Dica: ${called(hint)}.`);
  if (isOpening() && !isEnginesTurn()) return request(isChoosing());
  if (!hasEngine() || study.ruling() || study.rules.outcome() === "draw" || isEnginesTurn()) return undefined;
  if (isPlaying()) return enginesChoice() + inLanguage("Your move.", "Sua vez.");
  const hasLost = study.rules.outcome().startsWith(engineColour.value);
  return hasLost ? inLanguage("The engine wins.", "O motor venceu.") : inLanguage("You win!", "Você venceu!");
}

/** @type {import("./panel.js").Panel} */
export const playPanel = {
  readAddress() {
    engineColour.value = address.get("engine");
    level.valueAsNumber = addressNumber("level", USUAL_LEVEL, 10);
  },

  enter() {
    stopThinking();
    // Where the game already goes on, someone is looking back at it.
    if (canReply() && study.shown.children.length === 0 && !study.ruling()) reply();
  },

  leave: stopThinking,

  choose(cell) {
    if (mayPlace() && table.allows(cell)) place(cell);
  },

  render() {
    const [english, portuguese] = LEVEL_NAMES[level.value === "10" ? 4 : Math.min(3, (level.valueAsNumber - 1) >> 1)];
    byId("level-name").textContent = `${level.value} · ${inLanguage(english, portuguese)}`;
    level.disabled = !hasEngine();
    field("undo").disabled = !lastOwnTurn();
    field("hint").disabled = !mayPlace() || isOpening();
    byId("swap2-choices").hidden = !isChoosing();
    byId("place-two").hidden = !isFirstChoice();
    byId("colour-undecided").hidden = !isOpening() || !hasEngine();
    byId("move-now").hidden = !canReply() || thought !== undefined;
    const engineName = inLanguage(`Engine, level ${level.value}`, `Motor, nível ${level.value}`);
    const names = COLOURS.map((colour) => (colour === engineColour.value ? engineName : inLanguage("You", "Você")));
    return {
      status: status(),
      names: hasEngine() && !isOpening() ? names : undefined,
      marks: hint ? [{ cell: hint, kind: "good" }] : [],
      ghost: mayPlace() ? study.rules.toMove() : "",
    };
  },
};
