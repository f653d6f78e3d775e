// The first screen: today's board and one button. It is also a feed card, so it loads no wasm.

import { showBoard } from "./splash/view.ts";

void showBoard();
