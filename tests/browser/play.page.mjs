// gomoku.html, which GOMOKU_PAGE names. tests/javascript/run builds it.
import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { HAS_TOUCH, PHONE, gomoku, goBack, openElsewhere, openPage, text } from "./support.mjs";

const PAGE = process.env.GOMOKU_PAGE;
const open = async (fragment, options) => ready(await openPage(PAGE, { fragment, ...options }));
const cell = (page, name) => page.locator(`[data-place="${name}"]`);
const says = (page, words) => page.locator("#status", { hasText: words }).waitFor();
const choose = (page, name, value) => page.locator(`[name="${name}"][value="${value}"]`).check();
const stones = (page) => page.locator(".board-stone:not(.imagined)").evaluateAll((all) => all.map(({ dataset }) => dataset.cell).join(""));

/** The engine loads after the document has. */
async function ready(page) {
  await page.locator("#application").waitFor();
  return page;
}

async function play(page, ...cells) {
  for (const name of cells) await cell(page, name).click();
}

test("the page is one small file, and plays from a static host too", async () => {
  assert.ok(statSync(PAGE).size < 4_500_000);
  const server = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(readFileSync(PAGE)));
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  try {
    const page = await (await open("", { offline: false })).context().newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/#engine=white&level=1`);
    await says(page, /White played \w+\. Your move/);
  } finally {
    server.close().closeAllConnections();
  }
});

test("a game against the engine, with a hint and an undo, survives a reload", async () => {
  const page = await open("#level=1&size=7x12");
  await play(page, "f4");
  await says(page, "Black played");
  await page.click("#hint");
  await says(page, "Hint: ");
  await play(page, (await text(page, "#status")).match(/Hint: (\w+)/)[1]);
  await page.locator(".board-stone").nth(3).waitFor();
  const game = await stones(page);
  await page.reload();
  await says(page, "Your move.");
  assert.equal(await stones(page), game);
  await page.click("#undo");
  assert.equal(await page.locator(".board-stone").count(), 2);
  assert.equal(await page.locator("[data-place]").count(), 7 * 12);
});

test("an undo while the engine thinks leaves no late move", async () => {
  const page = await open("#level=10");
  await play(page, "h8");
  await page.click("#undo");
  await play(page, "a1");
  await says(page, "Black played");
  assert.match(await stones(page), /^a1[a-o]\d+$/);
});

test("two people play to a win by keyboard, which a screen reader can follow", async () => {
  const page = await open("#engine=none&size=5x5&moves=a3a1b3b1d3d1e3e1");
  await page.getByRole("grid").getByRole("button", { name: "c3, empty" }).focus();
  for (const key of ["ArrowUp", "ArrowUp", "ArrowUp", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  assert.equal(await page.getByRole("status").first().innerText(), "White played c3. White wins.");
  assert.equal(await page.getByRole("button", { name: "c3, White" }).count(), 1);
  assert.equal(await page.locator('[data-place][tabindex="0"]').count(), 1);
  await play(page, "c1");
  assert.equal(await page.locator(".board-stone").count(), 9);
  await page.click("#new-game");
  assert.equal(await stones(page), "");
  await goBack(page);
  assert.equal(await page.locator(".board-five").count(), 1);
});

test("a seeded analysis has the native move and count", async () => {
  const page = await open("#mode=analyse&size=13x11&moves=f7g8h6&seed=1&nodes=20000&lines=2");
  const native = JSON.parse(gomoku("analyze --size 13x11 --seed 1 --threads 1 --nodes 20000 --lines 2 --json f7g8h6".split(" ")));
  await page.locator("#effort", { hasText: ` ${native.nodes.toLocaleString("en")} nodes` }).waitFor();
  assert.equal(await page.locator(".candidate.best").getAttribute("data-cell"), `${"abcdefghijk"[native.move[1]]}${native.move[0] + 1}`);
});

test("variations are walked, and shared by the link", async () => {
  const page = await open("#mode=analyse&moves=h8h9j10e5&nodes=3000");
  await page.keyboard.press("ArrowLeft");
  await play(page, "a1", "b2");
  await page.keyboard.press("ArrowLeft");
  const elsewhere = await ready(await openElsewhere(page));
  assert.equal(await stones(elsewhere), "h8h9j10a1");
  assert.equal(await elsewhere.locator("#moves .branch button").count(), 2);
  await elsewhere.locator("#moves button", { hasText: "e5" }).click();
  await elsewhere.locator("#effort", { hasText: /3,\d\d\d nodes/ }).waitFor();
  await elsewhere.locator("#lines button").nth(1).click();
  assert.equal(await elsewhere.locator(".board-stone:not(.imagined)").count(), 6);
});

test("a position is set up, and an impossible one refused", async () => {
  const page = await open("#mode=analyse&size=9x9&white=a1b1c1d1e1&black=a2b2c2d2");
  await choose(page, "tool", "black");
  await play(page, "e2");
  assert.match(await text(page, "#notice"), /not possible/);
  await choose(page, "tool", "none");
  await play(page, "e1");
  await choose(page, "turn", "black");
  await page.locator('.candidate.best[data-cell="e2"]').waitFor();
  assert.equal(await page.locator("#lines b").first().innerText(), "Wins");
  assert.equal(await text(await ready(await openElsewhere(page)), "#status"), "Black to move.");
});

test("a file is opened, reviewed and saved with its notes, after a reload too", async () => {
  const page = await open("");
  const file = "(;SZ[5];B[aa])(;SZ[9:5]PB[<b>Conceição</b>]PW[Davi]GN[final]RE[B+R];B[ca];W[ec];B[da];W[gd];B[ea];W[ie])";
  await page.setInputFiles("#file", { name: "two.sgf", mimeType: "text/plain", buffer: Buffer.from(file) });
  await page.fill("#game-number", "2");
  await page.keyboard.press("Enter");
  await page.locator(".finding", { hasText: "6. i5" }).waitFor();
  assert.equal(await text(page, "#white-player"), "<b>Conceição</b>");
  await page.reload();
  await says(page, "Black resigned.");
  await page.locator(".graph").click({ position: { x: 1, y: 20 } });
  assert.equal(await stones(page), "");
  await page.locator(".finding", { hasText: "6. i5" }).locator(".variation button").last().click();
  assert.equal(await page.locator(".board-five").count(), 1);
});

test("the game that is saved is the one played, and no variation or undo loses it", async () => {
  const page = await open("#engine=none");
  await page.fill("#pasted", "(;SZ[9]GN[final];B[aa];W[bb];B[cc];W[dd])");
  await page.click("#paste button");
  await choose(page, "mode", "analyse");
  await page.keyboard.press("ArrowLeft");
  await play(page, "i9");
  await page.reload();
  const [download] = await Promise.all([page.waitForEvent("download"), (await ready(page)).click("#save")]);
  assert.match(readFileSync(await download.path(), "utf8"), /GN\[final\][^]*;W\[dd\]/);
  await page.click("#to-the-game");
  await choose(page, "mode", "play");
  await page.click("#undo");
  assert.equal(await stones(page), "a1b2");
  await page.keyboard.press("End");
  assert.equal(await stones(page), "a1b2c3d4");
});

test("bad moves, pasted or in the address, are named and lose nothing", async () => {
  const page = await open("#engine=none&moves=h8i9h8j10");
  assert.match(await text(page, "#notice"), /h8.* is occupied/);
  assert.equal(await stones(page), "h8i9");
  await page.fill("#pasted", "a1 z99");
  await page.click("#paste button");
  await page.locator("#notice", { hasText: "cannot be read" }).waitFor();
  assert.equal(await stones(page), "h8i9");
  await page.fill("#pasted", "1. A1, b2\n2.c3");
  await page.click("#paste button");
  await says(page, "White played c3.");
  for (const fragment of ["#size=3x99", "#size=x", "#white=a1&black=a1", "#moves=%3Cb%3E"]) {
    assert.ok(await (await open(fragment)).locator("#notice").innerText(), fragment);
  }
});

test("under renju a forbidden point is marked, and refused with its cause", async () => {
  const page = await open("#engine=none");
  await page.selectOption("#rule", "renju");
  await play(page, ..."f8 a1 g8 a3 h6 a5 h7 a7".split(" "));
  await page.getByRole("button", { name: "h8, empty, forbidden to White: double three" }).click();
  await says(page, "h8 is forbidden: double three.");
  const elsewhere = await ready(await openElsewhere(page));
  assert.equal(await stones(elsewhere), "f8a1g8a3h6a5h7a7");
  assert.equal(await elsewhere.locator(".board-forbidden").getAttribute("data-cell"), "h8");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  assert.match(readFileSync(await download.path(), "utf8"), /RU\[renju\]/i);
  await play(page, "o1", "h8");
  await says(page, "Black played h8.");
});

test("a file brings its rule and its foul, and the next file does not inherit them", async () => {
  const page = await open("");
  const give = (file) => page.setInputFiles("#file", { name: "game", mimeType: "text/plain", buffer: Buffer.from(file) });
  const six = ";B[aa];W[ac];B[ba];W[bc];B[ca];W[ce];B[ea];W[ee];B[fa];W[gg];B[da])";
  await give(`(;SZ[15]RU[Renju]${six}`);
  await says(page, "White played d1, a foul: overline. Black wins.");
  await page.locator("#chances", { hasText: /^\s*0%\s+100%/ }).waitFor();
  await give(`(;SZ[15]${six}`);
  await says(page, "White played d1. White wins.");
  await give(`(;SZ[15]${six.replace(")", ";W[oo])")}`);
  await page.locator("#notice", { hasText: /Choose that game's rule.*standard/ }).waitFor();
  await page.selectOption("#file-rule", "standard");
  await says(page, "Black played o15. White to move.");
});

test("black first renames what is shown and pasted, and keeps the picture", async () => {
  const page = await open("#engine=none&moves=a1");
  await page.check("#black-first");
  await says(page, "Black played a15. White to move.");
  assert.equal(await text(page, "#moves button"), "1. a15");
  const elsewhere = await ready(await openElsewhere(page));
  await elsewhere.fill("#pasted", "1. H8 I9 2. A1 *");
  await elsewhere.click("#paste button");
  await says(elsewhere, "Black played a1.");
  assert.equal(await stones(elsewhere), "h8i7a15");
});

test("in Swap2's second seat a person takes a colour or places two, and can undo that", async () => {
  const page = await open("#level=1");
  await page.selectOption("#swap2", "engine");
  await says(page, "Swap2: take a colour, or place two more.");
  const [opening, empty] = [await stones(page), page.locator(".cells .empty").first()];
  await empty.click();
  assert.equal(await stones(page), opening);
  await page.click("#take-white");
  await says(page, /Black played \w+\. Your move/);
  await page.reload();
  await says(page, "Your move.");
  await page.click("#undo");
  await page.click("#place-two");
  await empty.click();
  await says(page, "place stone 5 of 5");
  await empty.click();
  await says(page, /The engine takes \w+\. Your move/);
});

test("in Swap2's first seat a person opens, and chooses after five", async () => {
  const page = await open("#swap2=you&level=1");
  await play(page, "h8", "a1", "i9");
  await says(page, /The engine takes|Swap2: take a colour\./);
  const afterFive = await open("#swap2=you&level=1&moves=h8a1i9c3m13");
  assert.ok(await afterFive.locator("#place-two").isHidden());
  await afterFive.click("#take-black");
  await says(afterFive, "White played m13. Your move.");
  assert.equal(await text(afterFive, "#black-player"), "You");
});

test("a phone in Portuguese shows every mode whole, and a small cell takes two taps", { skip: !HAS_TOUCH && "needs touch" }, async () => {
  const page = await open("#engine=none&size=19x19&moves=j10k11", { ...PHONE, locale: "pt-BR" });
  await cell(page, "c3").tap();
  await says(page, "Toque em c3 de novo");
  await cell(page, "c3").tap();
  await says(page, "Brancas jogaram c3. Pretas jogam.");
  for (const mode of ["analyse", "review", "play"]) {
    await choose(page, "mode", mode);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, mode);
  }
});
