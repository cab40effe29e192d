// Keeps the board, the panel of the present mode and the address in step.
import { analysisPanel } from "./analysis.js";
import { listenForFiles } from "./files.js";
import "./moves.js";
import "./next-game.js";
import { page, refresh } from "./panel.js";
import { playPanel } from "./play.js";
import { reviewPanel } from "./review.js";
import { COLOURS, moveOf, study } from "./study.js";
import { table } from "./table.js";
import { Choice, called, colourName, field, foulName, notify } from "./widgets.js";

/** @type {Record<string, import("./panel.js").Panel>} */
const PANELS = { play: playPanel, analyse: analysisPanel, review: reviewPanel };

const LOSSES = {
  forfeit: ["lost by forfeit", "perderam por desclassificação"],
  foul: ["lost by a foul", "perderam por falta"],
  timeout: ["lost on time", "perderam por tempo"],
  resignation: ["resigned", "desistiram"],
  loss: ["lost", "perderam"],
};

const mode = new Choice("mode", switchTo);
const controls = new Controls(table.svg, (moves) => study.show(study.shown.end().path()[moves]));
let panel = playPanel;

function showMode() {
  panel.leave();
  panel = PANELS[mode.value];
  for (const part of document.querySelectorAll("[data-mode]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-mode")?.includes(mode.value));
  }
}

/** @param {string} name */
function switchTo(name) {
  mode.value = name;
  address.update({ mode: name });
  controls.stop();
  showMode();
  panel.enter();
  refresh();
}

function followAddress() {
  mode.value = address.get("mode");
  for (const each of Object.values(PANELS)) each.readAddress();
  showMode();
  try {
    study.readAddress();
  } catch (error) {
    notify("The address holds no whole game:", "O endereço não contém uma partida inteira:", error);
  }
}

/** What anyone would say of the position, with no panel to add to it. */
function usualStatus() {
  const [outcome, mover] = [study.rules.outcome(), colourName(study.rules.toMove())];
  const [ruled, cause] = study.ruling().split("_");
  if (ruled === "white" || ruled === "black") {
    const [english, portuguese] = new Map(Object.entries(LOSSES)).get(cause) ?? LOSSES.loss;
    return `${colourName(ruled)} ${inLanguage(english, portuguese)}.`;
  }
  if (ruled === "void") return inLanguage("No result.", "Sem resultado.");
  if (outcome === "playing" && ruled !== "draw") return inLanguage(`${mover} to move.`, `${mover} jogam.`);
  if (outcome === "draw" || ruled === "draw") return inLanguage("A draw.", "Empate.");
  const winner = colourName(outcome === "white_wins" ? "white" : "black");
  return inLanguage(`${winner} wins.`, `${winner} venceram.`);
}

/** The last move, and what was wrong with it. */
function lastMove() {
  const [{ cell, number }, foul] = [study.shown, study.rules.foul()];
  const [mover, fault] = [colourName(study.colourOf(number)), foul ? `${inLanguage(", a foul", ", uma falta")}: ${foulName(foul)}` : ""];
  return cell ? `${mover} ${inLanguage("played", "jogaram")} ${called(cell)}${fault}. ` : "";
}

/** What the last tap has to say, if it played nothing. */
function answerToTap() {
  const [name, foul] = [called(table.aimed || table.refused), table.refused && study.rules.foulAt(...moveOf(table.refused))];
  if (foul) return inLanguage(`${name} is forbidden: ${foulName(foul)}.`, `${name} é proibida: ${foulName(foul)}.`);
  return table.aimed && inLanguage(`Tap ${name} again to play there.`, `Toque em ${name} de novo para jogar.`);
}

/** @param {string} status */
function announce(status) {
  const answer = answerToTap();
  const [before, news] = answer ? ["", answer] : [lastMove(), status];
  // A screen reader speaks each change, so there is none while the words stay.
  if (byId("status").textContent !== before + news) byId("status").replaceChildren(before, element("b", "", news));
}

function render() {
  const { status = usualStatus(), names = study.start.names, ...overlay } = panel.render();
  table.draw(overlay);
  announce(status);
  field("black-first").checked = convention.isInternational;
  controls.follow(study.shown.number, study.shown.end().number);
  for (const [side, colour] of COLOURS.entries()) {
    const player = byId(`${colour}-player`);
    player.querySelector(".replay-name")?.replaceChildren(names[side] || colourName(colour));
    player.setAttribute("aria-current", String(study.rules.outcome() === "playing" && study.rules.toMove() === colour));
  }
}

byId("controls").append(controls.buttons);
byId("numbers").addEventListener("change", render);
page.addEventListener("refresh", render);
document.addEventListener("languagechange", render);
document.addEventListener("conventionchange", render);
byId("black-first").addEventListener("change", () => convention.toggle());
for (const [side, colour] of COLOURS.entries()) {
  for (const name of document.querySelectorAll(`[data-colour="${colour}"]`)) {
    name.append(either((isInternational) => both(...colourWords(side, isInternational))));
  }
}
table.addEventListener("aim", render);
table.addEventListener("choose", (event) => (panel.choose(/** @type {CustomEvent} */ (event).detail), render()));
study.addEventListener("change", () => {
  byId("notice").hidden = true;
  panel.enter();
  render();
});
address.addEventListener("change", followAddress);
listenForFiles(() => switchTo("review"));
byId("unready").remove();
byId("application").hidden = false;
followAddress();
