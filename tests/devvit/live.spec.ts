// `board_live` over Devvit's realtime.

import { type Board, drop, FALL_MS, gregsKills, release } from "./grudgeball.ts";
import type { Message } from "./host/host.ts";
import { expect, type Host, required, test } from "./host/index.ts";

function listen(host: Host) {
  const heard: (Board & { landings: unknown[]; atMs: number })[] = [];
  host.realtime.on("message", ({ channel, data }: Message) => {
    if (channel === "board_live") heard.push({ ...(data as (typeof heard)[0]), atMs: performance.now() });
  });
  return heard;
}

test("landings on three instances go out in batches, one a second at most", async ({ host, sub }) => {
  await host.restart(3);
  await sub.moderator.menu("Seed Demo Day");
  const heard = listen(host);
  const users = Array.from({ length: 30 }, (_, index) => sub.member(`user${index}`));
  const runs = await Promise.all(users.map((user) => release(user)));
  host.clock.advance(FALL_MS);
  const beganMs = performance.now();
  await Promise.all(users.map((user, index) => user.call("/api/drop-result", runs[index])));
  expect(heard.length).toBeLessThanOrEqual(1 + (performance.now() - beganMs) / 1_000);

  const last = sub.member("ada");
  await expect.poll(() => host.redis.connection.exists(`${sub.name}:gb:live-second`)).toBe(0);
  await drop(last);
  const { landings, objects } = required(heard.at(-1));
  expect(landings.length).toBeGreaterThan(0);
  expect(objects).toContainEqual(expect.objectContaining({ name: "Greg's Regret", kills: 312 + 31 }));
});

test("the hourly job announces the hour's new objects", async ({ host, sub }) => {
  host.clock.advanceTo("2026-12-26T12:00:00Z");
  await sub.job("compile");
  const heard = listen(host);
  host.clock.advanceTo("2026-12-26T13:00:00Z");
  await sub.job("accrete");
  expect(heard).toMatchObject([{ day: "2026-12-26", objects: [{ type: "magnet", releaseHour: 13 }] }]);
});

test("the game plays the same while realtime is down", async ({ host, sub }) => {
  host.realtime.isDown = true;
  await sub.moderator.menu("Seed Demo Day");
  expect(await drop(sub.member("ada"))).toMatchObject({ score: 3510 });
  expect(await gregsKills(sub)).toBe(313);
  expect(host.log.join()).toContain("the live board missed some news");
});
