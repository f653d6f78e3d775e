// The cost of a frame among 100 monsters: `BENCH=1 cargo xtask test browser`.

import { Crawler } from "../support/crawler.ts";
import { expect, test } from "../support/index.ts";
import { reportFrames, SCREENS } from "./frames.ts";

/** By then the waves have brought as many monsters as a floor can hold. */
const IDLE_TICKS = 24_000;
const FIGHT_MS = 6_000;

/** Runs in the page. */
async function watchFight(durationMs: number) {
  const startMs = await new Promise(requestAnimationFrame);
  const timesMs = [startMs];
  for (let nowMs = startMs; nowMs - startMs < durationMs; timesMs.push(nowMs)) nowMs = await new Promise(requestAnimationFrame);
  return timesMs;
}

for (const [name, screen] of Object.entries(SCREENS)) {
  test.describe(name, () => {
    test.use(screen);

    test("frames among 100 monsters", async ({ page, server }) => {
      await page.request.post(`${server.url}/api/session`, { data: {} });
      const start = { data: { runId: "bench", thread: "cellar~0" } };
      const json = await (await page.request.post(`${server.url}/api/crawler/runs`, start)).json();
      // A save whose hero has stood still for minutes, and can neither die nor kill.
      Object.assign(json.progress.save.run.hero, { hp: 9e6, max_hp: 9e6, attack: 1 });
      json.progress.save.tape = [0, IDLE_TICKS];
      await page.route("**/api/crawler/progress", (route) => route.fulfill({ json }));
      await page.goto(`${server.url}/crawler`);
      await new Crawler(page).button("Continue: floor 1").click();
      await expect(page.locator("#dungeon")).toHaveAccessibleName(/in view: (9\d|100)\./);

      await page.keyboard.down("Space");
      await reportFrames(page, `crawler, ${name}`, () => page.evaluate(watchFight, FIGHT_MS));
    });
  });
}
