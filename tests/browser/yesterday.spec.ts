// Yesterday's board: its time-lapse, and practice on it.

import { expectAccessible } from "../support/axe.ts";
import { plantCrowd, stranger } from "./desk.ts";
import { expect, PHONE, test } from "./game.ts";

test.use(PHONE);

test("the time-lapse brings each object in at its hour", async ({ game, page, serve }) => {
  const server = await serve({ flags: ["--no-rate-limit"] });
  await game.at(server).open();
  await game.button("Yesterday").tap();
  await expect(game.sheet).toContainText("There was no board here yesterday");
  await expectAccessible(page, "no yesterday");

  // So many are live from the day's start.
  await plantCrowd(server, 30);
  const latecomer = await stranger(server);
  await latecomer.spendMarbles();
  await latecomer.plant("magnet", "Latecomer");
  await server.restart({ clockStart: "2026-12-27T09:00:00Z" });
  await game.open();
  await game.button("Yesterday").tap();
  await expect(page.locator("#day")).toHaveText("2");
  const hour = page.getByRole("slider", { name: "Hour" });
  await hour.fill("5");
  await hour.fill("0");
  await expect(page.locator("#hour")).toHaveText("00:00");
  const traps = Number(await page.locator("#traps").textContent());
  await hour.press("ArrowRight");
  await expect(hour).toHaveAttribute("aria-valuetext", /^01:00, \d+ traps. New: “Latecomer”/);
  expect(Number(await page.locator("#traps").textContent())).toBeGreaterThan(traps);
  await expectAccessible(page, "the time-lapse");

  await hour.fill("21");
  await game.button("Play").tap();
  await expect(page.locator("#announcer")).toContainText("23:00");
  await expect(game.button("Play")).toBeVisible();
  await game.button("Back to today").tap();
  await expect(page.locator("#day")).toHaveText("3");
});

test("practice needs no marble, and the server hears nothing of it", async ({ game, page, server }) => {
  await game.at(server).api.spendMarbles();
  const before = await game.api.me();
  await game.open();
  const posts: string[] = [];
  page.on("request", (request) => request.method() === "POST" && posts.push(request.url()));
  await game.button("Not now").tap();
  await game.button("Practise on past boards").tap();
  await game.button("Practise for free").tap();
  await game.drop();
  await expect(game.dock).toContainText(/Killed in row 13Greg's Regret.*312 kills/);

  await game.button("Go again").tap();
  // A refresh must not take a player with no marbles for one who is done.
  const refreshed = page.waitForResponse("**/api/board?id=*");
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange", { bubbles: true })));
  await refreshed;
  await expectAccessible(page, "practice");
  await game.dropButton.tap();
  await game.button("Nudge left").tap();
  await expect(page.locator(".charge.spent")).toHaveCount(1);
  expect([posts, await game.api.me()]).toEqual([[], before]);
});

test("the other games are offered by a server, and not by the offline demo", async ({ game, page, server, staticSite }) => {
  for (const path of ["/", "/game"]) {
    await page.goto(server.url + path);
    if (path === "/game") await game.button("You").tap();
    await expect(page.getByRole("link", { name: "Thread Crawler" })).toHaveJSProperty("href", `${server.url}/crawler`);
    await expect(page.getByRole("link", { name: "Catacombs" })).toHaveJSProperty("href", `${server.url}/catacombs`);
  }
  await page.goto(staticSite.url);
  await expect(page.getByRole("link")).toHaveText(["Drop a marble"]);
  await game.at(staticSite).open();
  await game.button("Yesterday").tap();
  await expect(page.locator("#hour-news")).toContainText("New: “");
  await game.button("You").tap();
  await expect(game.sheet).toContainText("How to play");
  await expect(page.getByRole("link")).toHaveCount(0);
});
