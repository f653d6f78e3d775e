// The daily post, its stickied comment, and the moderators' menu.

import { board, drop, gregsKills, plant } from "./grudgeball.ts";
import { expect, required, test } from "./host/index.ts";

const MIDNIGHT = "2026-12-26T00:00:00Z";
const MINUTE_MS = 60_000;

/** Gives a fault for the first so many calls of one kind. */
function times<Fault>(count: number, failing: string, fault: Fault) {
  return (method: string) => (method === failing && count-- > 0 ? fault : undefined);
}

test("jobs that race on three instances, and run again, make one post with one stickied comment", async ({ host, sub }) => {
  await host.restart(3);
  host.reddit.onCreate = (thing) => thing.parentId ?? sub.announce(thing);
  await Promise.all(["compile", "compile", "accrete"].map((job) => sub.job(job)));
  await sub.job("compile");
  expect(sub.posts).toMatchObject([{ text: "Grudgeball day 1 (2026-12-25): three marbles, one revenge", entry: "default" }]);
  expect(sub.newestPost.body).toContain("daily marble gauntlet");
  expect(host.reddit.repliesTo(sub.newestPost)).toMatchObject([{ stickied: true }]);
});

for (const fault of ["fail", "lose"] as const) {
  test(`a post is made once when Reddit's calls ${fault}`, async ({ host, sub }) => {
    host.reddit.inject = times(1, "post", fault);
    expect(await sub.job("compile")).toBe(200);
    expect(sub.posts).toHaveLength(1);
    expect(sub.sticky().stickied).toBe(true);
  });
}

test("a later job finishes what an outage left undone", async ({ host, sub }) => {
  for (const failing of [times(2, "post", "fail" as const), times(1, "comment", "fail" as const), times(1, "pin", "fail" as const)]) {
    host.reddit.inject = failing;
    expect(await sub.job("accrete")).toBe(503);
    host.clock.advance(MINUTE_MS);
  }
  expect(await sub.job("accrete")).toBe(200);
  expect([...host.reddit.things.values()]).toMatchObject([{ entry: "default" }, { stickied: true }]);
});

test("onPostCreate ties the app's post to its day, and nobody else's", async ({ host, sub }) => {
  let post = "";
  host.reddit.onCreate = async (thing) => {
    if (thing.parentId) return;
    await sub.announce({ ...thing, id: "t3_fake", author: "mallory", body: "💀".repeat(40_000) });
    await sub.announce(thing);
    // Once the trigger has fired, the listing is not needed.
    post = thing.id;
    thing.author = "unlisted";
  };
  host.reddit.inject = times(1, "post", "lose");
  await sub.job("compile");
  expect(sub.posts.map(({ id }) => id)).toEqual([post]);
  expect(sub.sticky().stickied).toBe(true);
});

test("an old post shows its own day and leads to today's, even if midnight's job never ran", async ({ host, sub }) => {
  await sub.job("compile");
  const old = sub.visitor.in(sub.newestPost);
  expect(await old.call("/api/reddit/post")).toMatchObject({ pastDay: null, todayUrl: null });
  host.clock.advanceTo(MIDNIGHT);
  const { pastDay, todayUrl } = await old.call<{ pastDay: string; todayUrl: string }>("/api/reddit/post");
  expect([pastDay, host.reddit.at(todayUrl).text]).toEqual(["2026-12-25", expect.stringContaining("day 2")]);
  await sub.job("compile");
  expect(sub.posts).toHaveLength(2);
});

test("the stickied comment carries yesterday's digest, for as long as the game keeps it", async ({ host, sub }) => {
  await sub.moderator.menu("Seed Demo Day");
  await drop(sub.member("ada"));
  host.clock.advanceTo(MIDNIGHT);
  await sub.job("compile");
  const sticky = sub.sticky();
  expect(sticky.text).toContain(String.raw`**Yesterday's deadliest:** “Greg's Regret”, a spike by gb\_founder\_greg, took 313 marbles\.`);
  expect(sticky.text).toMatch(/\*\*Yesterday's kindest:\*\* .* saved \d+ marbles/);
  expect(sticky.text).toContain("**Yesterday's deepest:** ada, on floor 1 with 3510 points");
  expect(sub.newestPost.text).toBe("Grudgeball day 2 (2026-12-26): 1 played yesterday, and the best reached floor 1 with 3510 points. Your turn");
  expect(JSON.stringify(sub.newestPost)).not.toMatch(/ada|greg/i);

  host.clock.advanceTo("2027-01-25T00:00:00Z");
  await sub.job("accrete");
  expect(sticky.text).toBe("Scores and the names of new grudges go under this comment.");
});

test("a deleted post is forgotten, and only a moderator makes the day another", async ({ host, sub }) => {
  const first = host.reddit.at((await sub.moderator.menu("Create Today's Post")).navigateTo);
  expect(host.reddit.at((await sub.moderator.menu("Create Today's Post")).navigateTo)).toBe(first);
  await sub.delete(first);
  await sub.announce(first);
  await sub.job("accrete");
  expect(sub.posts).toEqual([]);
  expect(await host.redis.connection.keys(`*${first.id}*`)).toEqual([]);
  const second = host.reddit.at((await sub.moderator.menu("Create Today's Post")).navigateTo);
  expect(sub.posts).toEqual([second]);
});

test("Seed Demo Day gives the same bytes twice, and asks before it replaces a real board", async ({ host, sub }) => {
  const bytes = async () => {
    const stored = (await host.redis.dump(sub.name)).filter(({ key }) => !/:log$|:live-second$|:edit$/.test(key));
    return stored.map(({ key, content }) => ({ key, content }));
  };
  await sub.moderator.menu("Seed Demo Day");
  const first = await bytes();
  host.clock.advance(MINUTE_MS);
  expect(await sub.moderator.menu("Seed Demo Day")).toEqual({ showToast: "Today is now the demo day." });
  expect(await bytes()).toEqual(first);

  host.clock.advanceTo(MIDNIGHT);
  await drop(sub.member("ada"));
  const question = await sub.moderator.menu("Seed Demo Day");
  await sub.moderator.submit(question, { replace: false });
  expect((await board(sub)).demo).toBe(false);
  await sub.moderator.submit(question, { replace: true });
  expect(await gregsKills(sub)).toBe(312);
});

test("Purge Object takes a name or an id, and says so if nothing has it", async ({ sub }) => {
  await sub.moderator.menu("Seed Demo Day");
  const planted = await plant(sub.member("ada"));
  const form = await sub.moderator.menu("Purge Object");
  const purge = async (target: string) => required((await sub.moderator.submit(form, { target })).showToast);
  expect(await purge("greg’s regret")).toBe("Purged “Greg's Regret” by gb_founder_greg.");
  expect(await purge(planted.id)).toBe(`Purged “${planted.name}” by ada.`);
  expect(await purge("Greg's Regret")).toMatch(/^No object in play/);
});

test("installing makes the first post, and each day's takes over the pin and the one picture", async ({ host, sub }) => {
  await sub.install();
  await sub.install();
  expect(sub.posts).toMatchObject([{ stickied: true, styles: { backgroundColor: "#0A090DFF" } }]);
  host.clock.advanceTo("2026-12-28T00:00:00Z");
  await sub.job("compile");
  expect(sub.posts.map((post) => post.stickied)).toEqual([false, true]);
  expect(sub.posts.map((post) => post.styles?.shareImageUrl)).toEqual(Array(2).fill(expect.stringContaining("media-1.png")));
  const png = Buffer.from(required(host.media.uploads[0]).url.replace("data:image/png;base64,", ""), "base64");
  expect([host.media.uploads.length, png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([1, 1200, 630]);
});
