// What the review adds to the replay.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { gomoku, openPage, scratchDir } from "./support.mjs";

// Black ignores an open three at move 6, and white fails to use it at move 7.
const file = join(scratchDir(), "review.html");
gomoku(["review", "--size", "5x9", "c1e3d1g4e1i5a3f1", "--nodes", "2000", "--out", file]);

test("a missed win is shown on the board, and its line runs to the five", async () => {
  const page = await openPage(file);
  const finding = page.locator('.finding[data-number="7"]');
  await finding.getByRole("button", { name: "Missed a forced win" }).click();
  assert.equal(await page.locator(".replay-status").innerText(), "Move 7 of 8 · a3");
  assert.equal(await page.locator(".board-mark.bad, .board-mark.good").count(), 2);
  await finding.locator(".variation").first().getByRole("button").last().click();
  assert.equal(await page.locator(".replay-status").innerText(), "Variation after move 6");
  assert.equal(await page.locator(".board-five").count(), 1);
});

test("the graph leads to a move and gives its chances", async () => {
  const page = await openPage(file);
  const { width } = await page.locator(".graph").boundingBox();
  await page.locator(".graph").click({ position: { x: (width * 6) / 8, y: 50 } });
  assert.equal(await page.locator(".replay-status").innerText(), "Move 6 of 8 · i5");
  assert.equal(await page.locator("#white-chances").innerText(), "100%");
});

test("the words change with the language", async () => {
  const page = await openPage(file);
  await page.getByRole("button", { name: "Português" }).click();
  const text = await page.locator("main").innerText();
  assert.match(text, /Deixou escapar uma vitória forçada/);
  assert.doesNotMatch(text, /forced|chances are|Move \d/);
});
