// The ways to step through moves: buttons, a slider, keys, swipes, and playing them through.
/* exported Controls, iconButton */

const AUTOPLAY_MS = 650;
const SWIPE_PIXELS = 30;

/** It knows only how many moves there are, so it steps a game and a variation alike. */
class Controls {
  slider = labelled(element("input", "replay-slider"), "Move", "Jogada");
  buttons = element("div", "replay-controls");
  #first = iconButton("M2 2h2v12H2zM14 2v12L5 8z", "Start", "Início");
  #previous = iconButton("M10.5 2l1.4 1.4L7.3 8l4.6 4.6-1.4 1.4-6-6z", "Previous move", "Jogada anterior");
  #play = iconButton("M4 2v12l10-6z", "Play through", "Reproduzir");
  #next = iconButton("M5.5 2L4.1 3.4 8.7 8l-4.6 4.6L5.5 14l6-6z", "Next move", "Próxima jogada");
  #last = iconButton("M12 2h2v12h-2zM2 2v12l9-6z", "End", "Fim");
  #at = 0;
  #total = 0;
  #autoplay = 0;
  #goTo;

  /**
   * @param {SVGSVGElement} board It takes the swipes. The keys work while it is in sight.
   * @param {(moves: number) => void} goTo Shows that many moves, and calls `follow`.
   */
  constructor(board, goTo) {
    this.#goTo = goTo;
    this.slider.type = "range";
    this.buttons.append(this.#first, this.#previous, this.#play, this.#next, this.#last);
    this.#first.addEventListener("click", () => this.#step(-Infinity));
    this.#previous.addEventListener("click", () => this.#step(-1));
    this.#next.addEventListener("click", () => this.#step(1));
    this.#last.addEventListener("click", () => this.#step(Infinity));
    this.#play.addEventListener("click", () => (this.#autoplay ? this.stop() : this.#playThrough()));
    this.slider.addEventListener("input", () => this.#step(this.slider.valueAsNumber - this.#at));
    this.#listenToKeys(board);
    this.#listenToSwipes(board);
  }

  /**
   * @param {number} at How many moves are shown.
   * @param {number} total
   */
  follow(at, total) {
    [this.#at, this.#total] = [at, total];
    this.slider.max = String(total);
    this.slider.value = String(at);
    this.#first.disabled = this.#previous.disabled = at === 0;
    this.#last.disabled = this.#next.disabled = at === total;
    if (at === total) this.stop();
  }

  /** Stops playing through. */
  stop() {
    window.clearInterval(this.#autoplay);
    this.#autoplay = 0;
    this.#play.setAttribute("aria-pressed", "false");
  }

  #playThrough() {
    if (this.#total === 0) return;
    if (this.#at === this.#total) this.#goTo(0);
    this.#play.setAttribute("aria-pressed", "true");
    this.#autoplay = window.setInterval(() => this.#goTo(this.#at + 1), AUTOPLAY_MS);
  }

  /** @param {number} moves */
  #step(moves) {
    this.stop();
    this.#goTo(Math.max(0, Math.min(this.#at + moves, this.#total)));
  }

  /** @param {SVGSVGElement} board */
  #listenToKeys(board) {
    /** @type {Record<string, number | undefined>} */
    const steps = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
    document.addEventListener("keydown", (event) => {
      const step = steps[event.key];
      const { top, bottom } = board.getBoundingClientRect();
      const isInView = bottom > 0 && top < window.innerHeight;
      const isTyping = event.target instanceof Element && event.target.matches("input, select, textarea");
      if (!step || !isInView || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.#step(step);
    });
  }

  /** @param {SVGSVGElement} board */
  #listenToSwipes(board) {
    let startX = 0;
    board.addEventListener("pointerdown", (event) => {
      startX = event.clientX;
    });
    board.addEventListener("pointerup", (event) => {
      const distance = event.clientX - startX;
      if (Math.abs(distance) >= SWIPE_PIXELS) this.#step(-Math.sign(distance));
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
