// Cargo's runner for tests built for wasm32. Such a test has no output: it passes by returning 0,
// and fails by a trap, whose stack names it.

import { readFile } from "node:fs/promises";

Error.stackTraceLimit = 50;
const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2] ?? ""));
const main = instance.exports.main as (argc: number, argv: number) => number;
process.exitCode = main(0, 0);
if (process.exitCode === 0) console.log("wasm32: ok");
