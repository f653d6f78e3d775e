// The cost of a frame, over the demo's centre drop: `BENCH=1 cargo xtask test browser`.

import { reportFrames, SCREENS } from "./frames.ts";
import { test } from "./game.ts";

/** Runs in the page: the time of each frame from the release to the killer's card. */
async function watchDrop() {
  const timesMs: number[] = [];
  while (!document.getElementById("score")) {
    const nowMs = await new Promise(requestAnimationFrame);
    timesMs.push(nowMs);
  }
  return timesMs;
}

for (const [name, screen] of Object.entries(SCREENS)) {
  test.describe(name, () => {
    test.use(screen);

    test("frames of a drop", async ({ game, page, staticSite }) => {
      await game.at(staticSite).open();
      await game.dropButton.click();
      await reportFrames(page, name, () => page.evaluate(watchDrop));
    });
  });
}
