import { start } from "./boot/start.ts";
import init from "./game_glue.js";

await start(init, "game_bg.wasm");
