// What makes it personal: a warm-up, a name, victims, feuds, a career, a shared run and the digest.

import { request } from "@playwright/test";
import { expectAccessible } from "../support/axe.ts";
import { required } from "../support/required.ts";
import { Api, expect, Game, GREGS_REGRET, PHONE, test } from "./game.ts";

test.use({ ...PHONE, permissions: ["clipboard-read", "clipboard-write"] });

const clipboard = (game: Game) => game.page.evaluate(() => navigator.clipboard.readText());

test("a newcomer's first marble is free, and only the first", async ({ game, page, serve }) => {
  await page.goto(game.at(await serve({ flags: [] })).url);
  await page.getByRole("link", { name: "Drop a marble" }).tap();
  await expect(game.dock).toContainText("This marble is free");
  await expectAccessible(page, "the warm-up");
  await game.dropButton.tap();
  // It is held before each death that a nudge would prevent, and the spin decides how often that is.
  const urged = page.locator(".nudge.urged");
  await expect(async () => {
    if (await urged.isVisible()) await urged.dispatchEvent("pointerdown");
    await expect(game.score).toBeVisible({ timeout: 200 });
  }).toPass();
  await game.button("Play for real").tap();
  await game.expectMarbles(3);
  expect(await game.api.me()).toBeNull();
  await page.reload();
  await game.expectMarbles(3);
});

test("a death starts a feud, leaves a grave, and adds to a career", async ({ game, page, server }) => {
  const bob = new Api(await request.newContext(), server.url);
  await bob.post("session", { name: "<b>Bob</b>" });
  await bob.drop(4);
  await game.at(server).open();
  await game.tap(GREGS_REGRET);
  await game.card.getByRole("button", { name: /^Watch .?<b>Bob<\/b>/ }).tap();
  await expect(game.score).toHaveText("3510");
  await game.button("Back").tap();

  await game.drop();
  await expect(game.dock).toContainText(/Your nemesis: .?gb_founder_greg.? 1, you 0/);
  await game.button("Next marble").tap();
  await game.tap(GREGS_REGRET);
  await game.button("Applaud").tap();
  await expect(game.card).toContainText("1 clap");

  await game.button("You").tap();
  await expect(game.sheet).toContainText("Your best total is 3510");
  await expect(game.sheet.getByRole("listitem").filter({ hasText: "(you)" })).toContainText("3510");
  await expectAccessible(page, "the career");
  await game.button("Mute gb_founder_greg").tap();
  await expect(game.button("Unmute gb_founder_greg")).toBeVisible();
  await game.button("Do not name me as a victim").tap();
  await expect(game.button("Name me as a victim again")).toBeVisible();
  expect((await bob.get("graves")).graves).toMatchObject([{ name: "<b>Bob</b>" }]);
  await game.button("2026-12-24").tap();
  await expect(game.dock).toContainText("par 7560");
});

test("a first planter is asked for a name, and their link sets a friend against their ghost", async ({ game, page, server, browser }) => {
  await game.at(server).api.post("session");
  await Promise.all([1, 2, 3].map(() => game.api.drop(4)));
  await game.open();
  await expect(game.dock).toContainText("Plant your revenge");
  await page.keyboard.press("ArrowDown");
  await game.button("Plant").tap();
  await game.button("Skip").tap();
  await game.sheet.getByLabel("Your name").fill("Ada");
  await game.button("Blame me").tap();
  await expect(game.dock).toContainText("by Ada");
  await expect(game.button(/^#\d+ of \d+$/)).toBeVisible();
  await game.button("Share").tap();
  await expect(page.getByText("Copied.")).toBeVisible();
  const [line, link] = (await clipboard(game)).split("\n");
  expect(line).toContain("I blame “Greg's Regret” by gb_founder_greg.");

  const friend = new Game(await browser.newPage());
  await friend.page.goto(required(link));
  await friend.page.getByRole("link", { name: "Watch, then beat it" }).click();
  await expect(friend.score).toHaveText("3510");
  await friend.button("Race its ghost").click();
  await friend.expectMarbles(3);
  await friend.drop();
  await expect(friend.dock).toContainText("The ghost scored 3510.");
  await friend.page.close();
});

test("the next morning's first screen, report and digest name the victim and the culprit", async ({ game, page, server }) => {
  await game.at(server).api.spendMarbles("Ada");
  await game.api.plant("spike", "Reply All");
  await server.restart({ clockStart: "2026-12-26T12:00:00Z", flags: ["--no-rate-limit"] });
  // Spins are dealt at random, so colleagues keep coming until one has died on it.
  let victim: string | undefined;
  for (let round = 0; !victim; round++) {
    const deaths = [...Array(18).keys()].map(async (seat) => {
      const [name, colleague] = [`Desk ${round}-${seat}`, new Api(await request.newContext(), server.url)];
      await colleague.post("session", { name });
      return (await colleague.drop(seat % 9)).killer?.name === "Reply All" ? name : undefined;
    });
    victim = (await Promise.all(deaths)).find(Boolean);
  }

  await page.goto(server.url);
  await expect(page.getByText(/Welcome back, .?Ada/)).toBeVisible();
  await expect(page.getByText(/Your spike “Reply All” has taken \d+ marbles? so far/)).toBeVisible();
  await page.getByRole("link", { name: "Drop a marble" }).tap();
  await expect(game.sheet).toContainText("Victims");
  await expectAccessible(page, "the report");
  await game.sheet.getByRole("button", { name: /^Watch .?Desk/ }).first().tap();
  await expect(game.dock).toContainText("Reply All");
  await game.button("Back").tap();
  await expect(game.sheet).toContainText("Victims");

  await server.restart({ clockStart: "2026-12-27T08:00:00Z" });
  await game.sheet.getByRole("link", { name: "Read the digest" }).tap();
  await page.waitForURL("**/digest");
  await expectAccessible(page, "the digest");
  await game.button("Copy").first().tap();
  expect(await clipboard(game)).toContain("Deadliest: “Reply All”, a spike by Ada");
});

test("a browser finds nothing against installing the game", async ({ page, server }) => {
  await page.goto(server.url);
  const devtools = await page.context().newCDPSession(page);
  const { errors, data } = await devtools.send("Page.getAppManifest");
  const manifest = JSON.parse(required(data));
  expect([errors, manifest.display]).toEqual([[], "standalone"]);
  for (const { src, sizes } of [...manifest.icons.slice(0, 2), { src: "apple-touch-icon.png", sizes: "180x180" }]) {
    const png = await (await page.request.get(`${server.url}/${src}`)).body();
    expect(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`).toBe(sizes);
  }
});
