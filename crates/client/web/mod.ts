import { start } from "./boot/start.ts";
import init from "./moderation_glue.js";

await start(init, "moderation_bg.wasm");
