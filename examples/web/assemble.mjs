// Prints gomoku.html: assemble.mjs ESBUILD NODE_MODULES, where that folder has the package gomoku.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const [esbuild, packages] = process.argv.slice(2);
const path = (name) => fileURLToPath(new URL(name, import.meta.url));
const read = (...names) => names.map((name) => readFileSync(path(name), "utf8")).join("");
const shared = (...names) => read(...names.map((name) => `../../src/bin/gomoku/${name}`));

const parts = {
  STYLE: shared("pages/base.css", "pages/replay.css", "review/review.css") + read("page.css"),
  SHARED: shared(...["page", "address", "language", "convention", "rules", "board", "controls", "graph"].map((name) => `pages/${name}.js`)),
  SCRIPT: execFileSync(esbuild, [path("main.js"), "--bundle", "--format=esm", "--minify", "--tsconfig-raw={}", "--log-level=warning"], {
    encoding: "utf8",
    env: { ...process.env, NODE_PATH: packages },
    maxBuffer: Infinity,
  }),
};
process.stdout.write(read("page.html").replace(/\/\* (STYLE|SHARED|SCRIPT) \*\//g, (_, name) => parts[name]));
