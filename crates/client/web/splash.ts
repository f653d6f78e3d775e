// The first screen: today's board and one button. It is also a feed card, so it loads no wasm.

import { friendsBoard } from "./splash/board.ts";
import { element, showBoard } from "./splash/view.ts";

if (friendsBoard) element("play").setAttribute("href", `game.html?board=${encodeURIComponent(friendsBoard)}`);
void showBoard();
