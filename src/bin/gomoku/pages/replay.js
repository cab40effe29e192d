// Shows one game at a time, move by move, and variations that branch off it.
/* exported Replay */

/**
 * @typedef {object} ReplayGame
 * @property {string} size ROWSxCOLS
 * @property {string} moves A list such as "h8i9".
 * @property {boolean} won Whether the game was won on the board, by a line or by a foul.
 * @property {string} [rule] Its name. With none it is freestyle.
 * @property {string} [marks] What `rule_marks` gives for the game.
 * @property {string[]} [names] White's and black's.
 * @property {(number | null)[]} [millis] The time taken over each move.
 * @property {number} [opening] How many of the first moves were imposed.
 * @property {{stones: string[], first: number}} [setup] Each colour's stones, and who moves first.
 * @property {(Forfeit | null)[]} [forfeits] White's and black's.
 *
 * @typedef {object} Forfeit
 * @property {[string, string]} words What the player did, in English and Portuguese.
 * @property {[string, string]} details
 * @property {number[] | null} cell The row and column of an illegal move.
 *
 * @typedef {object} Variation Moves that were not played.
 * @property {number} start How many of the game's moves come before it.
 * @property {string} moves
 * @property {boolean} won Whether its last move wins.
 * @property {string} [marks] What `rule_marks` gives for the game that it ends.
 * @property {number} back The move of the game that leaving it shows.
 */

const HALF_STONE = "M8 1a7 7 0 0 0 0 14A7 7 0 0 0 8 1zm0 1.5a5.5 5.5 0 0 1 0 11z";

/** Fires `step` whenever it shows another position. */
class Replay extends EventTarget {
  /** How many of the game's moves are on the board. */
  shown = 0;
  /** @type {Variation | null} */
  variation = null;
  /** How many of the variation's moves are on the board. */
  variationShown = 0;
  /** @type {ReplayGame} */
  #game = { size: "15x15", moves: "", won: false };
  /** @type {string[]} */
  #moves = [];
  /** @type {Mark[]} */
  #marks = [];
  #verdict;

  #players = element("div", "replay-players");
  #board = labelled(shape("svg", { class: "board", role: "img" }), "Board", "Tabuleiro");
  #status = element("p", "replay-status");
  #variationBar = element("div", "replay-variation");
  #leave = element("button", "", both("Back to the game", "Voltar à partida"));
  #numbers = labelled(element("button", "", "123"), "Move numbers", "Números das jogadas");
  #blackFirst = iconButton(HALF_STONE, "Black first, and row 1 at the bottom", "Pretas primeiro, e linha 1 embaixo");
  #controls = new Controls(this.#board, (moves) => this.#goTo(moves));

  /**
   * @param {HTMLElement} root An empty element to fill.
   * @param {HTMLElement} [verdict] An element in which to tell each game's forfeits.
   */
  constructor(root, verdict) {
    super();
    this.#verdict = verdict;
    const { slider, buttons } = this.#controls;
    buttons.append(this.#numbers, this.#blackFirst);
    this.#status.setAttribute("aria-live", "polite");
    root.classList.add("replay");
    root.replaceChildren(this.#players, this.#board, this.#status, this.#variationBar, slider, buttons);
    this.#numbers.setAttribute("aria-pressed", "false");
    this.#numbers.addEventListener("click", () => {
      this.#numbers.setAttribute("aria-pressed", String(!this.#numbersAll()));
      this.#draw();
    });
    this.#blackFirst.addEventListener("click", () => convention.toggle());
    for (const change of ["conventionchange", "languagechange"]) document.addEventListener(change, () => this.#draw());
    const leave = () => this.variation && this.show(this.variation.back);
    this.#leave.addEventListener("click", leave);
    document.addEventListener("keydown", ({ key }) => key === "Escape" && leave());
  }

  /**
   * @param {ReplayGame} game
   * @param {number} moves How many moves to show at first.
   */
  load(game, moves = Infinity) {
    this.#game = game;
    this.#moves = splitCells(game.moves);
    const [white, black] = COLOUR_CLASSES.map((colour, index) => {
      const name = game.names?.[index] || either((isInternational) => both(...colourWords(index, isInternational)));
      return element("span", "replay-player", element("span", `stone ${colour}`), element("span", "replay-name", name));
    });
    this.#players.replaceChildren(white, ...ruleBadge(game.rule), black);
    this.#verdict?.replaceChildren(...tellForfeits(game));
    this.show(moves);
  }

  /** @param {number} moves How many of the game's moves to show. It leaves any variation. */
  show(moves) {
    this.#controls.stop();
    this.variation = null;
    this.variationShown = 0;
    this.#variationBar.hidden = true;
    this.#goTo(Math.max(0, Math.min(moves, this.#moves.length)));
  }

  /**
   * From now on the controls step the variation, until the reader goes back to the game.
   * @param {Variation} variation
   * @param {number} moves How many of its moves to show.
   */
  showVariation(variation, moves) {
    this.#controls.stop();
    if (variation !== this.variation) {
      this.#variationBar.replaceChildren(this.variationButtons(variation), this.#leave);
    }
    this.variation = variation;
    this.shown = variation.start;
    this.#variationBar.hidden = false;
    this.#goTo(Math.max(0, Math.min(moves, splitCells(variation.moves).length)));
  }

  /**
   * A button for each move of a variation of the loaded game.
   * @param {Variation} variation
   * @param {(moves: number) => void} choose
   */
  variationButtons(variation, choose = (moves) => this.showVariation(variation, moves)) {
    const buttons = splitCells(variation.moves).map((cell, index) => {
      const button = element("button", COLOUR_CLASSES[this.#colourOf(variation.start + index)], cellText(cell, this.#game.size));
      button.addEventListener("click", () => choose(index + 1));
      return button;
    });
    return element("div", "variation", ...buttons);
  }

  /**
   * Rings cells until the next step.
   * @param {Mark[]} marks
   */
  mark(marks) {
    this.#marks = marks;
    this.#draw();
  }

  /**
   * Who plays the move at `index`, from 0: white is 0 and black is 1.
   * @param {number} index
   */
  #colourOf(index) {
    return ((this.#game.setup?.first ?? 0) + index) % 2;
  }

  #numbersAll() {
    return this.#numbers.getAttribute("aria-pressed") === "true";
  }

  /** @param {number} moves Of the variation, if one is shown. */
  #goTo(moves) {
    if (this.variation) this.variationShown = moves;
    else this.shown = moves;
    this.#marks = [];
    this.#controls.follow(moves, splitCells((this.variation ?? this.#game).moves).length);
    this.#draw();
    if (this.variation) this.#followVariation();
    this.dispatchEvent(new Event("step"));
  }

  /** Marks the variation's last shown move, and scrolls its row to it. */
  #followVariation() {
    const row = /** @type {HTMLElement} */ (this.#variationBar.firstElementChild);
    row.querySelectorAll("button").forEach((button, index) => {
      const isCurrent = index + 1 === this.variationShown;
      button.setAttribute("aria-current", String(isCurrent));
      if (isCurrent) row.scrollLeft = button.offsetLeft - (row.clientWidth - button.offsetWidth) / 2;
    });
  }

  #draw() {
    const { size, setup, rule = "freestyle", forfeits = [] } = this.#game;
    const placed = (setup?.stones ?? []).flatMap((list, colour) => splitCells(list).map((cell) => ({ cell, colour })));
    const varied = splitCells(this.variation?.moves ?? "");
    const cells = [...this.#moves.slice(0, this.shown), ...varied.slice(0, this.variationShown)];
    const unnumbered = this.#numbersAll() && !this.variation ? 0 : this.shown;
    const played = cells.map((cell, index) => {
      const label = index < unnumbered ? "" : String(index - unnumbered + 1);
      return { cell, colour: this.#colourOf(index), label };
    });
    const isAtEnd = this.variation ? this.variationShown === varied.length : this.shown === this.#moves.length;
    const ringed = isAtEnd && !this.variation ? forfeits : [];
    /** @type {Mark[]} */
    const marks = cells.slice(-1).map((cell) => ({ cell, kind: "last" }));
    for (const forfeit of ringed) {
      if (forfeit) marks.push({ cell: forfeit.cell && cellAt(size, forfeit.cell), kind: "bad" });
    }
    const ruled = new RuleMarks((this.variation ?? this.#game).marks);
    const last = cells.at(-1) ?? "";
    const foul = played.at(-1)?.colour === 0 && ruled.forbidden(cells.length - 1).get(last);
    if (foul) marks.push({ cell: last, kind: "bad" });
    // Under renju a game can be won with no line.
    const hasLine = rule === "freestyle" || ruled.five.length > 0;
    const isWon = isAtEnd && hasLine && played.length > 0 && (this.variation ?? this.#game).won;
    const forbidden = ruled.forbidden(cells.length);
    drawBoard(this.#board, size, [...placed, ...played], [...marks, ...this.#marks], { isWon, five: ruled.five, forbidden });
    this.#players.querySelectorAll(".replay-player").forEach((player, colour) => player.classList.toggle("bad", Boolean(ringed[colour])));
    this.#blackFirst.setAttribute("aria-pressed", String(convention.isInternational));
    this.#status.replaceChildren(
      this.variation ? this.#describeVariation(varied) : this.#describeMove(),
      ...(foul ? [" · ", element("b", "bad", both(`Lost by a foul: ${FOULS[foul][0]}`, `Derrota por falta: ${FOULS[foul][1]}`))] : []),
      ...tellForbidden(forbidden, size),
    );
  }

  /** @param {string[]} cells */
  #describeVariation(cells) {
    const [start, shown, total] = [this.shown, this.variationShown, cells.length];
    return both(`Variation after move ${start}: ${shown} of ${total}`, `Variante após a jogada ${start}: ${shown} de ${total}`);
  }

  #describeMove() {
    const [shown, total] = [this.shown, this.#moves.length];
    if (shown === 0) return both("Start", "Início");
    const millis = this.#game.millis?.[shown - 1];
    const detail = (/** @type {string} */ locale, /** @type {string} */ opening) => {
      const cell = cellName(this.#moves[shown - 1], this.#game.size);
      if (shown <= (this.#game.opening ?? 0)) return `${cell} · ${opening}`;
      return typeof millis === "number" ? `${cell} · ${millis.toLocaleString(locale, { maximumFractionDigits: 1 })} ms` : cell;
    };
    return both(
      `Move ${shown} of ${total} · ${detail("en", "opening")}`,
      `Jogada ${shown} de ${total} · ${detail("pt-BR", "abertura")}`,
    );
  }
}

/** Freestyle goes without saying. */
function ruleBadge(rule = "freestyle") {
  if (rule === "freestyle") return [];
  const badge = element("span", "badge muted replay-rule", both(...RULES[rule].name));
  badge.addEventListener("pointerenter", () => (badge.title = inLanguage(...RULES[rule].win)));
  return [badge];
}

/**
 * What the crosses on the board say, for a screen reader.
 * @param {Map<string, string>} forbidden
 * @param {string} size
 */
function tellForbidden(forbidden, size) {
  const list = (/** @type {number} */ language) => [...forbidden].map(([cell, foul]) => `${cellName(cell, size)}, ${FOULS[foul][language]}`).join("; ");
  return forbidden.size > 0 ? [element("span", "unseen", both(` Forbidden: ${list(0)}.`, ` Proibidas: ${list(1)}.`))] : [];
}

/** @param {ReplayGame} game */
function tellForfeits({ size, forfeits = [], names = [] }) {
  return forfeits.flatMap((forfeit, colour) => {
    if (!forfeit) return [];
    const [[english, portuguese], cell] = [forfeit.details, forfeit.cell && cellAt(size, forfeit.cell)];
    const renamed = (/** @type {boolean} */ isInternational) => {
      const rename = (/** @type {string} */ text) => (cell ? text.replace(`= ${cell}`, `= ${cellName(cell, size, isInternational)}`) : text);
      return both(rename(english), rename(portuguese));
    };
    const details = english ? [element("pre", "", cell ? either(renamed) : renamed(false))] : [];
    return [element("p", "bad", element("b", "", names[colour] ?? ""), " ", both(...forfeit.words)), ...details];
  });
}
