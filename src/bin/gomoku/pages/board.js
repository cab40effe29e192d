// Draws a position. Its rows are numbered as the page's convention has them.
/* exported cellAt, drawBoard, placeOf, splitCells, stoneShape */

/**
 * @typedef {{cell: string, colour: number, label?: string}} Stone White is 0 and black is 1.
 * @typedef {{cell: string | null, kind: "last" | "good" | "bad"}} Mark A ring round a cell, or
 *   with no cell round the whole board.
 *
 * @typedef {object} Judgement What the rule says of a position.
 * @property {boolean} isWon Whether the last stone won.
 * @property {string[]} five The ends of its line. With none, that is the longest through the stone.
 * @property {Map<string, string>} forbidden The foul that each forbidden point would be.
 */

const COLOUR_CLASSES = ["white", "black"];
const FIRST_LETTER = "a".charCodeAt(0);

/**
 * The cells of a list such as "h8i9".
 * @param {string} list
 * @returns {string[]}
 */
function splitCells(list) {
  return list.match(/[a-z]\d+/g) ?? [];
}

/**
 * The name of the cell at a row and a column from 0, if the board has it.
 * @param {string} size ROWSxCOLS
 * @param {number[]} place
 */
function cellAt(size, [row, col]) {
  const [rows, cols] = size.split("x").map(Number);
  const isOnBoard = row >= 0 && row < rows && col >= 0 && col < cols;
  return isOnBoard ? `${String.fromCharCode(FIRST_LETTER + col)}${row + 1}` : null;
}

/** @param {string} cell */
function placeOf(cell) {
  return { x: cell.charCodeAt(0) - FIRST_LETTER, y: Number(cell.slice(1)) - 1 };
}

/**
 * @param {SVGSVGElement} svg
 * @param {string} size ROWSxCOLS
 * @param {Stone[]} stones In the order of play.
 * @param {Mark[]} marks
 * @param {Judgement} judgement
 */
function drawBoard(svg, size, stones, marks, { isWon, five, forbidden }) {
  const [rows, cols] = size.split("x").map(Number);
  const frame = { x: -1.3, y: -1.3, width: cols + 1.1, height: rows + 1.1 };
  svg.setAttribute("viewBox", Object.values(frame).join(" "));
  svg.replaceChildren(
    shine("white-shine", "#ffffff", "#ddd8cc"),
    shine("black-shine", "#5b5f68", "#141518"),
    shape("rect", { class: "board-wood", ...frame, rx: 0.3 }),
    ...gridShapes(rows, cols),
    ...(isWon ? (five.length > 0 ? [five.map(placeOf)] : longestLines(stones)) : []).map(bandShape),
    ...[...forbidden].map(([cell, foul]) => crossShape(cell, foul)),
    ...stones.map(stoneShape),
    ...marks.map(({ cell, kind }) => {
      if (cell === null) {
        const inside = { x: frame.x + 0.06, y: frame.y + 0.06, width: frame.width - 0.12, height: frame.height - 0.12 };
        return shape("rect", { class: `board-mark ${kind}`, ...inside, rx: 0.25 });
      }
      const { x, y } = placeOf(cell);
      return shape("circle", { class: `board-mark ${kind}`, cx: x, cy: y, r: 0.46 });
    }),
  );
}

/**
 * @param {string} id
 * @param {string} lit
 * @param {string} shaded
 */
function shine(id, lit, shaded) {
  const stops = [lit, shaded].map((colour, offset) => shape("stop", { offset, "stop-color": colour }));
  return shape("radialGradient", { id, cx: 0.35, cy: 0.3, r: 0.75 }, ...stops);
}

/**
 * @param {number} rows
 * @param {number} cols
 */
function gridShapes(rows, cols) {
  let path = "";
  const labels = shape("g", { class: "board-label" });
  for (let y = 0; y < rows; y++) {
    path += `M0 ${y}H${cols - 1}`;
    labels.append(shape("text", { x: -0.85, y }, String(convention.isInternational ? rows - y : y + 1)));
  }
  for (let x = 0; x < cols; x++) {
    path += `M${x} 0V${rows - 1}`;
    labels.append(shape("text", { x, y: -0.85 }, String.fromCharCode(FIRST_LETTER + x)));
  }
  return [shape("path", { class: "board-grid", d: path }), labels];
}

/** @param {Stone} stone */
function stoneShape({ cell, colour, label }) {
  const { x, y } = placeOf(cell);
  return shape(
    "g",
    { class: `board-stone ${COLOUR_CLASSES[colour]}`, "data-cell": cell },
    shape("circle", { cx: x, cy: y, r: 0.45 }),
    label ? shape("text", { x, y }, label) : "",
  );
}

/**
 * @param {string} cell
 * @param {string} foul
 */
function crossShape(cell, foul) {
  const { x, y } = placeOf(cell);
  const [english, portuguese] = FOULS[foul];
  const title = shape("title", {}, inLanguage(`Forbidden: ${english}`, `Proibida: ${portuguese}`));
  return shape("path", { class: "board-forbidden", "data-cell": cell, d: `M${x - 0.22} ${y - 0.22}l.44 .44m0-.44l-.44 .44` }, title);
}

/** @param {{x: number, y: number}[]} ends */
function bandShape([from, to]) {
  return shape("line", { class: "board-five", x1: from.x, y1: from.y, x2: to.x, y2: to.y });
}

/**
 * The ends of the longest line through the last stone, or of each of several as long.
 * @param {Stone[]} stones
 */
function longestLines(stones) {
  const last = stones.at(-1);
  if (!last) return [];
  const own = stones.filter(({ colour }) => colour === last.colour).map(({ cell }) => placeOf(cell));
  const { x, y } = placeOf(last.cell);
  const reach = (/** @type {number} */ dx, /** @type {number} */ dy) => {
    let steps = 1;
    while (own.some((at) => at.x === x + dx * steps && at.y === y + dy * steps)) steps++;
    return steps - 1;
  };
  const lines = [[1, 0], [0, 1], [1, 1], [1, -1]].map(([dx, dy]) => {
    const [back, on] = [reach(-dx, -dy), reach(dx, dy)];
    return { length: back + on, ends: [-back, on].map((steps) => ({ x: x + dx * steps, y: y + dy * steps })) };
  });
  const longest = Math.max(...lines.map(({ length }) => length));
  return lines.filter(({ length }) => length === longest).map(({ ends }) => ends);
}
