// Keeps the board, the graph, the list of findings and the address in step.
export {};

/** @type {{game: ReplayGame, chances: number[], variations: Record<string, Variation>}} */
const { game, chances, variations } = pageData();
const replay = new Replay(byId("replay"));
const list = byId("findings");
/** The opening has no kind. */
const findings = [...list.querySelectorAll("li")].map((item) => ({
  item,
  number: Number(item.dataset.number),
  played: item.dataset.played,
  better: item.dataset.better,
  kind: item.dataset.kind,
}));

const graph = new Graph(chances, findings, game.opening ?? 0, (moves) => replay.show(moves));

function followReplay() {
  const white = Math.round(chances[replay.shown]);
  byId("white-chances").textContent = `${white}%`;
  byId("black-chances").textContent = `${100 - white}%`;
  graph.follow(replay.shown);
  const name = Object.keys(variations).find((key) => variations[key] === replay.variation) ?? "";
  address.update({ move: replay.shown, variation: name, step: name && replay.variationShown });
  byId("notice").hidden = true;

  const row = list.querySelector(`[data-variation="${name}"]`);
  list.querySelector(".variation [aria-current]")?.removeAttribute("aria-current");
  row?.querySelectorAll("button")[replay.variationShown - 1]?.setAttribute("aria-current", "true");
  const current = findings.filter(({ item, number }) => (row ? item.contains(row) : number === replay.shown));
  for (const finding of findings) finding.item.setAttribute("aria-current", String(current.includes(finding)));
  if (current.length === 0) return;
  const { item, played, better } = current[0];
  if (played && !row) {
    /** @type {Mark[]} */
    const marks = [{ cell: played, kind: "bad" }];
    replay.mark(better ? [...marks, { cell: better, kind: "good" }] : marks);
  }
  // Only the list scrolls, since the board must stay in view.
  const top = item.offsetTop - list.scrollTop;
  if (top < 0 || top + item.offsetHeight > list.clientHeight) list.scrollTop = item.offsetTop;
}

/**
 * Shows a position that was chosen in the list. On a phone the list is far below the board, so the
 * page goes up to the board, which has the variation's moves under it.
 * @param {Record<string, string | number>} position
 */
function showFromList(position) {
  const { scrollTop } = list;
  address.visit(position);
  followAddress();
  list.scrollTop = scrollTop;
  byId("replay").scrollIntoView({ block: "nearest" });
}

function followAddress() {
  const [move, name, step] = ["move", "variation", "step"].map((key) => address.get(key));
  const isMove = /^\d+$/.test(move) && Number(move) < chances.length;
  const isVariation = Object.hasOwn(variations, name);
  // With no position, it opens where the game was last thrown away: what its loser came to see.
  const decisive = findings.findLast(({ kind }) => kind === "bad" || kind === "forfeit");
  if (isVariation) replay.showVariation(variations[name], Math.trunc(Number(step)) || 0);
  else replay.show(isMove ? Number(move) : (decisive?.number ?? Infinity));
  byId("notice").hidden = isVariation || (name === "" && (isMove || move === ""));
}

replay.load(game);
for (const { item, number } of findings) {
  const heading = item.querySelector(".finding-heading");
  heading?.addEventListener("click", () => showFromList({ move: number, variation: "", step: "" }));
}
for (const [name, variation] of Object.entries(variations)) {
  const choose = (/** @type {number} */ step) => showFromList({ move: variation.start, variation: name, step });
  list.querySelector(`[data-variation="${name}"]`)?.append(replay.variationButtons(variation, choose));
}
byId("graph").append(graph.svg);
replay.addEventListener("step", followReplay);
address.addEventListener("change", followAddress);
followAddress();
