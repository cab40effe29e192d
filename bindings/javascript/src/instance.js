// The WebAssembly module, and its instance on the program's own thread.
import gzipped from "gomoku.wasm";
import { Library } from "./library.js";

const bytes = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
export const module = await WebAssembly.compile(await new Response(bytes).arrayBuffer());
export const library = await Library.load(module);
