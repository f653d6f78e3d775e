// The first screen: today's board and one button. It is also a feed card, so it loads no wasm.

import { friendsBoard, sharedRun } from "./splash/board.ts";
import { greet } from "./splash/greeting.ts";
import { element, showBoard } from "./splash/view.ts";

if (sharedRun) {
  element("play").setAttribute("href", `game.html?run=${encodeURIComponent(sharedRun)}`);
  element("play-words").textContent = "Watch, then beat it";
  element("hook").textContent = "A friend has sent you their run.";
} else {
  if (friendsBoard) element("play").setAttribute("href", `game.html?board=${encodeURIComponent(friendsBoard)}`);
  void greet();
}
void showBoard();
