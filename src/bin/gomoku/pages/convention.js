// What the page calls the rows and the colours: the address's choice, or else the page's own.
//
// It changes only what is seen. In the data, the classes and the address, white moves first and row 1
// is on top.
/* exported cellName, cellText, colourWords, convention, either */

const CONVENTIONS = ["course", "international"];

/** `document` fires `conventionchange` when it changes. */
const convention = {
  usual: document.documentElement.dataset.convention ?? "course",

  /** Whether black moves first, and row 1 is at the bottom. */
  get isInternational() {
    return document.documentElement.dataset.convention === "international";
  },

  /** @param {string} wanted One that is not known gives the page's own. */
  choose(wanted) {
    const name = CONVENTIONS.includes(wanted) ? wanted : this.usual;
    address.update({ convention: name === this.usual ? "" : name });
    if (name === document.documentElement.dataset.convention) return;
    document.documentElement.dataset.convention = name;
    document.dispatchEvent(new Event("conventionchange"));
  },

  toggle() {
    this.choose(CONVENTIONS[this.isInternational ? 0 : 1]);
  },
};

/**
 * A text that follows the page's convention by itself.
 * @param {(isInternational: boolean) => Node | string} textFor
 */
function either(textFor) {
  return element("span", "", ...CONVENTIONS.map((name, index) => element("span", name, textFor(index === 1))));
}

/**
 * What a cell is called. One that is off the board stays as it is.
 * @param {string} cell
 * @param {string} size ROWSxCOLS
 */
function cellName(cell, size, isInternational = convention.isInternational) {
  const [rows, cols] = size.split("x").map(Number);
  const [col, row] = [cell.charCodeAt(0) - "a".charCodeAt(0), Number(cell.slice(1))];
  return isInternational && row <= rows && col < cols ? `${cell[0]}${rows + 1 - row}` : cell;
}

/**
 * A cell's name, which follows the page's convention by itself.
 * @param {string} cell
 * @param {string} size ROWSxCOLS
 */
function cellText(cell, size) {
  return either((isInternational) => cellName(cell, size, isInternational));
}

/**
 * What a side is called, in English and in Portuguese.
 * @param {number} colour 0 for the side that moves first, or 1.
 * @returns {[string, string]}
 */
function colourWords(colour, isInternational = convention.isInternational) {
  return (colour === 0) === isInternational ? ["Black", "Pretas"] : ["White", "Brancas"];
}

// Like the language, it is the reader's choice, which Back does not undo.
address.addEventListener("change", () => convention.choose(address.get("convention") || (document.documentElement.dataset.convention ?? "")));
convention.choose(address.get("convention"));
