import { start } from "./boot/start.ts";
import init from "./crawler_glue.js";

await start(init, "crawler_bg.wasm");
