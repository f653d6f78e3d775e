// Who a request acts as, and where.

import { board, drop, FALL_MS, me, release } from "./grudgeball.ts";
import { CONFIG, expect, required, test } from "./host/index.ts";

test("of 200 interleaved requests from different users, none acts as another", async ({ host }) => {
  const subs = [host.subreddit("marbles"), host.subreddit("spite")];
  for (const sub of subs) await sub.job("compile");
  const users = Array.from({ length: 200 }, (_, index) => required(subs[index % 2]).member(`user${index}`));
  const runs = await Promise.all(users.map((user, index) => release(user, index % 9)));
  host.clock.advance(FALL_MS);
  await Promise.all(users.map((user, index) => user.call("/api/drop-result", runs[index])));
  const seen = await Promise.all(users.map(me));
  expect(seen).toMatchObject(users.map(({ sender: { user } }) => ({ playerId: `t2_${user}`, name: user, marblesLeft: 2 })));

  // Devvit picks the subreddit's Redis and a comment's author from the context of each call.
  const own = host.redis.calls.filter(({ keys }) => keys[0]?.startsWith("gb:player:"));
  expect(own.length).toBeGreaterThan(users.length);
  expect(own.filter(({ keys, user }) => keys[0] !== `gb:player:t2_${user}`)).toEqual([]);
  await Promise.all(users.map((user) => user.call("/api/reddit/share", {})));
  for (const sub of subs) {
    const members = users.map((user) => user.sender).filter((sender) => sender.subreddit === sub.name);
    const authors = host.reddit.repliesTo(sub.sticky()).map((comment) => comment.author);
    expect(authors.sort()).toEqual(members.map((member) => member.user).sort());
  }
});

test("two subreddits on one instance share no board, cache or marble", async ({ host, sub }) => {
  const other = host.subreddit("spite");
  await sub.moderator.menu("Seed Demo Day");
  await drop(sub.member("ada"));
  const boards = await Promise.all([sub, other, sub, other].map((it) => board(it)));
  expect(boards.map((it) => it.demo)).toEqual([true, false, true, false]);
  expect((await me(other.member("ada"))).marblesLeft).toBe(3);
});

test("a visitor can look, and cannot act or sign up", async ({ sub }) => {
  expect(await me(sub.visitor)).toBeNull();
  expect((await board(sub)).day).toBe("2026-12-25");
  for (const path of ["/api/session", "/api/drop", "/api/reddit/share", "/api/reddit/name"]) {
    expect(await sub.visitor.refusal(path, { runId: "a", aimCol: 4 }), path).toBe("ANONYMOUS");
  }
  expect(await sub.member("ada").refusal("/api/session", { name: "Bob" })).toBe("WRONG_HOST");
});

test("only a moderator reaches the menu, its forms or the moderators' routes", async ({ host, sub }) => {
  const { paths } = await sub.visitor.call<{ paths: Record<string, { post?: object }> }>("/api/openapi.json");
  const routes = Object.entries(paths).filter(([path]) => path.startsWith("/api/mod/"));
  const items = required(CONFIG.menu).items.filter((item) => item.forUserType === "moderator");
  const forms = Object.values(required(CONFIG.forms)).filter((endpoint) => !endpoint.endsWith("dungeon"));
  const endpoints = [...items.map((item) => item.endpoint), ...forms];
  host.reddit.moderators.clear();
  for (const user of [sub.visitor, sub.member("ada"), sub.moderator]) {
    for (const [path, { post }] of routes) expect(await user.refusal(path, post && {}), path).toBe("FORBIDDEN");
    for (const endpoint of endpoints) {
      const effect = await user.call(endpoint, { replace: true, target: "Greg's Regret" });
      expect(effect, endpoint).toEqual({ showToast: "This is for the moderators of the subreddit." });
    }
  }
  expect([await host.redis.dump(sub.name), sub.posts]).toEqual([[], []]);
});

test("someone whom the subreddit has banned cannot play, and can still delete their data", async ({ host, sub }) => {
  const ada = sub.member("ada");
  await ada.call("/api/drop", { runId: "a", aimCol: 4 });
  host.reddit.banned.add("ada");
  host.clock.advance(60_000);
  const post = host.reddit.add({ subreddit: sub.name, author: "olive", text: "A thread" });
  expect(await ada.menu("Make a Dungeon", post)).toEqual({ showToast: expect.stringContaining("banned from this subreddit") });
  for (const path of ["drop", "place", "back", "applaud", "flag", "crawler/progress", "reddit/share", "reddit/name", "reddit/perks"]) {
    expect(await ada.refusal(`/api/${path}`, { runId: "b", aimCol: 4 }), path).toBe("BANNED");
  }
  await ada.call("/api/me/delete", {});
  host.reddit.banned.clear();
  host.clock.advance(60_000);
  await ada.call("/api/drop", { runId: "b", aimCol: 4 });
});
