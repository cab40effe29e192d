// The replay, and what else every page has, as the review shows them.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { swipe } from "./screen.mjs";
import { PHONE, gomoku, openElsewhere, openPage, scratchDir } from "./support.mjs";

const HOSTILE = "</script><img src=x onerror=alert(1)> & Zoë";
const GAME = `(;SZ[7:10]PB[${HOSTILE}]GN[${HOSTILE}]GC[${HOSTILE}]
  ;B[aa]C[1234.5 ms];W[gj];B[ab];W[gh];B[ac];W[gf];B[ad];W[gd];B[ae])`;

function review(sgf, ...options) {
  const file = join(scratchDir(), "review.html");
  gomoku(["review", "-", "--nodes", "500", "--out", file, ...options], { input: sgf });
  return file;
}

const file = review(GAME);
const status = (page) => page.locator(".replay-status").innerText();
const stones = (page, colour) =>
  page.locator(`.board-stone.${colour}`).evaluateAll((all) => all.map((one) => one.dataset.cell));

test("keys, buttons and the slider step through the game", async () => {
  const page = await openPage(file);
  await page.keyboard.press("Home");
  assert.equal(await status(page), "Start");
  await page.keyboard.press("ArrowRight");
  assert.equal(await status(page), "Move 1 of 9 · a1 · 1,234.5 ms");
  await page.getByRole("button", { name: "Next move" }).click();
  assert.deepEqual([await stones(page, "white"), await stones(page, "black")], [["a1"], ["g10"]]);
  await page.getByRole("button", { name: "End" }).click();
  assert.equal(await page.locator(".board-five").count(), 1);
  await page.getByRole("slider").fill("8");
  assert.equal(await page.locator(".board-five").count(), 0);
  await page.getByRole("button", { name: "Play through" }).click();
  await page.getByText("Move 9 of 9").waitFor();
});

test("on a phone in Brazil it is in Portuguese, fits, and follows a swipe", async () => {
  const page = await openPage(file, { ...PHONE, locale: "pt-BR", colorScheme: "dark" });
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= PHONE.viewport.width);
  await page.getByRole("button", { name: "Início" }).click();
  await swipe(page, "left");
  await page.getByText("Jogada 1 de 9 · a1 · 1.234,5 ms").waitFor();
  // A tap so soon after a swipe may only stop the fling.
  await page.getByRole("button", { name: "English" }).click();
  await page.getByText("Move 1 of 9").waitFor();
});

test("a file's text stays text", async () => {
  const page = await openPage(file);
  assert.equal(await page.locator(".replay-name").first().innerText(), HOSTILE);
  assert.equal(await page.locator(".comment").innerText(), HOSTILE);
  assert.equal(await page.locator("img").count(), 0);
});

test("set-up stones are there from the start, and either side may move first", async () => {
  const page = await openPage(review("(;SZ[9]AB[aa][bb]AW[cc];W[dd])"));
  await page.keyboard.press("End");
  assert.deepEqual(await stones(page, "white"), ["a1", "b2"]);
  assert.deepEqual(await stones(page, "black"), ["c3", "d4"]);
});

test("renju's forbidden points are crossed while they last, and a foul is explained", async () => {
  const page = await openPage(review("(;SZ[15]RU[renju];B[fh];W[aa];B[gh];W[ac];B[hf];W[ae];B[hg];W[ag];B[hh])"));
  const crossed = () => page.locator(".board-forbidden").evaluateAll((all) => all.map((one) => one.dataset.cell));
  await page.keyboard.press("End");
  assert.match(await status(page), /^Move 9 of 9 · h8 · Lost by a foul: double three/);
  assert.deepEqual([await page.locator(".replay-rule").innerText(), await page.locator(".board-five").count()], ["Renju", 0]);
  await page.getByRole("slider").fill("8");
  assert.deepEqual(await crossed(), ["h8"]);
  assert.match(await status(page), /Forbidden: h8, double three/);
  await page.getByRole("slider").fill("6");
  assert.deepEqual(await crossed(), []);
});

test("the page starts in the command's convention, and its switch is in the address", async () => {
  const page = await openPage(review("(;SZ[9];B[aa])", "--convention", "international"));
  const seen = async (shown) => [await status(shown), await shown.locator(".replay-name").first().innerText()];
  assert.deepEqual(await seen(page), ["Move 1 of 1 · a9", "Black"]);
  await page.getByRole("button", { name: "Black first", pressed: true }).click();
  assert.deepEqual(await seen(await openElsewhere(page)), ["Move 1 of 1 · a1", "White"]);
});
