// Opening a game, saving it, and sharing its link.
import { Engine, MAX_FILE_BYTES } from "gomoku";
import { study } from "./study.js";
import { field, notify, ruleMenu } from "./widgets.js";

/** It keeps the last file, so that another of its games can be chosen. */
let reader = new Engine(5, 5);
const [picker, gameNumber, rule] = [field("file"), field("game-number"), ruleMenu("file-rule", { "": ["The usual", "A habitual"] })];

/**
 * @param {string} english
 * @param {string} portuguese
 */
const tell = (english, portuguese, detail = "") => byId("file-news").replaceChildren(both(english, portuguese), " ", detail);

/**
 * Reads a file by the page's present choices, and gives the number of its games.
 * @param {Parameters<Engine["readGame"]>} file
 */
function readAnew(...file) {
  const named = /** @type {import("gomoku").Rule | ""} */ (rule.value);
  const next = new Engine(5, 5, { rule: named || undefined, blackFirst: convention.isInternational });
  try {
    const games = next.readGame(...file);
    reader.close();
    reader = next;
    return games;
  } finally {
    if (reader !== next) next.close();
  }
}

/** @param {() => void} onOpen */
export function listenForFiles(onOpen) {
  /** @type {(() => unknown) | undefined} Tries the game again that needed another rule. */
  let retry;
  /** @param {() => Promise<void> | void} read Puts a game on the reader's board. */
  const open = async (read) => {
    retry = undefined;
    try {
      await read();
    } catch (error) {
      if (String(error).includes("another rule")) {
        retry = () => open(read);
        return notify("Choose that game's rule, under “Open and save”:", "Escolha a regra dessa partida, em “Abrir e salvar”:", error);
      }
      return notify("That game cannot be read:", "Não foi possível ler a partida:", error);
    }
    study.open(reader);
    onOpen();
    tell("Opened.", "Aberta.", reader.getNote("warnings"));
    byId("board").scrollIntoView({ block: "nearest" });
  };
  /** @param {number} games */
  const offer = (games) => {
    byId("game-choice").hidden = games === 1;
    [gameNumber.value, gameNumber.max, byId("game-count").textContent] = ["1", String(games), String(games)];
  };
  /** @param {File | undefined} file */
  const openFile = (file) => file && open(async () => {
    const most = `${MAX_FILE_BYTES >> 20} MiB`;
    if (file.size > MAX_FILE_BYTES) throw new Error(inLanguage(`a game file may have at most ${most}`, `um arquivo pode ter no máximo ${most}`));
    offer(readAnew(await file.arrayBuffer()));
  });

  rule.addEventListener("change", () => retry?.());
  byId("open").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => (openFile(picker.files?.[0]), (picker.value = "")));
  document.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  document.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (file) event.preventDefault();
    openFile(file);
  });
  gameNumber.addEventListener("change", () => gameNumber.value && gameNumber.reportValidity() && open(() => reader.selectGame(gameNumber.valueAsNumber - 1)));
  byId("paste").addEventListener("submit", (event) => {
    event.preventDefault();
    const text = field("pasted").value;
    // Bare moves are for the present board. On several lines they are one game here, where in a file each line is a game.
    const isMoves = /^([a-z]\d|[\d\s.,:)*½/-])+$/i.test(text) && /[a-z]/i.test(text) && !/\dx\d/i.test(text);
    open(() => offer(isMoves ? readAnew(text.replace(/\s+/g, " "), study.start.size) : readAnew(text)));
  });
}

labelled(byId("format"), "Format", "Formato");

byId("save").addEventListener("click", () => {
  const [engine, format] = [study.record(study.root.mainEnd()), /** @type {"sgf"} */ (field("format").value)];
  try {
    engine.setOption("blackFirst", convention.isInternational);
    const href = URL.createObjectURL(new Blob([engine.writeGame(format)]));
    Object.assign(element("a"), { href, download: `gomoku.${format}` }).click();
    const [rest, resto] = study.start.rule === "freestyle" || ["sgf", "psq"].includes(format) ? ["", ""] : [" or its rule", " nem a regra"];
    tell(`Saved the game, without its variations${rest}.`, `A partida foi salva, sem as variantes${resto}.`);
  } catch (error) {
    notify("The game cannot be saved so:", "Não foi possível salvar assim:", error);
  }
  engine.close();
});

byId("share").addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(location.href);
    tell("The link is copied.", "O link foi copiado.");
  } catch {
    tell("Copy this link:", "Copie este link:", location.href);
  }
});
