// The board, the rule and the opening of the next game.
import { emptyStart, study } from "./study.js";
import { field, numberMenu, ruleMenu, wordMenu } from "./widgets.js";

const [rows, cols, rule] = [numberMenu("rows", 5, 20), numberMenu("cols", 5, 20), ruleMenu("rule")];
const swap2 = wordMenu("swap2", {
  "": ["Any moves", "Jogadas livres"],
  you: ["Swap2: you open", "Swap2: você abre"],
  engine: ["Swap2: the rival opens", "Swap2: o rival abre"],
});
/** @type {import("./study.js").Start | undefined} */
let shownFor;

function begin() {
  const start = emptyStart([Number(rows.value), Number(cols.value)], /** @type {import("gomoku").Rule} */ (rule.value));
  study.begin({ ...start, swap2: swap2.value });
}

/** The stones that the engine opens Swap2 with are no loss. */
function isUntouched() {
  const { start, root, chosenAt } = study;
  const unasked = start.swap2 === "engine" && !chosenAt ? 3 : 0;
  return root.mainEnd().number <= unasked && start.white.length + start.black.length === 0;
}

/**
 * Moves that are pasted or opened follow the reader's choice and the link, but not the last file.
 * @param {string} name
 */
function assumeInFiles(name) {
  field("file-rule").value = name === "freestyle" ? "" : name;
}

for (const menu of [rows, cols, rule, swap2]) menu.addEventListener("change", () => isUntouched() && begin());
for (const id of ["new-game", "clear"]) {
  byId(id).addEventListener("click", () => (begin(), byId("board").scrollIntoView({ block: "nearest" })));
}
rule.addEventListener("change", () => assumeInFiles(rule.value));
study.addEventListener("change", () => {
  const { start } = study;
  if (shownFor === start) return;
  if (!shownFor && !start.file) assumeInFiles(start.rule);
  [rows.value, cols.value, rule.value, swap2.value] = [...start.size.map(String), start.rule, start.swap2];
  const { name, win } = RULES[start.rule];
  byId("rule-words").replaceChildren(start.rule === "freestyle" ? "" : element("b", "", both(...name), ". "), both(...win));
  shownFor = start;
});
