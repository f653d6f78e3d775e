// What the benchmarks of frames share.

import type { Page } from "@playwright/test";
import { required } from "../support/required.ts";
import { PHONE } from "./game.ts";

export const SCREENS = {
  phone: { ...PHONE, deviceScaleFactor: 2 },
  desktop: { viewport: { width: 1280, height: 720 } },
};

/** Prints the rate and the cost of the frames whose times `watch` gives. */
export async function reportFrames(page: Page, name: string, watch: () => Promise<number[]>) {
  const chromium = await page.context().newCDPSession(page);
  // The thread's own time, which other programs on the machine do not add to.
  await chromium.send("Performance.enable", { timeDomain: "threadTicks" });
  const timesMs = await watch();
  const { metrics } = await chromium.send("Performance.getMetrics");

  const gapsMs = timesMs.slice(1).map((nowMs, i) => nowMs - required(timesMs[i]));
  const perFrameMs = (metric: string) =>
    (1000 * (metrics.find(({ name }) => name === metric)?.value ?? NaN)) / gapsMs.length;
  const figures = {
    "frames a second": (1000 * gapsMs.length) / gapsMs.reduce((sum, gap) => sum + gap),
    "longest gap, ms": Math.max(...gapsMs),
    "script a frame, ms": perFrameMs("ScriptDuration"),
    "main thread a frame, ms": perFrameMs("TaskDuration"),
  };
  for (const [label, value] of Object.entries(figures)) console.log(`${name}: ${label}: ${value.toFixed(1)}`);
}
