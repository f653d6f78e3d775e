import { start } from "./boot/start.ts";
import init from "./demo_glue.js";

await start(init, "demo_bg.wasm");
