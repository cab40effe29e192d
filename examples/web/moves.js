// The list of the game's moves, with its variations in brackets.
import { study } from "./study.js";
import { Step } from "./tree.js";
import { moveButton } from "./widgets.js";

const list = byId("moves");

byId("promote").addEventListener("click", () => (study.shown.promote(), study.show(study.shown)));
byId("to-the-game").addEventListener("click", () => {
  const fork = study.shown.fork();
  study.follow(fork.mainEnd().path().slice(fork.number + 1).map(({ cell }) => cell), fork, 0);
});

study.addEventListener("change", () => {
  byId("off-the-game").hidden = study.shown.fork() === study.shown;
  const hadFocus = list.contains(document.activeElement);
  const open = [element("div")];
  for (const token of study.root.tokens()) {
    const parent = open[open.length - 1];
    if (token instanceof Step) {
      const button = moveButton(token.number, [element("small", "", `${token.number}.`), " ", cellText(token.cell, study.size)], () => study.show(token));
      // The arrows step through the game, so one stop of the Tab key is enough.
      button.tabIndex = token === study.shown ? 0 : -1;
      parent.appendChild(button).setAttribute("aria-current", String(token === study.shown));
    } else if (token === "(") {
      open.push(parent.appendChild(element("div", "branch")));
    } else {
      open.pop();
    }
  }
  list.replaceChildren(...open[0].children);
  if (list.children.length === 0) list.append(element("span", "muted", both("None yet.", "Nenhuma ainda.")));
  const current = list.querySelector('button[aria-current="true"]');
  if (!(current instanceof HTMLElement)) return;
  // Only the list scrolls, since the board must stay in view.
  list.scrollTop = current.offsetTop - list.clientHeight / 2;
  if (hadFocus) current.focus({ preventScroll: true });
});
