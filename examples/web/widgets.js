// Small parts that the panels share.
import { COLOURS, study } from "./study.js";

/** @import { Colour } from "gomoku" */

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** A group of radio buttons. */
export class Choice {
  #inputs;

  /**
   * @param {string} name
   * @param {(value: string) => void} onChange
   */
  constructor(name, onChange) {
    this.#inputs = /** @type {HTMLInputElement[]} */ ([...document.getElementsByName(name)]);
    for (const input of this.#inputs) {
      input.addEventListener("change", () => onChange(input.value));
      // A click keeps no focus, so that the arrows go on stepping through the game.
      input.addEventListener("click", (event) => event.detail > 0 && input.blur());
    }
  }

  get value() {
    return this.#inputs.find(({ checked }) => checked)?.value ?? "";
  }

  /** One that is not a choice picks the first. */
  set value(value) {
    (this.#inputs.find((input) => input.value === value) ?? this.#inputs[0]).checked = true;
  }
}

/**
 * Gives a menu the numbers from `least` to `most`.
 * @param {string} id
 * @param {number} least
 * @param {number} most
 */
export function numberMenu(id, least, most) {
  byId(id).append(...Array.from({ length: most - least + 1 }, (_, index) => new Option(String(least + index))));
  return field(id);
}

/**
 * Gives a menu choices that follow the page's language.
 * @param {string} id
 * @param {Record<string, [string, string]>} words By each choice's value.
 */
export function wordMenu(id, words) {
  const options = Object.keys(words).map((value) => new Option("", value));
  const name = () => options.forEach((option) => (option.text = inLanguage(...words[option.value])));
  document.addEventListener("languagechange", name);
  name();
  byId(id).append(...options);
  return field(id);
}

/**
 * @param {string} id
 * @param {Record<string, [string, string]>} others Choices that come before the rules.
 */
export function ruleMenu(id, others = {}) {
  return wordMenu(id, { ...others, ...Object.fromEntries(Object.entries(RULES).map(([rule, { name }]) => [rule, name])) });
}

/**
 * A whole number of the address, or `usual` if it has none in the range.
 * @param {string} key
 * @param {number} usual
 * @param {number} most
 */
export function addressNumber(key, usual, most) {
  const number = Number(address.get(key));
  return Number.isInteger(number) && number >= 1 && number <= most ? number : usual;
}

/** @param {Colour} colour */
export const colourName = (colour) => inLanguage(...colourWords(COLOURS.indexOf(colour)));

/**
 * What a cell of the game is called now.
 * @param {string} cell
 */
export const called = (cell) => cellName(cell, study.size);

/** @param {import("gomoku").Foul} foul */
export const foulName = (foul) => inLanguage(...FOULS[foul]);

/** @param {number} score */
export const chances = (score) => 50 + score / 20;

/**
 * Only an exact result is shown as 0 or 100.
 * @param {number} score
 */
export const percent = (score) => (Math.abs(score) === 1000 ? chances(score) : 50 + Math.sign(score) * Math.min(49, Math.round(Math.abs(score) / 20)));

/**
 * A button for a move.
 * @param {number} number
 * @param {(Node | string)[]} content
 * @param {() => void} choose
 */
export function moveButton(number, content, choose) {
  const button = element("button", study.colourOf(number), ...content);
  button.addEventListener("click", choose);
  return button;
}

/**
 * Buttons that put the moves of a line on the board.
 * @param {import("./tree.js").Step} from
 * @param {string[]} cells
 */
export function lineButtons(from, cells) {
  const choose = (/** @type {number} */ count) => {
    study.follow(cells, from, count);
    byId("board").scrollIntoView({ block: "nearest" });
  };
  return element("div", "variation", ...cells.map((cell, index) => moveButton(from.number + index + 1, [cellText(cell, study.size)], () => choose(index + 1))));
}

/**
 * Tells of a fault. The library's own words are in English.
 * @param {string} english
 * @param {string} portuguese
 * @param {unknown} cause
 */
export function notify(english, portuguese, cause) {
  const notice = byId("notice");
  notice.replaceChildren(both(english, portuguese), " ", cause instanceof Error ? cause.message : String(cause));
  notice.hidden = false;
  notice.scrollIntoView({ block: "nearest" });
}

/** @param {unknown} cause */
export const notifyOfFailure = (cause) => notify("The engine failed:", "O motor falhou:", cause);
