// The page's state, kept after the "#" of its address so that a link, a reload and Back restore it.
//
// In "#games&board=7x7&lang=pt", "games" is the anchor: the id of the element to scroll to.
/* exported address */

/** Browsers refuse a page that rewrites its address too often, as a dragged slider would. */
const QUICK_WRITES = 30;
const WRITE_WINDOW_MS = 10_000;
const SLOW_WRITE_MS = 250;
/** The reader's own choices, which hold for every view. */
const READERS_KEYS = ["lang", "convention"];

/** Fires `change` when the reader goes Back or Forward, or edits the address. */
class Address extends EventTarget {
  anchor = "";
  #values = new URLSearchParams();
  /** @type {number[]} */
  #writeTimes = [];
  #pendingWrite = 0;

  constructor() {
    super();
    this.#read();
    window.addEventListener("popstate", ({ state }) => {
      this.#read();
      this.dispatchEvent(new Event("change"));
      // The browser restores the scrolling of an entry that it has shown before.
      if (!state) this.#reveal();
    });
    // By then the page's own script has filled it, so that the anchor is in its final place.
    document.addEventListener("DOMContentLoaded", () => this.#reveal());
    document.addEventListener("click", (event) => this.#followLink(event));
  }

  /**
   * The empty text if the address has no such key.
   * @param {string} key
   */
  get(key) {
    return this.#values.get(key) ?? "";
  }

  /**
   * Changes the present entry of the history. An empty value removes its key.
   * @param {Record<string, string | number>} values
   */
  update(values) {
    this.#set(values);
    const now = performance.now();
    this.#writeTimes = this.#writeTimes.filter((time) => now - time < WRITE_WINDOW_MS);
    if (this.#writeTimes.length < QUICK_WRITES) this.#write("replaceState");
    else this.#pendingWrite ||= window.setTimeout(() => this.#write("replaceState"), SLOW_WRITE_MS);
  }

  /**
   * Adds an entry to the history, so that Back returns to the view before it.
   * @param {Record<string, string | number>} values
   * @param {string} anchor
   */
  visit(values, anchor = this.anchor) {
    if (this.#pendingWrite) this.#write("replaceState");
    const before = this.#fragment();
    this.#set(values);
    this.anchor = anchor;
    if (this.#fragment() !== before) this.#write("pushState");
  }

  /** @param {Record<string, string | number>} values */
  #set(values) {
    for (const [key, value] of Object.entries(values)) {
      if (value === "") this.#values.delete(key);
      else this.#values.set(key, String(value));
    }
  }

  #read() {
    this.#cancelWrite();
    this.#values = new URLSearchParams(location.hash.slice(1));
    const [[key, value] = ["", ""]] = this.#values;
    // An id has no spaces, so one here was a "+".
    this.anchor = value === "" ? key.replaceAll(" ", "+") : "";
    if (value === "") this.#values.delete(key);
  }

  #fragment() {
    return `#${[encodeURIComponent(this.anchor), String(this.#values)].filter(Boolean).join("&")}`;
  }

  /** @param {"pushState" | "replaceState"} method */
  #write(method) {
    this.#cancelWrite();
    this.#writeTimes.push(performance.now());
    history[method]({}, "", this.#fragment());
  }

  #cancelWrite() {
    window.clearTimeout(this.#pendingWrite);
    this.#pendingWrite = 0;
  }

  /** Does what a browser does for a plain anchor. The class `target` stands in for `:target`. */
  #reveal() {
    document.querySelector(".target")?.classList.remove("target");
    const target = this.anchor && document.getElementById(this.anchor);
    if (!target) return;
    target.classList.add("target");
    target.scrollIntoView();
    // The Tab key goes on from there.
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
  }

  /**
   * A link within the page keeps the reader's choices. One to a plain anchor keeps all the rest too.
   * @param {MouseEvent} event
   */
  #followLink(event) {
    const link = event.target instanceof Element && event.target.closest('a[href^="#"]');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const [[anchor], ...values] = new URLSearchParams(link.getAttribute("href")?.slice(1));
    const dropped = values.length === 0 ? [] : [...this.#values.keys()].filter((key) => !READERS_KEYS.includes(key));
    this.visit(Object.fromEntries([...dropped.map((key) => [key, ""]), ...values]), anchor);
    if (values.length > 0) this.dispatchEvent(new Event("change"));
    this.#reveal();
  }
}

const address = new Address();
