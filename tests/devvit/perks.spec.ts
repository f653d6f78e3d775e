// Joining, flair and reminders.

import { drop } from "./grudgeball.ts";
import { expect, test, type User } from "./host/index.ts";

const DAY_MS = 86_400_000;

const perks = (user: User, request = {}) => user.call("/api/reddit/perks", request);

test("playing joins nobody, and gives nobody flair or reminders", async ({ host, sub }) => {
  host.notifications.isAllowed = true;
  await drop(sub.member("ada"));
  expect(await perks(sub.member("ada"))).toMatchObject({ joined: false, flair: null, reminders: false });
  expect([host.reddit.members, host.reddit.flair, host.notifications.optedIn].map((it) => it.size)).toEqual([0, 0, 0]);
});

test("flair follows a streak and a title, until a moderator gives other flair", async ({ host, sub }) => {
  await sub.moderator.menu("Seed Demo Day");
  const ada = sub.member("ada");
  await drop(ada);
  await perks(ada, { flair: true });
  expect(host.reddit.flair.get("ada")).toBe("Grudgeball · best streak 1");
  await drop(sub.member("bob"));
  host.clock.advance(DAY_MS);
  await drop(ada);
  // Into the next week.
  host.clock.advance(2 * DAY_MS);
  await perks(ada, {});
  expect(host.reddit.flair.get("ada")).toBe("Champion ×1 · best streak 1");

  host.reddit.flair.set("ada", "Helper");
  for (const days of [0, 1]) {
    host.clock.advance(days * DAY_MS);
    await drop(ada);
  }
  expect(await perks(ada)).toMatchObject({ flair: null });
  expect(host.reddit.flair.get("ada")).toBe("Helper");
});

test("deleting one's data takes the flair and the reminders too", async ({ host, sub }) => {
  host.notifications.isAllowed = true;
  await perks(sub.member("ada"), { join: true, flair: true, reminders: true });
  await sub.member("ada").call("/api/me/delete", {});
  expect([host.reddit.flair.get("ada"), host.notifications.optedIn.size]).toEqual(["", 0]);
  expect(await host.redis.connection.keys("*perks*")).toEqual([]);
});

test("everyone who asked is reminded once a day however the jobs race, and not on a rest day", async ({ host, sub }) => {
  expect(await perks(sub.member("ada"))).toMatchObject({ reminders: null });
  host.notifications.isAllowed = true;
  await perks(sub.member("ada"), { reminders: true });
  for (let number = 0; number < 2_100; number++) host.notifications.optedIn.add(`t2_${number}`);
  await sub.moderator.call("/api/mod/settings", { restDays: ["saturday"] });
  await sub.install();
  await host.restart(2);
  await Promise.all([sub.job("compile"), sub.job("accrete")]);
  await sub.job("accrete");
  const recipients = () => host.notifications.sent.flatMap((notification) => notification.recipients);
  expect(recipients().map(({ userId }) => userId).sort()).toEqual([...host.notifications.optedIn].sort());
  expect(recipients()[0]?.post).toBe(sub.newestPost.id);

  host.clock.advance(DAY_MS);
  await sub.job("compile");
  expect([sub.posts.length, recipients().length]).toEqual([2, 2_101]);
});
