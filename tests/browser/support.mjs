// Runs the command, and opens the pages that it writes in the system's Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, afterEach } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = resolve(fileURLToPath(import.meta.url), "../../..");
export const PHONE = { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true };

const scratch = mkdtempSync(join(tmpdir(), "gomoku-pages-"));
const faults = [];
let launch;

afterEach(() => assert.deepEqual(faults.splice(0), []));

after(async () => {
  await (await launch)?.close();
  rmSync(scratch, { recursive: true });
});

/** A new folder, which is removed when the tests end. */
export function scratchDir() {
  return mkdtempSync(join(scratch, "test-"));
}

/** Runs `gomoku`, which must succeed, and gives what it printed. */
export function gomoku(args, options = {}) {
  const target = process.env.CARGO_TARGET_DIR ?? join(ROOT, "target");
  const program = process.env.GOMOKU_BIN ?? join(target, "debug/gomoku");
  return execFileSync(resolve(program), args, { encoding: "utf8", stdio: "pipe", ...options });
}

/** Opens `file` with Playwright's context `options`. An error or a request fails the test. */
export async function openPage(file, options = {}) {
  launch ??= chromium.launch({ executablePath: findChromium() });
  const context = await (await launch).newContext({ locale: "en-US", offline: true, ...options });
  // A busy machine is slow, and a slow page is not what these tests look for.
  context.setDefaultTimeout(120_000);
  const page = await context.newPage();
  const url = pathToFileURL(file).href;
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  await page.goto(url);
  return page;
}

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const folders = process.env.PATH.split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM ?? paths.find(existsSync);
  assert.ok(found, "Chromium is not on PATH: install it, or set CHROMIUM");
  return found;
}
