// Thread Crawler on Reddit: a dungeon post from any post.

import { expectAccessible } from "../support/axe.ts";
import { Crawler, holdTheClock } from "../support/crawler.ts";
import { expect, required, type Subreddit, test, type Thing, type User } from "./host/index.ts";

const MINUTE_MS = 60_000;

interface Thread {
  id: string;
  floors: number;
  dungeon: { seed: number; chains: object[] };
  quotes: { author: string; text: string; chain: number }[];
}

/** A member's post, with two comments. */
function discuss(sub: Subreddit, text = "Is a *marble* a [stone](x)?") {
  const { reddit } = sub.host;
  const post = reddit.add({ subreddit: sub.name, author: "olive", text, body: "Serious answers only." });
  const reply = (author: string, text: string) => reddit.add({ subreddit: sub.name, author, text, parentId: post.id });
  return { post, reply, comments: [reply("pat", "Only on **weekends**."), reply("quinn", "It is a lifestyle.")] };
}

/** Picks the menu item, and agrees if it asks. */
async function ask(user: User, post: Thing) {
  const effect = await user.menu("Make a Dungeon", post);
  return effect.showForm ? user.submit(effect, { agree: true }) : effect;
}

async function dig(user: User, post: Thing) {
  const effect = await ask(user, post);
  expect(effect).toEqual({ navigateTo: expect.any(String) });
  return user.host.reddit.at(effect.navigateTo);
}

async function threadOf(user: User, dungeon: Thing) {
  return (await user.in(dungeon).call<{ thread: Thread }>("/api/crawler/thread")).thread;
}

for (const way of ["keyboard", "thumbs"] as const) {
  test(`by ${way}: a member clears a floor, dies, buys an upgrade and starts stronger`, async ({ sub, browse }) => {
    const ada = sub.member("ada");
    const tab = await browse(ada, await dig(ada, discuss(sub).post));
    await expect(tab.app.getByRole("status")).toContainText("Is a *marble* a [stone](x)?2 comments · 10 floors");
    await expectAccessible(tab.page, "the card");
    await tab.page.addInitScript(holdTheClock);
    await tab.app.getByRole("button", { name: "Enter the dungeon" }).tap();

    const crawler = new Crawler(tab.page, tab.app);
    await expect(crawler.button("Ranked run")).toBeVisible();
    await expect(crawler.button("Threads").or(tab.app.getByRole("link"))).toHaveCount(0);
    await crawler.playTheLoop(await crawler[way]());
    const { progress } = await ada.call<{ progress: { vault: { bestFloor: number } } }>("/api/crawler/progress");
    expect(progress.vault.bestFloor).toBe(2);
  });
}

test("a visitor can try a run", async ({ sub, browse }) => {
  const tab = await browse(sub.visitor, await dig(sub.moderator, discuss(sub).post));
  const crawler = new Crawler(tab.page, tab.app);
  await crawler.button("Enter the dungeon").tap();
  await crawler.button("Ranked run").tap();
  await crawler.button("Pause").tap();
  await crawler.button("Give up").tap();
  await crawler.button("End the run").tap();
  await expect(tab.app.getByText("Log in to keep your Vault.")).toBeVisible();
});

test("a post has one dungeon, and a member makes one an hour", async ({ sub, host }) => {
  const [ada, { post }, other] = [sub.member("ada"), discuss(sub), discuss(sub, "Another").post];
  host.reddit.inject = () => "lose";
  expect(await ask(ada, post)).toEqual({ showToast: expect.stringContaining("Try again") });
  host.reddit.inject = () => undefined;
  host.clock.advance(MINUTE_MS);
  const dungeon = await dig(ada, post);
  expect([await dig(sub.member("bob"), post), await dig(ada, dungeon)]).toEqual([dungeon, dungeon]);
  expect(sub.posts.filter((it) => it.entry === "dungeon")).toEqual([dungeon]);

  expect(await ask(ada, other)).toEqual({ showToast: "You can make one dungeon an hour." });
  expect(await sub.visitor.menu("Make a Dungeon", other)).toEqual({ showToast: "Log in to make a dungeon." });
  expect(await ada.refusal("/api/crawler/threads", { title: "Nobody answers for this" })).toBe("WRONG_HOST");
});

test("a dungeon is asked for and credited, and its author or the moderators can say no", async ({ sub, host }) => {
  const [ada, olive, { post }] = [sub.member("ada"), sub.member("olive"), discuss(sub)];
  post.spoiler = true;
  await ada.submit(await ada.menu("Make a Dungeon", post), { agree: false });
  expect(sub.posts).toEqual([post]);
  const dungeon = await dig(ada, post);
  expect(dungeon).toMatchObject({ text: "Thread Crawler: a dungeon made of 2 comments (x1)", spoiler: true });
  for (const text of [dungeon.body, sub.sticky(dungeon).text]) expect(text).toMatch(/u\/ada asked for this dungeon.* by u\/olive/);

  expect(host.reddit.at((await olive.submit(await olive.menu("Make a Dungeon", post), { agree: false })).navigateTo)).toBe(dungeon);
  expect(await ask(olive, post)).toEqual({ showToast: "The dungeon is removed." });
  expect(await ask(sub.moderator, post)).toEqual({ showToast: expect.stringContaining("does not want a dungeon") });
  expect(sub.posts).toEqual([post]);

  const form = await olive.menu("Make a Dungeon", post);
  await sub.moderator.call("/api/mod/settings", { games: { crawler: false } });
  expect(await olive.submit(form, { agree: true })).toEqual({ showToast: expect.stringContaining("turned this game off") });
});

test("the dungeon grows with its thread, and keeps nothing that is deleted", async ({ sub, host }) => {
  const { post, comments, reply } = discuss(sub);
  const [pats, quinns] = [required(comments[0]), required(comments[1])];
  Object.assign(pats, { score: 400 });
  Object.assign(quinns, { score: 100 });
  host.reddit.add({ subreddit: sub.name, author: "sam", text: "Or a calling.", parentId: quinns.id, score: 7 });
  const dungeon = await dig(sub.moderator, post);
  const first = await threadOf(sub.visitor, dungeon);
  expect(first).toMatchObject({ id: post.id, floors: 10 });
  expect(first.quotes).toEqual([
    { author: "pat", text: "Only on weekends.", score: 400, chain: 0, isReply: false },
    { author: "quinn", text: "It is a lifestyle.", score: 100, chain: 1, isReply: false },
    { author: "sam", text: "Or a calling.", score: 7, chain: 1, isReply: true },
  ]);
  expect(first.dungeon.chains).toEqual([
    { clout: 100, replies: 0 },
    { clout: 50, replies: 1 },
  ]);

  await sub.delete(pats);
  const { quotes } = await threadOf(sub.visitor, dungeon);
  expect(quotes.map(({ author, chain }) => `${author} in ${chain}`)).toEqual(["quinn in 1", "sam in 1"]);

  for (let count = 0; count < 19; count++) reply("rae", `Point number ${count}`);
  post.body = "Edit: thanks, everyone.";
  expect(await threadOf(sub.visitor, dungeon)).toMatchObject({ floors: 10 });
  // Redis expires keys by its own clock.
  const fresh = required((await host.redis.connection.keys("*:crawler:fresh:*"))[0]);
  expect(await host.redis.connection.ttl(fresh)).toBeCloseTo(600, -2);
  await host.redis.connection.del(fresh);
  expect(await threadOf(sub.visitor, dungeon)).toMatchObject({ floors: 11, dungeon: { seed: first.dungeon.seed } });

  await sub.delete(post);
  expect(sub.posts).toEqual([]);
  expect(await sub.visitor.refusal(`/api/crawler/thread?id=${post.id}`)).toBe("UNKNOWN_THREAD");
});
