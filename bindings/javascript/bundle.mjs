// Bundles the package for Node and for browsers: bundle.mjs WASM FOLDER
// Each bundle holds its worker and the gzipped WebAssembly, so it loads from any origin and through any bundler.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const [wasm, folder] = process.argv.slice(2);
const source = (name) => fileURLToPath(new URL(`src/${name}`, import.meta.url));
// Zopfli's gzip is 2% smaller than zlib's.
const gzipped = execFileSync("zopfli", ["--i1", "-c", wasm], { maxBuffer: Infinity });

for (const platform of ["node", "browser"]) {
  const shared = { bundle: true, format: "esm", platform, target: "es2022", absWorkingDir: source("") };
  const worker = await build({ ...shared, entryPoints: [source("worker.js")], write: false });
  await build({
    ...shared,
    entryPoints: [source("index.js")],
    outfile: `${folder}/${platform}.js`,
    define: { WORKER_SOURCE: JSON.stringify(worker.outputFiles[0].text) },
    plugins: [{
      name: "engine",
      // In a namespace of its own, the file's path stays out of the bundle's comments.
      setup(builder) {
        builder.onResolve({ filter: /^gomoku\.wasm$/ }, ({ path }) => ({ path, namespace: "engine" }));
        builder.onLoad({ filter: /./, namespace: "engine" }, () => ({ contents: gzipped, loader: "binary" }));
      },
    }],
  });
}
