// White's chances through a game.
/* exported Graph */

/** The graph's margin in percent, which keeps the dots at its ends whole. */
const GRAPH_MARGIN = 4;

class Graph {
  svg;
  #cursor = shape("line", { class: "graph-cursor", y1: 0, y2: "100%" });
  #lastMove;

  /**
   * @param {number[]} chances From 0 to 100, before the first move and after each.
   * @param {{number: number, kind?: string}[]} findings The kind is "warn", "bad" or "forfeit".
   * @param {number} opening How many moves were imposed.
   * @param {(moves: number) => void} goTo
   */
  constructor(chances, findings, opening, goTo) {
    this.#lastMove = Math.max(1, chances.length - 1);
    const y = (/** @type {number} */ share) => GRAPH_MARGIN + (100 - share) * (1 - GRAPH_MARGIN / 50);
    const points = chances.map((share, moves) => `${this.#x(moves)},${y(share)}`);
    const area = `0,100 ${points.join(" ")} 100,${y(chances[chances.length - 1])} 100,100`;
    const graph = shape(
      "svg",
      { class: "graph", role: "img" },
      shape("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, shape("polygon", { class: "graph-white", points: area })),
      shape("rect", { class: "graph-opening", width: `${this.#x(opening)}%`, height: "100%" }),
      shape("line", { class: "graph-even", x1: 0, x2: "100%", y1: "50%", y2: "50%" }),
      this.#cursor,
      ...findings.flatMap(({ number, kind }) => {
        const centre = { cx: `${this.#x(number)}%`, cy: `${y(chances[number])}%` };
        const dot = shape("circle", { class: `graph-finding ${kind === "warn" ? "warn" : "bad"}`, ...centre, r: 4.5 });
        return kind === "forfeit" ? [shape("circle", { class: "graph-ring", ...centre, r: 9 }), dot] : kind ? [dot] : [];
      }),
    );
    const follow = (/** @type {MouseEvent} */ event) => {
      const { left, width } = graph.getBoundingClientRect();
      goTo(Math.round(((event.clientX - left) / width) * this.#lastMove));
    };
    graph.addEventListener("click", follow);
    graph.addEventListener("pointermove", (event) => event.buttons && follow(event));
    this.svg = labelled(graph, "The first player's chances, move by move", "Chances de quem começa, jogada a jogada");
  }

  /** @param {number} moves How many are shown. */
  follow(moves) {
    for (const end of ["x1", "x2"]) this.#cursor.setAttribute(end, `${this.#x(moves)}%`);
  }

  /** @param {number} moves */
  #x(moves) {
    return (100 * moves) / this.#lastMove;
  }
}
