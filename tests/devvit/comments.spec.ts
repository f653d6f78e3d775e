// Acting as the player: shared results, and typed names.

import { board, drop, earnStake, plant, queued } from "./grudgeball.ts";
import { expect, required, type Subreddit, test, type Thing } from "./host/index.ts";

const NAME = "*Ada's* u/revenge";

function replies(sub: Subreddit) {
  return sub.host.reddit.repliesTo(sub.sticky());
}

async function plantNamed(sub: Subreddit) {
  const { id: objectId } = await plant(sub.member("ada"));
  await sub.member("ada").call("/api/reddit/name", { objectId, name: NAME });
  return { objectId, comment: required(replies(sub)[0]) };
}

test("playing comments nothing, and sharing comments the server's result as the player, once", async ({ host, sub }) => {
  await sub.moderator.menu("Seed Demo Day");
  await sub.job("compile");
  const ada = sub.member("ada");
  expect(await ada.refusal("/api/reddit/share", {})).toBe("UNKNOWN_RUN");
  await plant(ada);
  expect(replies(sub)).toEqual([]);

  host.reddit.inject = () => "fail";
  expect(await ada.refusal("/api/reddit/share", {})).toBe("NOT_POSTED");
  host.reddit.inject = () => undefined;
  await Promise.all([ada.refusal("/api/reddit/share", {}), ada.refusal("/api/reddit/share", {})]);
  await ada.call("/api/reddit/share", { text: "ignored" });
  expect(replies(sub)).toMatchObject([{ author: "ada", text: String.raw`Grudgeball day 1\: 💀13 💀13 💀13 · 3510 points` }]);
});

test("results still have a comment to go under after the stickied one is deleted", async ({ sub }) => {
  await sub.job("compile");
  await drop(sub.member("ada"));
  await sub.delete(sub.sticky());
  await sub.member("ada").call("/api/reddit/share", {});
  expect([sub.sticky().stickied, replies(sub).length]).toEqual([undefined, 1]);
});

test("planting takes a generated name, and never a typed one", async ({ sub }) => {
  const ada = sub.member("ada");
  const request = await earnStake(ada);
  expect(await ada.refusal("/api/place", { ...request, name: "My Own Words" })).toBe("BAD_NAME");
  expect(await ada.call("/api/place", { ...request, name: "Petty Invoice" })).toMatchObject({ object: { name: "Petty Invoice" } });
});

test("a typed name is its planter's comment, as plain text, filtered and given once", async ({ sub }) => {
  const { objectId, comment } = await plantNamed(sub);
  expect(comment).toMatchObject({ author: "ada", text: String.raw`I named my spike “\*Ada's\* u\/revenge”.` });
  const name = (user: string, name: string) => sub.member(user).refusal("/api/reddit/name", { objectId, name });
  expect([await name("ada", NAME), await name("ada", "Another"), await name("bob", "Mine")]).toEqual([undefined, "BAD_NAME", "UNKNOWN_OBJECT"]);
  const { id } = await plant(sub.member("bob"), "coin");
  expect(await sub.member("bob").refusal("/api/reddit/name", { objectId: id, name: "fvck" })).toBe("BAD_NAME");
  expect([(await queued(sub, objectId)).name, replies(sub)]).toEqual([NAME, [comment]]);
});

const ENDINGS: Record<string, (sub: Subreddit, comment: Thing) => Promise<unknown>> = {
  "its comment is deleted": (sub, comment) => sub.delete(comment),
  "its post is deleted": (sub) => sub.delete(sub.newestPost),
  "it is edited out of its comment": (sub, comment) => sub.edit(comment, "Never mind."),
  "AutoModerator filters its comment": (sub, comment) => sub.filter(comment),
};

for (const [ending, end] of Object.entries(ENDINGS)) {
  test(`a typed name is deleted when ${ending}`, async ({ host, sub }) => {
    const isStored = async () => {
      const values = JSON.stringify(await host.redis.dump(sub.name)).match(/~[\w+/=]+/g) ?? [];
      return values.some((value) => Buffer.from(value.slice(1), "base64").includes(NAME));
    };
    const { objectId, comment } = await plantNamed(sub);
    await sub.edit(comment, `${comment.text} Edit: thanks!`);
    expect(await isStored()).toBe(true);
    await end(sub, comment);
    expect((await queued(sub, objectId)).name).toMatch(/^[A-Z][\w']+ [A-Z]\w+$/);
    expect(await isStored()).toBe(false);
  });
}

test("a name is not used if its comment is removed before Reddit has answered", async ({ host, sub }) => {
  await sub.job("compile");
  const { id: objectId, name } = await plant(sub.member("ada"));
  host.reddit.onCreate = (comment) => sub.delete(comment);
  expect(await sub.member("ada").refusal("/api/reddit/name", { objectId, name: NAME })).toBe("BAD_NAME");
  expect((await queued(sub, objectId)).name).toBe(name);
});

test("a deleted name also leaves the stickied comment that quoted it", async ({ host, sub }) => {
  const { objectId, comment } = await plantNamed(sub);
  host.clock.advanceTo("2026-12-26T12:00:00Z");
  await board(sub);
  // Spins are dealt at random, so real drops could not be sure to make it the deadliest.
  await host.redis.connection.hset(`${sub.name}:gb:2026-12-26:tally`, `kills:${/\d+$/.exec(objectId)}`, 7, "drops:12", 7);
  host.clock.advanceTo("2026-12-27T00:00:00Z");
  await sub.job("compile");
  expect(sub.sticky().text).toContain(String.raw`“\*Ada's\* u\/revenge”, a spike by ada, took 7 marbles\.`);
  await sub.delete(comment);
  expect(sub.sticky().text).toMatch(/“[\w' ]+”, a spike by ada, took 7 marbles/);
});
