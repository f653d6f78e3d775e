// Thread Crawler's runs: the thread in the dungeon, boons, the daily race, and saves.

import { expectAccessible } from "../support/axe.ts";
import { Crawler, holdTheClock } from "../support/crawler.ts";
import { expect } from "../support/index.ts";
import { required } from "../support/required.ts";
import { handOver, test } from "./crawler.ts";
import { PHONE } from "./game.ts";

const STURDY = { hp: 9_000, max_hp: 9_000 };

test("comments speak with their authors' names, and one that is deleted is gone from the next floor", async ({ crawler, page }) => {
  await handOver(page, (run) => Object.assign(run.hero, STURDY, { attack: 200 }));
  await expect(page.locator(".floor-banner")).toContainText("There is a door in my cellar");
  const keys = crawler.keyboard();
  await crawler.advanceUntil(keys, ({ labels }) => labels.includes("lantern_jaw▲ 4.1kDo not open the door."));
  await expectAccessible(page, "a comment that speaks");

  await page.route("**/api/crawler/thread?*", async (route) => {
    const json = await (await route.fetch()).json();
    await route.fulfill({ json: { thread: { ...json.thread, quotes: [] } } });
  });
  await crawler.clearFloor(keys);
  await crawler.advanceUntil(keys, ({ labels }) => labels.includes("[deleted]"));
  await expect(page.locator(".labels")).not.toContainText("▲");
});

test("a level stops the floor for a choice of three, which a key meant for the fight does not make", async ({ crawler, page }) => {
  await handOver(page, (run) => Object.assign(run.hero, { level: 2 }));
  const boons = page.locator(".boon b");
  await expect(boons).toHaveCount(3);
  await page.keyboard.down("Space");
  await page.keyboard.press("Digit1");
  expect((await crawler.run(20)).offer).toBe("Level 2");
  await expect(page.getByRole("timer")).toHaveText("90s");
  await expectAccessible(page, "an offer");

  const chosen = await boons.nth(1).innerText();
  await page.keyboard.press("Digit2");
  expect((await crawler.run(15)).offer).toBe("");
  await expect(page.getByRole("timer")).toHaveText("89s");
  await page.keyboard.press("KeyI");
  await expect(crawler.sheet).toContainText(chosen);
});

test("the daily dungeon is raced, shared by a link, and haunted by its best run", async ({ crawler, page, browser }) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await crawler.button("Daily dungeon").click();
  const title = await crawler.sheet.locator(".post strong").innerText();
  await crawler.button("Race today's dungeon").click();
  await expect(page.locator(".chips")).toContainText("Ranked");
  await crawler.clearFloor(crawler.keyboard());
  await crawler.button("Pause").click();
  await expect(crawler.sheet).toContainText(`A ranked run inDungeon of the day`);
  for (const name of ["Give up", "End the run", "Ladder"]) await crawler.button(name).click();
  await expect(crawler.sheet).toContainText(title);
  await page.getByLabel("Your name").fill("Ada L");
  await crawler.button("Rename").click();
  await expect(crawler.sheet.getByRole("listitem")).toContainText("Ada L (you)1 floor");
  await crawler.button("Close").click();

  await crawler.button(/Share$/).click();
  await expect(page.getByText("Copied, with a link")).toBeVisible();
  const [result, , link] = (await page.evaluate(() => navigator.clipboard.readText())).split("\n");
  expect(result).toBe("▰▱▱▱▱▱▱▱▱▱ Turned back on floor 2");
  expect(link).toMatch(/\/crawler\?thread=daily-\d{4}-\d\d-\d\d$/);

  const friend = new Crawler(await browser.newPage());
  await friend.page.addInitScript(holdTheClock);
  await friend.page.goto(required(link));
  await expect(friend.page.locator(".title .post")).toContainText(title);
  await friend.button("Enter the dungeon").click();
  await expect(friend.page.locator(".floor-banner")).toContainText("You race the ghost of Ada L");
  expect((await friend.run()).labels).toContain("Ada L");
  await friend.page.close();
});

test("a saved run leads back to its own thread, and a new run asks before it ends that one", async ({ crawler, page, server }) => {
  const post = page.locator(".title .post");
  await crawler.button("Threads").click();
  await page.getByRole("textbox").fill("My own thread\nIt has one sentence.");
  for (const name of ["Make a dungeon", "Ranked run", "Pause", "Leave for now", "Ranked run"]) await crawler.button(name).click();
  await expect(page.getByRole("alertdialog")).toContainText("End your saved run?");
  await crawler.button("Cancel").click();

  await page.goto(`${server.url}/crawler`);
  await expect(post).toContainText("My own thread");
  await page.goto(`${server.url}/crawler?thread=sourdough`);
  await expect(post).toContainText("My sourdough");
  await expect(page.getByText("Your ranked run in “My own thread”")).toBeVisible();
  for (const name of ["Continue: floor 1", "Pause", "Give up", "End the run", "Ladder"]) await crawler.button(name).click();
  await expect(crawler.sheet).toContainText("My own thread");
  for (const name of ["Close", "Retry"]) await crawler.button(name).click();
  await expect(page.locator(".floor-banner")).toContainText("My own thread");
  for (const name of ["Pause", "Leave for now", "New run", "Start anew"]) await crawler.button(name).click();
  await expect(page.locator(".floor-banner")).toContainText("My own thread");
  await expect(page.locator(".chips")).not.toContainText("Ranked");
});

test("a tab plays no floor that another has already left behind", async ({ crawler, page }) => {
  await crawler.button("Enter the dungeon").click();
  await expect(crawler.depth).toBeVisible();
  const other = new Crawler(await page.context().newPage());
  await other.page.addInitScript(holdTheClock);
  await other.page.goto(page.url());
  await expect(other.button("Continue: floor 1")).toBeVisible();
  await crawler.clearFloor(crawler.keyboard());
  await expect.poll(() => page.evaluate(() => localStorage.getItem("crawler.outbox.1"))).toBeNull();
  await other.button("Continue: floor 1").click();
  await expect(other.depth).toHaveText("Floor 2/10");

  for (const name of ["Pause", "Give up"]) await other.button(name).click();
  await Promise.all([other.page.waitForResponse("**/api/crawler/floors"), other.button("End the run").click()]);
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await expect(page.getByRole("alert")).toContainText("gone on in another tab");
});

test("a selection that is dragged out of the paste box closes nothing, and the text outlasts the sheet", async ({ crawler, page }) => {
  await crawler.button("Threads").click();
  const box = page.getByRole("textbox");
  await box.fill("A long thread");
  await box.hover();
  await page.mouse.down();
  await page.mouse.move(5, 5);
  await page.mouse.up();
  await expect(box).toBeVisible();
  await page.mouse.click(200, 5);
  await expect(box).toBeHidden();
  await crawler.button("Threads").click();
  await expect(box).toHaveValue("A long thread");
});

test("the loading screen has a tip, and a count of comments that is no number gets plain words", async ({ crawler, page, server }) => {
  let read = () => {};
  const isRead = new Promise<void>((resolve) => (read = resolve));
  await page.route("**/api/crawler/progress", (route) => isRead.then(() => route.continue()));
  await page.goto(`${server.url}/crawler?comments=abc`);
  await expect(page.getByText(/^Tip: \w/)).toBeVisible();
  read();
  await expect(crawler.button("Enter the dungeon")).toBeVisible();
  await expect(page.getByText(/^Tip: \w/)).toBeHidden();
  await expect(page.getByRole("alert")).toContainText("must be a whole number");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the HUD ends above a hero who meets a boss with four boosts, and the exit shows its lock", async ({ crawler, page }) => {
    const buffs = ["AttackBoost", "DefenseBoost", "SpeedBoost", "CritBoost"].map((ware) => ({ ware, ticks: 30_000 }));
    await handOver(page, (run) => Object.assign(run, { depth: 2, hero: { ...run.hero, ...STURDY, attack: 100, risk: 12, buffs } }));
    const isAtExit = /Locked \(\d+%\)Slay \d+ more|Slay the boss/;
    await crawler.advanceUntil(crawler.keyboard(), ({ boss, labels, offer }) => !offer && boss !== "" && isAtExit.test(labels));
    await page.keyboard.press("KeyK");
    await crawler.run();
    const bottoms = await page.locator(".chip, .boss, .toast").evaluateAll((all) => all.map((it) => it.getBoundingClientRect().bottom));
    expect(bottoms.length).toBeGreaterThan(9);
    // The hero stands at 48% of the height, and is some 30 px tall.
    expect(Math.max(...bottoms)).toBeLessThan(0.48 * PHONE.viewport.height - 30);
  });

  test("a refusal low in a long bag is in sight, and moves nothing", async ({ crawler, page }) => {
    await handOver(page, (run) => (run.hero.bag = Array(12).fill("HealthPotion")));
    await crawler.button("Bag").tap();
    const use = crawler.button("Use");
    await use.tap({ trial: true });
    const before = await use.boundingBox();
    await use.tap();
    await expect(crawler.sheet.getByRole("alert")).toBeInViewport({ ratio: 1 });
    expect(await use.boundingBox()).toEqual(before);
  });

  test("Map opens a larger map, and Resume works with the other thumb down", async ({ crawler, page }) => {
    await crawler.button("Enter the dungeon").tap();
    await crawler.button("Map").tap();
    expect((await crawler.sheet.getByRole("img").boundingBox())?.width).toBeGreaterThan(300);
    await crawler.button("Close").tap();
    await expect(page.locator("#minimap")).toBeVisible();

    const thumbs = await crawler.thumbs();
    await thumbs.fight(1, 0);
    await thumbs.move("", "Pause");
    await crawler.button("Resume").click({ trial: true });
    await thumbs.move("", "Resume");
    await expect(crawler.sheet).toBeHidden();
  });

  test("at 320 px every button of the title is on the screen", async ({ crawler, page }) => {
    await page.setViewportSize({ width: 320, height: 640 });
    for (const name of ["Enter the dungeon", "Pause", "Leave for now"]) await crawler.button(name).tap();
    await expect(crawler.button("New run")).toBeVisible();
    for (const button of await page.locator(".title button").all()) await expect(button).toBeInViewport({ ratio: 1 });
  });
});
