// The card, the game and the moderators' page in Chromium.

import { expectAccessible } from "../support/axe.ts";
import { board, drop, gregsKills, me, plant } from "./grudgeball.ts";
import { expect, required, type Tab, test } from "./host/index.ts";

function button(tab: Tab, name: string | RegExp) {
  return tab.app.getByRole("button", { name, exact: true });
}

function dock(tab: Tab) {
  return tab.app.getByRole("region", { name: "Your move" });
}

async function enter(tab: Tab) {
  await tab.app.getByRole("link", { name: "Drop a marble" }).tap();
}

async function dropMarble(tab: Tab) {
  await button(tab, /^Drop/).tap();
  await expect(tab.app.locator("#score")).toBeVisible();
}

test("a member plays, names and shares on one day, and reads the report on the next", async ({ host, sub, browse }) => {
  await sub.moderator.menu("Seed Demo Day");
  await sub.job("compile");
  const [ada, firstPost] = [sub.member("ada"), sub.newestPost];
  const tab = await browse(ada, firstPost);
  await expect(tab.app.getByText("has claimed 312 marbles today")).toBeVisible();
  const card = required(tab.page.frames()[1]);
  const loaded = await card.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  expect(loaded.filter((url) => url.endsWith(".wasm"))).toEqual([]);
  expect(await card.evaluate(() => document.documentElement.scrollHeight <= innerHeight)).toBe(true);
  await expect(button(tab, "Moderate")).toBeHidden();
  await expectAccessible(tab.page, "the card");

  await enter(tab);
  await dropMarble(tab);
  await expect(dock(tab)).toContainText("You are victim #313");
  await expect(tab.app.locator("#score")).toHaveText("3510");
  for (const next of ["Next marble", "Last marble"]) {
    await button(tab, next).tap();
    await dropMarble(tab);
  }
  await button(tab, "Get revenge").tap();
  await expect(dock(tab)).toContainText(/Get .?gb_founder_greg.? back|Plant your revenge/);
  await tab.page.keyboard.press("ArrowDown");
  await expect(tab.app.getByLabel("Name your grudge")).not.toBeEditable();
  await button(tab, "Plant").tap();
  await expect(dock(tab)).toContainText("The house lends you 2 traps");
  await button(tab, "Skip").tap();
  await expect(dock(tab)).toContainText("Grudge planted");

  tab.consents = false;
  await button(tab, "Comment my score").tap();
  await expect(tab.app.getByText("Nothing was posted").first()).toBeVisible();
  expect(host.reddit.repliesTo(sub.sticky())).toEqual([]);
  tab.consents = true;
  await button(tab, "Comment my score").tap();
  await expect(tab.app.getByText("Your score is under the stickied comment.").first()).toBeVisible();
  await button(tab, "Join this subreddit").tap();
  await expect(button(tab, "Join this subreddit")).toBeHidden();
  expect([...host.reddit.members]).toEqual(["ada"]);
  await button(tab, "Name it").tap();
  await tab.app.getByLabel("Its name").fill("<b>Ada's</b> Answer");
  await expectAccessible(tab.page, "naming");
  await button(tab, "Comment this name").tap();
  await expect(dock(tab)).toContainText("<b>Ada's</b> Answer");
  expect(host.reddit.repliesTo(sub.sticky()).map(({ author }) => author)).toEqual(["ada", "ada"]);
  expect(await sub.moderator.call("/api/mod/shadow")).toMatchObject({ runs: [] });

  host.clock.advanceTo("2026-12-26T08:00:00Z");
  await sub.job("compile");
  await host.restart();
  await tab.show(firstPost);
  await expect(tab.app.getByText("Day 1, as it ended")).toBeVisible();
  await expect(tab.app.getByText("claimed 315 marbles")).toBeVisible();
  await tab.app.getByRole("link", { name: "Play today's board" }).tap();
  await expect(tab.app.getByText("Day 2", { exact: true })).toBeVisible();
  await enter(tab);
  await button(tab, "Report").tap();
  await expect(tab.app.getByRole("dialog")).toContainText("Your spike “<b>Ada's</b> Answer”");
  await button(tab, "Close").tap();
  await dropMarble(tab);
  expect(await me(ada)).toMatchObject({ day: "2026-12-26", marblesLeft: 2, streak: 2 });
});

test("a member watches yesterday, and is led to no page that Reddit lacks", async ({ sub, browse }) => {
  await sub.moderator.menu("Seed Demo Day");
  await sub.job("compile");
  const tab = await browse(sub.member("ada"), sub.newestPost);
  await expect(tab.app.getByRole("link")).toHaveText(["Drop a marble"]);
  await enter(tab);
  await button(tab, "Yesterday").tap();
  await button(tab, "Practise for free").tap();
  await expect(button(tab, /^Drop/)).toHaveAccessibleName(/for practice/);
  await expect(tab.app.locator(".family")).toHaveCount(0);
});

test("a visitor plays the real board for nothing, and sees that result once logged in", async ({ host, sub, browse }) => {
  await sub.install();
  const tab = await browse(sub.visitor, sub.newestPost);
  await enter(tab);
  await expect(tab.app.locator("#traps")).toHaveText(String((await board(sub)).activeTrapCount));
  await dropMarble(tab);
  const score = await tab.app.locator("#score").textContent();
  await button(tab, "Go again").tap();
  await button(tab, "Log in to play").tap();
  await expect.poll(() => tab.loginPrompts).toBe(1);

  await tab.logIn(sub.member("ada"));
  await enter(tab);
  await expect(dock(tab)).toContainText(`As a visitor you scored ${score}.`);
  await expect(button(tab, /^Drop/)).toHaveAccessibleName(/3 marbles left/);
  expect([(await board(sub)).drops, await host.redis.connection.keys("*:player:*")]).toEqual([0, []]);
});

test("a challenge goes on the share sheet, and shows a friend that run", async ({ host, sub, browse }) => {
  await sub.moderator.menu("Seed Demo Day");
  await sub.install();
  await plant(sub.member("ada"));
  const tab = await browse(sub.member("ada"), sub.newestPost);
  await tab.app.getByRole("link", { name: "See the board" }).tap();
  await expect(button(tab, /^#\d+ of \d+$/)).toBeVisible();
  await button(tab, "Challenge a friend").tap();
  await expect.poll(() => tab.shares).toMatchObject([{ text: expect.stringContaining("3510 points") }]);
  await expectAccessible(tab.page, "the day's end");
  await button(tab, "You").tap();
  await button(tab, "Replace my flair with my record").tap();
  await expect(tab.app.getByText(`Your flair: Grudgeball · best streak 1`)).toBeVisible();
  expect([...host.reddit.flair.keys()]).toEqual(["ada"]);

  const friend = await browse(sub.member("bob"), sub.newestPost, tab.shares[0]?.userData);
  await friend.app.getByRole("link", { name: "Watch, then beat it" }).tap();
  await expect(friend.app.locator("#score")).toHaveText("3510");
  await button(friend, "Race its ghost").tap();
  await expect(button(friend, /^Drop/)).toHaveAccessibleName(/3 marbles left/);
});

test("a moderator reaches their page from the menu, until they stop moderating", async ({ host, sub, browse }) => {
  await sub.moderator.menu("Seed Demo Day");
  await sub.moderator.submit(await sub.moderator.menu("Purge Object"), { target: "Greg's Regret" });
  const post = host.reddit.at((await sub.moderator.menu("Moderate")).navigateTo);
  const tab = await browse(sub.moderator, post);
  await button(tab, "Moderate").tap();
  await expect(tab.app.getByText("Signed in as marge")).toBeVisible();
  await button(tab, /^Board/).tap();
  await tab.app.getByLabel("Find by name, author or id").fill("Greg's Regret");
  await button(tab, "Undo purge").tap();
  await expect(button(tab, "Purge")).toBeVisible();
  expect(await gregsKills(sub)).toBe(312);

  host.reddit.moderators.clear();
  await tab.show(post);
  await button(tab, "Moderate").tap();
  await expect(tab.app.getByText("This is for the moderators of the subreddit.")).toBeVisible();
});

test("an open game counts another player's marble as it lands", async ({ sub, browse }) => {
  await sub.moderator.menu("Seed Demo Day");
  const tab = await browse(sub.member("ada"), sub.host.reddit.at((await sub.moderator.menu("Create Today's Post")).navigateTo));
  await enter(tab);
  await expect.poll(() => tab.channels).toEqual(["board_live"]);
  const heard = await required(tab.page.frames()[1]).evaluateHandle(() => {
    const events: string[] = [];
    addEventListener("board_live", (event) => events.push((event as MessageEvent<string>).data));
    return events;
  });
  await drop(sub.member("bob"));
  await expect.poll(async () => (await heard.jsonValue()).join()).toContain('"kills":313');
});
