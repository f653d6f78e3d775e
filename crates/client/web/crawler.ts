import { start } from "./boot/start.ts";
import { pressUnderSecondFinger } from "./crawler/fingers.ts";
import { showTip } from "./crawler/tips.ts";
import init from "./crawler_glue.js";
import { hideClosedGames, loadCommunity } from "./shared/community.ts";

showTip();
pressUnderSecondFinger();
void loadCommunity().then(hideClosedGames);
await start(init, "crawler_bg.wasm");
