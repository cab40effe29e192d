// Keeps the board, the graph and the list of findings in step.
export {};

/** @type {{game: ReplayGame, chances: number[]}} */
const { game, chances } = pageData();
const replay = new Replay(byId("replay"));
const list = byId("findings");
const findings = [...list.querySelectorAll("li")].map((item) => ({
  item,
  number: Number(item.dataset.number),
  played: item.dataset.played ?? "",
  better: item.querySelector(".better")?.textContent,
  kind: item.querySelector(".badge.bad") ? "bad" : "warn",
}));

/** The graph's margin in percent, which keeps the dots at its ends whole. */
const MARGIN = 4;
const lastMove = Math.max(1, chances.length - 1);
const graphX = (/** @type {number} */ moves) => (100 * moves) / lastMove;
const graphY = (/** @type {number} */ share) => MARGIN + (100 - share) * (1 - MARGIN / 50);
const cursor = shape("line", { class: "graph-cursor", y1: 0, y2: "100%" });

function drawGraph() {
  const points = chances.map((share, moves) => `${graphX(moves)},${graphY(share)}`);
  const area = `0,100 ${points.join(" ")} 100,${graphY(chances[chances.length - 1])} 100,100`;
  const graph = shape(
    "svg",
    { class: "graph", role: "img" },
    shape(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      shape("polygon", { class: "graph-white", points: area }),
    ),
    shape("line", { class: "graph-even", x1: 0, x2: "100%", y1: "50%", y2: "50%" }),
    cursor,
    ...findings.map(({ number, kind }) => {
      const centre = { cx: `${graphX(number)}%`, cy: `${graphY(chances[number])}%` };
      return shape("circle", { class: `graph-finding ${kind}`, ...centre, r: 4.5 });
    }),
  );
  const follow = (/** @type {MouseEvent} */ event) => {
    const { left, width } = graph.getBoundingClientRect();
    replay.show(Math.round(((event.clientX - left) / width) * lastMove));
  };
  graph.addEventListener("click", follow);
  graph.addEventListener("pointermove", (event) => event.buttons && follow(event));
  byId("graph").append(labelled(graph, "White's chances, move by move", "Chances das brancas, jogada a jogada"));
}

function followReplay() {
  const white = Math.round(chances[replay.shown]);
  byId("white-chances").textContent = `${white}%`;
  byId("black-chances").textContent = `${100 - white}%`;
  for (const end of ["x1", "x2"]) cursor.setAttribute(end, `${graphX(replay.shown)}%`);
  list.querySelector("[aria-pressed]")?.removeAttribute("aria-pressed");
  const current = findings.find(({ number }) => number === replay.shown);
  highlight(current?.item);
  if (!current) return;
  /** @type {Mark[]} */
  const better = current.better ? [{ cell: current.better, kind: "good" }] : [];
  replay.mark([{ cell: current.played, kind: "bad" }, ...better]);
  // Only the list scrolls, since the board must stay in view.
  list.scrollTop = current.item.offsetTop;
}

/** @param {Element | undefined} current */
function highlight(current) {
  for (const { item } of findings) item.setAttribute("aria-current", String(item === current));
}

/**
 * Shows a position that was chosen in the list, which on a phone is far below the board.
 * @param {number} moves
 */
function showFromList(moves) {
  const { scrollTop } = list;
  replay.show(moves);
  list.scrollTop = scrollTop;
  byId("replay").scrollIntoView({ block: "nearest", behavior: "smooth" });
}

for (const { item, number } of findings) {
  item.querySelector(".finding-heading")?.addEventListener("click", () => showFromList(number));
  for (const variation of item.querySelectorAll(".variation")) {
    const buttons = [...variation.children];
    buttons.forEach((button, index) => {
      button.addEventListener("click", () => {
        showFromList(Number(variation.getAttribute("data-start")));
        replay.mark([]);
        replay.showVariation(buttons.slice(0, index + 1).map((move) => move.textContent));
        highlight(item);
        button.setAttribute("aria-pressed", "true");
      });
    });
  }
}

drawGraph();
replay.addEventListener("step", followReplay);
// The page opens where the game was last thrown away, which is what its loser came to see.
replay.load(game, findings.findLast(({ kind }) => kind === "bad")?.number);
