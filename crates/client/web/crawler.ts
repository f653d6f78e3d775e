import { start } from "./boot/start.ts";
import init from "./crawler_glue.js";
import { hideClosedGames, loadCommunity } from "./shared/community.ts";

void loadCommunity().then(hideClosedGames);
await start(init, "crawler_bg.wasm");
