// Steps through one game at a time, by buttons, slider, keys or touch.
/* exported Replay */

/**
 * @typedef {object} ReplayGame
 * @property {string} size ROWSxCOLS
 * @property {string} moves A list such as "h8i9".
 * @property {string[]} [names] White's and black's.
 * @property {(number | null)[]} [millis] The time taken over each move.
 * @property {{stones: string[], first: number}} [setup] Each colour's stones, and who moves first.
 */

const AUTOPLAY_MS = 650;
const SWIPE_PIXELS = 30;

/** Fires `step` whenever it shows another move. */
class Replay extends EventTarget {
  /** How many moves are on the board. */
  shown = 0;
  /** @type {ReplayGame} */
  #game = { size: "15x15", moves: "" };
  /** @type {string[]} */
  #moves = [];
  /** @type {Mark[]} */
  #marks = [];
  /** @type {string[]} */
  #variation = [];
  #autoplay = 0;

  #players = element("div", "replay-players");
  #board = labelled(shape("svg", { class: "board", role: "img" }), "Board", "Tabuleiro");
  #slider = labelled(element("input", "replay-slider"), "Move", "Jogada");
  #status = element("p", "replay-status");
  #buttons = {
    first: iconButton("M2 2h2v12H2zM14 2v12L5 8z", "Start", "Início"),
    previous: iconButton("M10.5 2l1.4 1.4L7.3 8l4.6 4.6-1.4 1.4-6-6z", "Previous move", "Jogada anterior"),
    play: iconButton("M4 2v12l10-6z", "Play through", "Reproduzir"),
    next: iconButton("M5.5 2L4.1 3.4 8.7 8l-4.6 4.6L5.5 14l6-6z", "Next move", "Próxima jogada"),
    last: iconButton("M12 2h2v12h-2zM2 2v12l9-6z", "End", "Fim"),
    numbers: labelled(element("button", "", "123"), "Move numbers", "Números das jogadas"),
  };

  /** @param {HTMLElement} root An empty element to fill. */
  constructor(root) {
    super();
    const controls = element("div", "replay-controls", ...Object.values(this.#buttons));
    this.#slider.type = "range";
    this.#status.setAttribute("aria-live", "polite");
    root.classList.add("replay");
    root.replaceChildren(this.#players, this.#board, this.#status, this.#slider, controls);
    this.#listenToControls();
    this.#listenToKeys();
    this.#listenToSwipes();
  }

  /**
   * @param {ReplayGame} game
   * @param {number} moves How many moves to show at first.
   */
  load(game, moves = Infinity) {
    this.#game = game;
    this.#moves = splitCells(game.moves);
    this.#slider.max = String(this.#moves.length);
    const colourNames = [both("White", "Brancas"), both("Black", "Pretas")];
    this.#players.replaceChildren(
      ...COLOUR_CLASSES.map((colour, index) => {
        const name = element("span", "replay-name", game.names?.[index] || colourNames[index]);
        return element("span", "replay-player", element("span", `stone ${colour}`), name);
      }),
    );
    this.show(moves);
  }

  /** @param {number} moves How many moves to show. */
  show(moves) {
    this.#setAutoplay(false);
    this.#goTo(moves);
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
   * Adds numbered moves that were not played, until the next step.
   * @param {string[]} cells
   */
  showVariation(cells) {
    this.#variation = cells;
    this.#draw();
  }

  /**
   * Who plays the move at `index`, from 0: white is 0 and black is 1.
   * @param {number} index
   */
  colourOf(index) {
    return ((this.#game.setup?.first ?? 0) + index) % 2;
  }

  /** @param {number} moves */
  #goTo(moves) {
    this.shown = Math.max(0, Math.min(moves, this.#moves.length));
    this.#marks = [];
    this.#variation = [];
    this.#slider.value = String(this.shown);
    const { first, previous, next, last } = this.#buttons;
    first.disabled = previous.disabled = this.shown === 0;
    last.disabled = next.disabled = this.shown === this.#moves.length;
    this.#draw();
    this.dispatchEvent(new Event("step"));
  }

  #draw() {
    const setup = (this.#game.setup?.stones ?? []).flatMap((list, colour) =>
      splitCells(list).map((cell) => ({ cell, colour })),
    );
    const cells = [...this.#moves.slice(0, this.shown), ...this.#variation];
    const numbersAll = this.#buttons.numbers.getAttribute("aria-pressed") === "true";
    const unnumbered = numbersAll && this.#variation.length === 0 ? 0 : this.shown;
    const played = cells.map((cell, index) => {
      const label = index < unnumbered ? "" : String(index - unnumbered + 1);
      return { cell, colour: this.colourOf(index), label };
    });
    /** @type {Mark[]} */
    const last = cells.slice(-1).map((cell) => ({ cell, kind: "last" }));
    drawBoard(this.#board, this.#game.size, [...setup, ...played], [...last, ...this.#marks]);
    this.#status.replaceChildren(this.#describe());
  }

  #describe() {
    const [shown, total] = [this.shown, this.#moves.length];
    if (this.#variation.length > 0) {
      return both(`Variation after move ${shown}`, `Variante após a jogada ${shown}`);
    }
    if (shown === 0) return both("Start", "Início");
    const millis = this.#game.millis?.[shown - 1];
    const detail = (/** @type {string} */ locale) => {
      const digits = { maximumFractionDigits: 1 };
      const time = typeof millis === "number" ? ` · ${millis.toLocaleString(locale, digits)} ms` : "";
      return `${this.#moves[shown - 1]}${time}`;
    };
    return both(
      `Move ${shown} of ${total} · ${detail("en")}`,
      `Jogada ${shown} de ${total} · ${detail("pt-BR")}`,
    );
  }

  /** @param {boolean} isOn */
  #setAutoplay(isOn) {
    window.clearInterval(this.#autoplay);
    this.#buttons.play.setAttribute("aria-pressed", String(isOn));
    if (!isOn) return;
    if (this.shown === this.#moves.length) this.#goTo(0);
    this.#autoplay = window.setInterval(() => {
      this.#goTo(this.shown + 1);
      if (this.shown === this.#moves.length) this.#setAutoplay(false);
    }, AUTOPLAY_MS);
  }

  #listenToControls() {
    const { first, previous, play, next, last, numbers } = this.#buttons;
    const isOff = (/** @type {Element} */ button) => button.getAttribute("aria-pressed") !== "true";
    first.addEventListener("click", () => this.show(0));
    previous.addEventListener("click", () => this.show(this.shown - 1));
    next.addEventListener("click", () => this.show(this.shown + 1));
    last.addEventListener("click", () => this.show(Infinity));
    play.addEventListener("click", () => this.#setAutoplay(isOff(play)));
    numbers.setAttribute("aria-pressed", "false");
    numbers.addEventListener("click", () => {
      numbers.setAttribute("aria-pressed", String(isOff(numbers)));
      this.#draw();
    });
    this.#slider.addEventListener("input", () => this.show(this.#slider.valueAsNumber));
  }

  #listenToKeys() {
    /** @type {Record<string, number | undefined>} */
    const steps = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
    document.addEventListener("keydown", (event) => {
      const step = steps[event.key];
      const { top, bottom } = this.#board.getBoundingClientRect();
      const isInView = bottom > 0 && top < window.innerHeight;
      const isTyping = event.target instanceof Element && event.target.matches("input, select, textarea");
      if (!step || !isInView || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.show(this.shown + step);
    });
  }

  #listenToSwipes() {
    let startX = 0;
    this.#board.addEventListener("pointerdown", (event) => {
      startX = event.clientX;
    });
    this.#board.addEventListener("pointerup", (event) => {
      const distance = event.clientX - startX;
      if (Math.abs(distance) >= SWIPE_PIXELS) this.show(this.shown - Math.sign(distance));
    });
  }
}

/**
 * @param {string} path The icon, in a square of 16.
 * @param {string} english
 * @param {string} portuguese
 */
function iconButton(path, english, portuguese) {
  const icon = shape("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, shape("path", { d: path }));
  return labelled(element("button", "", icon), english, portuguese);
}
