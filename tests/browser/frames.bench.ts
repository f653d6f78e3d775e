// The cost of a frame, over the demo's centre drop: `BENCH=1 cargo xtask test browser`.

import { PHONE, test } from "./game.ts";

const SCREENS = {
  phone: { ...PHONE, deviceScaleFactor: 2 },
  desktop: { viewport: { width: 1280, height: 720 } },
};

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

    test("frames of a drop", async ({ game, page, context, staticSite }) => {
      await game.at(staticSite).open();
      const chromium = await context.newCDPSession(page);
      await game.dropButton.click();
      // The thread's own time, which other programs on the machine do not add to.
      await chromium.send("Performance.enable", { timeDomain: "threadTicks" });
      const timesMs = await page.evaluate(watchDrop);
      const { metrics } = await chromium.send("Performance.getMetrics");

      const gapsMs = timesMs.slice(1).map((nowMs, i) => nowMs - timesMs[i]);
      const perFrameMs = (metric: string) =>
        (1000 * (metrics.find(({ name }) => name === metric)?.value ?? NaN)) / gapsMs.length;
      const figures = {
        "frames a second": (1000 * gapsMs.length) / gapsMs.reduce((sum, gap) => sum + gap),
        "longest gap, ms": Math.max(...gapsMs),
        "script a frame, ms": perFrameMs("ScriptDuration"),
        "main thread a frame, ms": perFrameMs("TaskDuration"),
      };
      for (const [label, value] of Object.entries(figures)) console.log(`${name}: ${label}: ${value.toFixed(1)}`);
    });
  });
}
