// How many drops a second a subreddit settles, and how long a cold start takes.

import assert from "node:assert/strict";
import { FALL_MS } from "./grudgeball.ts";
import { test } from "./host/index.ts";

/** Players in flight: enough to keep all 20 transactions in use. */
const AT_ONCE = 40;

test.describe.configure({ mode: "serial" });

for (const [latencyMs, drops] of [[5, 1_000], [25, 500]] as const) {
  test(`drops at ${latencyMs} ms a call`, async ({ host, sub }) => {
    await sub.moderator.menu("Seed Demo Day");
    host.redis.latencyMs = latencyMs;
    const [started, cpu] = [performance.now(), process.cpuUsage()];
    const inTurn = async (steps: (() => Promise<unknown>)[]) => {
      const work = async () => {
        for (let step = steps.pop(); step; step = steps.pop()) await step();
      };
      await Promise.all(Array.from({ length: AT_ONCE }, work));
    };
    const results: (() => Promise<unknown>)[] = [];
    const open = (number: number) => async () => {
      const user = sub.member(`user${number}`);
      // Playwright's `expect` records a step, which would cost more than the drop.
      const post = async (path: string, body: object) => assert.equal(await user.refusal(path, { runId: "a", ...body }), undefined);
      await post("/api/drop", { aimCol: number % 9 });
      results.push(() => post("/api/drop-result", { nudges: [] }));
    };
    await inTurn(Array.from({ length: drops }, (_, number) => open(number)));
    host.clock.advance(FALL_MS);
    await inTurn(results);
    const [elapsedMs, { user, system }] = [performance.now() - started, process.cpuUsage(cpu)];
    const busy = Math.round((user + system) / elapsedMs / 10);
    console.log(`At ${latencyMs} ms a call: ${Math.round((1_000 * drops) / elapsedMs)} drops a second, with the host ${busy}% busy`);
  });
}

test("a cold start", async ({ host, sub }) => {
  await sub.moderator.menu("Seed Demo Day");
  const timesMs = [];
  for (let start = 0; start < 9; start++) {
    const started = performance.now();
    await host.restart();
    await host.send(sub.visitor.sender, "/healthz");
    timesMs.push(performance.now() - started);
  }
  console.log(`From a new instance to its first answer: ${Math.round(timesMs.sort((a, b) => a - b)[4] ?? NaN)} ms`);
});
