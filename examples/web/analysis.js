// The best moves of the position shown, as the search deepens; and setting a position up.
import { Engine } from "gomoku";
import { refresh } from "./panel.js";
import { COLOURS, nameOf, positionOf, study } from "./study.js";
import { table } from "./table.js";
import { Choice, addressNumber, chances, colourName, lineButtons, notify, notifyOfFailure, numberMenu, percent } from "./widgets.js";

/** @import { Analysis, Colour, Line, Watch } from "gomoku" */

const MOST_LINES = 8;
const MOST_MOVES_LISTED = 12;
/** Someone who is stepping through a game needs no search of each position on the way. */
const SETTLING_MS = 80;

// The book has one of many winning moves, and says nothing of the others.
const engine = new Engine(15, 15, { book: false });
const lineCount = numberMenu("line-count", 1, MOST_LINES);
const tool = new Choice("tool", refresh);
const turn = new Choice("turn", (colour) => setUp({ ...positionOf(study.rules), turn: /** @type {Colour} */ (colour) }));
/** @type {Watch | undefined} */
let watch;
/** @type {Analysis | undefined} */
let found;
let [isPaused, timer, pointedAt] = [false, 0, -1];

async function analyse() {
  const [seed, nodeLimit] = ["seed", "nodes"].map((key) => addressNumber(key, 0, Number.MAX_SAFE_INTEGER));
  if (seed) engine.setOption("seed", seed);
  engine.setOption("nodeLimit", nodeLimit);
  const own = (watch = study.bring(engine, study.shown).startSearch({ lines: Number(lineCount.value), endless: !nodeLimit }));
  for await (const analysis of own) {
    if (watch !== own) return;
    // After a pause it starts again from the first depth.
    if (own.hasEnded() || analysis.depth >= (found?.depth ?? 0)) found = analysis;
    refresh();
  }
}

function stop() {
  window.clearTimeout(timer);
  watch?.stop();
  watch = undefined;
}

function resume() {
  stop();
  // A tab that no one is looking at should not drain the battery.
  if (isPaused || document.hidden || byId("lines").closest("[hidden]") || study.rules.outcome() !== "playing") return;
  timer = window.setTimeout(() => analyse().catch(notifyOfFailure), SETTLING_MS);
}

/** @param {import("./study.js").Start} start */
function setUp(start) {
  try {
    study.begin(start);
  } catch (error) {
    notify("That position is not possible:", "Essa posição não é possível:", error);
  }
}

/** @param {Line} line */
function worth({ score, verdict }) {
  const words = { win: inLanguage("Wins", "Vence"), loss: inLanguage("Loses", "Perde"), draw: inLanguage("Draws", "Empata") };
  return verdict === "unknown" ? `${percent(score)}%` : words[verdict];
}

/** A row is replaced only when its moves change, so that a click or the focus on it survives. */
function listLines() {
  const [list, lines] = [byId("lines"), found?.lines ?? []];
  list.style.setProperty("--lines", lineCount.value);
  while (list.children.length > lines.length) list.lastChild?.remove();
  for (const [index, line] of lines.entries()) {
    const row = list.querySelectorAll("li")[index] ?? list.appendChild(element("li", "", element("b"), element("div")));
    const cells = line.moves.slice(0, MOST_MOVES_LISTED).map(nameOf);
    row.children[0].textContent = worth(line);
    if (row.dataset.moves !== cells.join("")) row.children[1].replaceWith(lineButtons(study.shown, cells));
    row.dataset.moves = cells.join("");
    row.onpointerenter = ({ pointerType }) => pointAt(pointerType === "mouse" ? index : -1);
    row.onpointerleave = () => pointAt(-1);
  }
}

/** @param {number} index */
function pointAt(index) {
  pointedAt = index;
  refresh();
}

function effort() {
  if (!found) return "";
  const nodes = found.nodes.toLocaleString(document.documentElement.lang);
  const mover = colourName(study.rules.toMove());
  return inLanguage(`${mover}'s chances · depth ${found.depth} · ${nodes} nodes`, `Chances das ${mover.toLowerCase()} · profundidade ${found.depth} · ${nodes} nós`);
}

lineCount.addEventListener("change", () => (address.update({ lines: lineCount.value }), analysisPanel.enter()));
document.addEventListener("visibilitychange", resume);
byId("pause").addEventListener("click", () => {
  isPaused = !isPaused;
  byId("pause").setAttribute("aria-pressed", String(isPaused));
  resume();
});

/**
 * Plays a move for whoever's turn it is.
 * @param {string} cell
 */
export function tryMove(cell) {
  if (table.allows(cell)) study.follow([cell]);
}

/** @type {import("./panel.js").Panel} */
export const analysisPanel = {
  readAddress() {
    lineCount.value = String(addressNumber("lines", 3, MOST_LINES));
  },

  enter() {
    [found, pointedAt] = [undefined, -1];
    resume();
  },

  leave: stop,

  choose(cell) {
    if (tool.value === "move") return tryMove(cell);
    const start = positionOf(study.rules);
    for (const colour of COLOURS) {
      const isAdded = colour === tool.value && !start[colour].includes(cell);
      start[colour] = [...start[colour].filter((other) => other !== cell), ...(isAdded ? [cell] : [])];
    }
    setUp(start);
  },

  render() {
    const [mover, outcome] = [study.rules.toMove(), study.rules.outcome()];
    const lines = found?.lines ?? [];
    turn.value = mover;
    listLines();
    byId("effort").textContent = effort();
    const ended = { playing: undefined, white_wins: 100, black_wins: 0, draw: 50 }[outcome];
    const white = found ? chances(mover === "white" ? found.score : -found.score) : ended;
    if (white !== undefined) byId("balance").style.width = `${white}%`;
    return {
      candidates: lines.map(({ move, score, verdict }, index) => ({
        cell: nameOf(move),
        label: { unknown: String(percent(score)), win: "✓", loss: "✗", draw: "=" }[verdict],
        kind: verdict === "loss" ? "lost" : index === 0 ? "best" : "",
      })),
      line: lines[pointedAt]?.moves.map(nameOf),
      ghost: tool.value !== "move" ? tool.value : outcome === "playing" ? mover : "",
    };
  },
};
