// The page's language, and helpers that build it from text, never from markup.
/* exported both, byId, element, inLanguage, labelled, pageData, shape */
"use strict";

/** @param {string} id */
function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** The content of the template's `data` block. */
function pageData() {
  return JSON.parse(byId("page-data").textContent);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * An SVG element.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * A text that follows the page's language by itself.
 * @param {string} english
 * @param {string} portuguese
 */
function both(english, portuguese) {
  return element(
    "span",
    "",
    Object.assign(element("span", "", english), { lang: "en" }),
    Object.assign(element("span", "", portuguese), { lang: "pt-BR" }),
  );
}

/**
 * A text in the present language. `document` fires `languagechange` when that changes.
 * @param {string} english
 * @param {string} portuguese
 */
function inLanguage(english, portuguese) {
  return document.documentElement.lang === "en" ? english : portuguese;
}

/**
 * Names a control that shows no words.
 * @template {Element} Control
 * @param {Control} control
 * @param {string} english
 * @param {string} portuguese
 */
function labelled(control, english, portuguese) {
  const label = () => {
    control.setAttribute("aria-label", inLanguage(english, portuguese));
    control.setAttribute("title", inLanguage(english, portuguese));
  };
  document.addEventListener("languagechange", label);
  label();
  return control;
}

{
  const switches = document.querySelectorAll("[data-language]");
  const choose = (/** @type {string | null} */ wanted) => {
    const language = wanted?.toLowerCase().startsWith("pt") ? "pt-BR" : "en";
    document.documentElement.lang = language;
    for (const button of switches) {
      button.setAttribute("aria-pressed", String(button.getAttribute("data-language") === language));
    }
    document.dispatchEvent(new Event("languagechange"));
  };
  for (const button of switches) {
    button.addEventListener("click", () => choose(button.getAttribute("data-language")));
  }
  choose(new URLSearchParams(location.search).get("lang") ?? navigator.language);
}
