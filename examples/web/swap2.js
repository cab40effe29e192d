// Where the Swap2 opening stands, in the position shown.
import { study } from "./study.js";

const [FIRST_STONES, ALL_STONES] = [3, 5];

/** Whether no colour has been taken yet. */
export function isOpening() {
  const { start, shown, chosenAt } = study;
  const isSwap2 = start.swap2 !== "" && start.white.length + start.black.length === 0 && start.turn === "white";
  return isSwap2 && (chosenAt ? shown.number < chosenAt : shown.number <= ALL_STONES);
}

/**
 * Whether the opponent's seat has the turn after some moves of the opening.
 * @param {number} moves
 */
export const isOpponentsSeat = (moves) => (moves < FIRST_STONES || moves === ALL_STONES) === (study.start.swap2 === "engine");

/** Whether a colour can be taken here. */
export const isChoice = () => isOpening() && [FIRST_STONES, ALL_STONES].includes(study.shown.number);

/** Whether two more stones can be placed instead. */
export const isFirstChoice = () => isChoice() && study.shown.number === FIRST_STONES;

/**
 * What a person is asked to do.
 * @param {boolean} isChoosing
 */
export function request(isChoosing) {
  const next = study.shown.number + 1;
  const last = next > FIRST_STONES ? ALL_STONES : FIRST_STONES;
  if (!isChoosing) return inLanguage(`Swap2: place stone ${next} of ${last}.`, `Swap2: ponha a peça ${next} de ${last}.`);
  if (isFirstChoice()) return inLanguage("Swap2: take a colour, or place two more.", "Swap2: escolha uma cor, ou ponha mais duas peças.");
  return inLanguage("Swap2: take a colour.", "Swap2: escolha uma cor.");
}
