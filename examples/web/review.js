// What went wrong in the game: the graph, and the moves that cost most.
import { tryMove } from "./analysis.js";
import { refresh } from "./panel.js";
import { nameOf, study } from "./study.js";
import { chances, lineButtons, notifyOfFailure, percent } from "./widgets.js";

/** @import { Finding, Review } from "gomoku" */
/** @import { Step } from "./tree.js" */

const MS_A_POSITION = 150;

const progress = labelled(/** @type {HTMLProgressElement} */ (byId("review-progress")), "Reviewing", "Revisando");
/** @type {AbortController | undefined} */
let running;
/**
 * The steps are those of the line that was reviewed.
 * @type {Review & {steps: Step[], graph: Graph} | undefined}
 */
let whole;
/**
 * The game that has been reviewed unasked, which happens once each time that the mode is entered.
 * @type {Step | undefined}
 */
let offeredFor;

async function review() {
  stop();
  const [own, end, opening] = [(running = new AbortController()), study.shown.end(), study.chosenAt];
  const engine = study.record(end);
  progress.value = 0;
  try {
    engine.setOption("timeMs", MS_A_POSITION);
    engine.setOption("reserveMs", 0);
    const result = await engine.review({ signal: own.signal, onProgress: (share) => (progress.value = share) });
    // Swap2's stones are placed to favour neither colour, so they are no mistakes.
    if (result) present({ ...result, findings: result.findings.filter(({ number }) => number > opening) }, end.path(), opening);
  } catch (error) {
    notifyOfFailure(error);
  }
  engine.close();
  if (running === own) running = undefined;
  refresh();
}

function stop() {
  running?.abort();
  running = undefined;
}

/** @param {Finding} finding */
const isDecisive = ({ missedWin, allowedWin }) => missedWin || allowedWin.length > 0;

/**
 * @param {Review} result
 * @param {Step[]} steps
 * @param {number} opening
 */
function present(result, steps, opening) {
  const dots = result.findings.map((finding) => ({ number: finding.number, kind: isDecisive(finding) ? "bad" : "warn" }));
  const graph = new Graph(result.scores.map(chances), dots, Math.min(opening, steps.length - 1), (moves) => steps[moves] && study.show(steps[moves]));
  whole = { ...result, steps, graph };
  byId("graph").replaceChildren(graph.svg);
  byId("findings").replaceChildren(...result.findings.map((finding) => findingItem(finding, steps)));
}

/**
 * @param {Finding} finding
 * @param {Step[]} steps
 */
function findingItem(finding, steps) {
  const { number, colour, played, scoreBefore, scoreAfter, missedWin, better, allowedWin } = finding;
  const heading = element(
    "button",
    "finding-heading",
    element("span", `stone ${colour}`),
    element("b", "", `${number}. `, cellText(nameOf(played), study.size)),
    missedWin ? element("span", "badge bad", both("Missed a forced win", "Deixou escapar uma vitória forçada")) : "",
    allowedWin.length > 0 ? element("span", "badge bad", both("Allowed a forced win", "Permitiu uma vitória forçada")) : "",
    isDecisive(finding) ? "" : element("span", "badge warn", both("Mistake", "Erro")),
    element("span", "muted number", `${percent(scoreBefore)}% → ${percent(scoreAfter)}%`),
  );
  heading.addEventListener("click", () => (study.show(steps[number]), byId("board").scrollIntoView({ block: "nearest" })));
  /** @type {(words: HTMLElement, from: Step, moves: import("gomoku").Move[]) => HTMLElement[]} */
  const line = (words, from, moves) => (moves.length > 0 ? [element("p", "", words), lineButtons(from, moves.map(nameOf))] : []);
  return element(
    "li",
    "finding",
    heading,
    ...line(both("Better was:", "Era melhor:"), steps[number - 1], better),
    ...line(both("The opponent can now win with:", "O adversário agora pode vencer com:"), steps[number], allowedWin),
  );
}

function summary() {
  if (running) return inLanguage("Reviewing…", "Revisando…");
  if (study.root.children.length === 0) return inLanguage("Play a game, or open one below.", "Jogue uma partida, ou abra uma abaixo.");
  if (!whole) return "";
  const count = whole.findings.length;
  if (count === 0) return inLanguage("The engine found no mistake.", "O motor não encontrou nenhum erro.");
  return inLanguage(`Turning points: ${count}`, `Momentos decisivos: ${count}`);
}

byId("review").addEventListener("click", () => (review(), refresh()));
byId("stop-review").addEventListener("click", () => (stop(), refresh()));

/** @type {import("./panel.js").Panel} */
export const reviewPanel = {
  readAddress() {},

  enter() {
    if (offeredFor === study.root) return;
    offeredFor = study.root;
    stop();
    const isOfThisGame = whole?.steps[0] === study.root && whole.steps.every((step) => step.parent?.children.includes(step) ?? true);
    if (isOfThisGame && whole?.steps.at(-1)?.children.length === 0) return;
    whole = undefined;
    for (const id of ["graph", "findings"]) byId(id).replaceChildren();
    if (study.root.children.length > 0) review();
  },

  leave() {
    stop();
    offeredFor = undefined;
  },

  choose: tryMove,

  render() {
    const { shown, rules } = study;
    const isReviewed = whole?.steps[shown.number] === shown;
    progress.hidden = byId("stop-review").hidden = !running;
    byId("review").hidden = Boolean(running) || shown.end().number === 0 || whole?.steps.at(-1) === shown.end();
    byId("review-summary").textContent = summary();
    const white = whole && isReviewed ? percent(whole.scores[shown.number]) : undefined;
    const shares = white === undefined ? [] : [element("span", "stone white"), ` ${white}% `, element("span", "stone black"), ` ${100 - white}%`];
    byId("chances").replaceChildren(...shares);
    // Off the line, the graph shows where it was left.
    whole?.graph.follow(shown.path().findLastIndex((step, index) => whole?.steps[index] === step));
    const finding = whole?.findings.find(({ number }) => isReviewed && number === shown.number);
    whole?.findings.forEach((each, index) => byId("findings").children[index].setAttribute("aria-current", String(each === finding)));
    /** @type {Mark[]} */
    const marks = finding ? [{ cell: shown.cell, kind: "bad" }] : [];
    if (finding?.better[0]) marks.push({ cell: nameOf(finding.better[0]), kind: "good" });
    return { marks, ghost: rules.outcome() === "playing" ? rules.toMove() : "" };
  },
};
