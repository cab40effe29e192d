// What bundle.mjs supplies.

declare const WORKER_SOURCE: string;

declare module "gomoku.wasm" {
  const gzipped: Uint8Array<ArrayBuffer>;
  export default gzipped;
}
