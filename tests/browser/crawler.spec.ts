// Thread Crawler, in the real binary's page.

import { readFile } from "node:fs/promises";
import { expectAccessible } from "../support/axe.ts";
import { expect } from "../support/index.ts";
import { doubleTap } from "../support/presses.ts";
import { required } from "../support/required.ts";
import { handOver, test } from "./crawler.ts";
import { Desk } from "./desk.ts";
import { PHONE } from "./game.ts";

test("by keyboard: clear a floor, die, buy an upgrade and start stronger", async ({ crawler }) => {
  await crawler.playTheLoop(crawler.keyboard());
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("by touch: clear a floor, die, buy an upgrade and start stronger", async ({ crawler }) => {
    await crawler.playTheLoop(await crawler.thumbs());
  });

  test("on its side, a floor's banner leaves the clock in sight", async ({ crawler, page }) => {
    await page.setViewportSize({ width: 640, height: 360 });
    await crawler.button("Enter the dungeon").tap();
    await expect(page.locator(".clock")).toBeVisible();
    const clock = required(await page.locator(".clock").boundingBox());
    expect((await page.locator(".floor-banner").boundingBox())?.y).toBeGreaterThan(clock.y + clock.height);
  });

  test("a double tap dodges twice, and the button's name says how many are left", async ({ crawler, page }) => {
    await crawler.button("Enter the dungeon").tap();
    const dodge = page.getByTitle("Dodge");
    await expect(dodge).toHaveAccessibleName("Dodge 3");
    await doubleTap(dodge, async () => {
      await crawler.run(6);
      await expect(dodge).toHaveAccessibleName("Dodge 2");
    });
    await crawler.run(6);
    await expect(dodge).toHaveAccessibleName("Dodge 1");
  });

  test("a double tap drops one item, and does not give up the run", async ({ crawler, page }) => {
    await handOver(page, (run) => (run.hero.bag = ["Bomb", "Bomb", "Bomb"]));
    await crawler.button("Bag").tap();
    const drop = page.getByRole("button", { name: "Drop Bomb" }).first();
    await doubleTap(drop, () => expect(crawler.sheet).toContainText("Carried: 2 of"));
    await expect(crawler.sheet).toContainText("Carried: 2 of");
    await crawler.button("Close").tap();

    await crawler.button("Pause").tap();
    const question = page.getByRole("alertdialog", { name: "Give up this run?" });
    await doubleTap(crawler.button("Give up"), () => expect(question).toBeVisible());
    await expectAccessible(page, "giving up");
    const giveUp = required(await crawler.button("Give up").boundingBox());
    const yes = required(await crawler.button("End the run").boundingBox());
    expect(Math.abs(yes.y - giveUp.y), "the yes is in another place").toBeGreaterThan(100);
    await crawler.button("Cancel").tap();
    await crawler.button("Resume").tap();
    expect((await crawler.run()).ending).toBe("");
  });

  test("a double tap on a price in the Vault buys one level", async ({ crawler, page }) => {
    // The page is handed a full Vault, so the test stands in for the shop too.
    const bought: number[] = [];
    await page.request.post(new URL("/api/session", page.url()).href, { data: {} });
    const json = await (await page.request.get(new URL("/api/crawler/progress", page.url()).href)).json();
    json.progress.vault.gold = 9_000;
    await page.route("**/api/crawler/progress", (route) => route.fulfill({ json }));
    await page.route("**/api/crawler/upgrades", (route) => {
      json.progress.vault.levels[0] = bought.push(route.request().postDataJSON().level);
      return route.fulfill({ json });
    });
    await page.reload();
    await crawler.button("Vault").tap();
    await doubleTap(crawler.button(/^Buy Max HP/), () => expect(crawler.sheet).toContainText("+10 HP · Level 1 of"));
    await expect(crawler.button("Enter the dungeon")).toBeEnabled();
    await crawler.button("Close").tap();
    expect(bought).toEqual([1]);
  });
});

test("a victory offers Boss Rush", async ({ crawler, page }) => {
  const giant = { hp: 90_000, max_hp: 90_000, attack: 9_000, speed_pct: 150 };
  await handOver(page, (run) => Object.assign(run, { depth: 9, hero: { ...run.hero, ...giant } }));
  await crawler.clearFloor(crawler.keyboard());
  expect((await crawler.run(20)).ending).toBe("Thread cleared");
  await expect(page.locator(".over").getByRole("button")).toHaveText(["Play again", "Vault", "Boss Rush", "Title", /▰{10} All 10 floors in/]);
  await expectAccessible(page, "a victory");
});

test("a floor that was cleared offline outlives the tab, and counts once", async ({ crawler, page, server }) => {
  await crawler.button("Ranked run").click();
  await expect(crawler.depth).toBeVisible();
  await server.stop();
  await crawler.clearFloor(crawler.keyboard());
  await expect(page.getByText("Offline: saving later")).toBeVisible();

  await page.goto("about:blank");
  await server.start();
  await page.goto(`${server.url}/crawler`);
  await expect(crawler.button("Continue: floor 2")).toBeVisible();
  await crawler.button("Ladder").click();
  await expect(crawler.sheet.getByRole("listitem")).toHaveText([/^1.*\(you\)1 floor\d:\d\d$/]);
});

test("the clock keeps time on any screen, and stops when the window loses focus", async ({ crawler, page }) => {
  await expect(crawler.button("Enter the dungeon")).toBeVisible();
  await page.keyboard.press("Enter");
  const timer = page.getByRole("timer");
  await expect(timer).toBeVisible();
  await crawler.run(20);
  await expect(timer, "it waits for the first move").toHaveText("90s");

  await page.keyboard.down("Space");
  await crawler.run(216, 1000 / 144);
  await expect(timer).toHaveText("89s");
  await crawler.run(30, 1000 / 30);
  await expect(timer).toHaveText("88s");

  await page.keyboard.down("KeyD");
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await expect(crawler.sheet).toContainText("Paused");
  const paused = await crawler.run(30);
  await expect(timer).toHaveText("88s");
  await crawler.button("Resume").click();
  expect((await crawler.run(10)).caption, "the held key was let go").toBe(paused.caption);
  await expect(timer).toHaveText("87s");
});

test("reduced motion turns off the flashes", async ({ crawler, page }) => {
  // The corner is beyond sight, so only a flash can colour it.
  const flashesOfAWave = async () => {
    await crawler.button(/^(Enter the dungeon|Continue: floor 1)$/).click();
    await expect(crawler.depth).toBeVisible();
    await page.keyboard.press("Space");
    await crawler.run(145);
    let flashes = 0;
    for (let frame = 0; frame < 10; frame++) {
      await crawler.run();
      const red = (canvas: HTMLCanvasElement) => canvas.getContext("2d")?.getImageData(0, 0, 1, 1).data[0];
      if (await page.locator("#dungeon").evaluate(red)) flashes++;
    }
    await expect(page.locator(".chips")).toContainText("Wave 1");
    return flashes;
  };
  expect(await flashesOfAWave()).toBeGreaterThan(0);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.reload();
  expect(await flashesOfAWave()).toBe(0);
});

test("a thread comes from a file, a paste or a link", async ({ crawler, page, server }) => {
  const post = page.locator(".title .post");
  await page.goto(`${server.url}/crawler?comments=50`);
  await expect(post).toContainText("50 comments · 12 floors · 1.5× loot");

  await crawler.button("Threads").click();
  await page.getByRole("textbox").fill("https://www.reddit.com/r/marbles/comments/abc123/");
  await crawler.button("Make a dungeon").click();
  await expect(crawler.sheet.getByRole("alert")).toContainText("only an address");
  await page.getByRole("textbox").fill("<img src=x> stays text\nAnd so does this.");
  await crawler.button("Make a dungeon").click();
  await expect(post).toContainText("<img src=x> stays text");

  await crawler.button("Threads").click();
  const buffer = Buffer.from(`\ufeff${await readFile("fixtures/thread.json", "utf8")}`, "utf16le");
  await page.getByLabel("Open a file").setInputFiles({ name: "thread.json", mimeType: "application/json", buffer });
  await expect(post).toContainText("Salt & vinegar");
  await page.reload();
  await expect(post).toHaveText(/^Posted by crisp_curious.*47 comments/);

  await page.goto(`${server.url}/crawler?thread=gone`);
  await expect(page.getByRole("alert")).toContainText("no such thread");
  await expect(post).toContainText("my cellar");
});

test("a pasted thread is flagged, found and taken down, and its players are told", async ({ crawler, page, server }) => {
  const post = page.locator(".title .post");
  const flag = crawler.button("Flag this thread");
  await page.goto(`${server.url}/crawler?thread=sourdough~50`);
  await expect(post).toContainText("50 comments");
  await expect(flag).toBeHidden();
  await crawler.button("Threads").click();
  await page.getByRole("textbox").fill("Go to 12 Elm Street\nThe door is the green one.");
  await crawler.button("Make a dungeon").click();
  await expect(flag).toBeVisible();
  await page.reload();
  await flag.click();
  await crawler.button("Flag it").click();
  await expect(page.getByRole("alert")).toContainText("A moderator will look");

  const desk = new Desk(await page.context().newPage());
  await desk.signIn(server);
  await desk.press("Elm Street", "Keep");
  await expect(desk.card("Elm Street")).toBeHidden();
  await desk.search("green one");
  await desk.press("Elm Street", "Remove");
  await desk.answer("Remove");
  await expect(desk.notice).toContainText("Removed");
  await desk.page.close();

  for (const comeBack of [() => crawler.button("Enter the dungeon").click(), () => page.reload()]) {
    await comeBack();
    await expect(page.getByRole("alert")).toContainText("A moderator has taken that thread down");
    await expect(post).toContainText("my cellar");
  }
});

test("Back and Esc close a sheet, which Space does not open again, and then Back leaves", async ({ crawler, page }) => {
  await crawler.button("Vault").click();
  await expect(crawler.sheet).toBeVisible();
  await page.goBack();
  await expect(crawler.sheet).toBeHidden();

  await crawler.button("Ladder").click();
  await expect(crawler.sheet).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.locator("#sheet-title")).toHaveCount(0);
  await page.keyboard.press("Space");
  await expect(crawler.sheet).toBeHidden();

  await page.evaluate(() => history.back());
  await expect(page).toHaveURL("about:blank");
});

test("it leads to the other games, and axe-core passes each screen", async ({ crawler, page }) => {
  const visit = async (sheet: string) => {
    await crawler.button(sheet).click();
    await expect(crawler.sheet).not.toContainText("Loading…");
    await expectAccessible(page, sheet);
    await crawler.button("Close").click();
  };
  await expect(page.getByRole("link")).toHaveText(["Grudgeball", "Catacombs"]);
  await expectAccessible(page, "the title");
  for (const sheet of ["Vault", "Ladder", "Daily dungeon", "Threads"]) await visit(sheet);

  await crawler.button("Enter the dungeon").click();
  await expect(crawler.depth).toBeVisible();
  await expectAccessible(page, "a floor");
  for (const sheet of ["Bag", "Map", "Pause"]) await visit(sheet);

  for (const name of ["Pause", "Give up", "End the run"]) await crawler.button(name).click();
  await expectAccessible(page, "the end of a run");
  await crawler.button("Title").click();
  await page.getByRole("link", { name: "Catacombs" }).click();
  await page.getByRole("link", { name: "Thread Crawler" }).click();
  await page.getByRole("link", { name: "Grudgeball" }).click();
  await expect(page).toHaveTitle("Grudgeball");
});
