// Midnight, wrong clocks, lost answers and servers that are down or absent.

import type { Page } from "@playwright/test";
import { expectAccessible } from "../support/axe.ts";
import { expect, PHONE, test } from "./game.ts";

// With no GPU, a small window draws much faster.
test.use({ viewport: PHONE.viewport });

/** The server gets the next such request and acts on it, but its answer never arrives. */
async function loseOneAnswer(page: Page, path: string) {
  await page.route(`**/api/${path}`, (route) => route.fetch().then(() => route.abort()), { times: 1 });
}

test("a run that crosses midnight counts for the day it started", async ({ game, page, serve }) => {
  const server = await serve({ clockStart: "2026-12-25T23:57:00Z" });
  await game.at(server).open();
  await page.route("**/api/drop-result", async (route) => {
    await server.restart({ clockStart: "2026-12-26T00:00:01Z" });
    await route.continue();
  });
  await game.drop();
  await game.button("Next marble").click();
  await expect(page.getByText("A new day")).toBeVisible();
  await game.expectMarbles(3);
  expect((await game.api.get("leaderboards?tab=depth&day=2026-12-25")).me.value).toBe(3510);
});

test("a tab left open moves to the new day by itself", async ({ game, page, server }) => {
  await game.at(server).api.spendMarbles();
  await game.open();
  await game.button("Not now").click();
  const day = Number(await page.locator("#day").textContent());
  await server.restart({ clockStart: "2026-12-25T23:59:57Z" });
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange", { bubbles: true })));
  await expect(page.locator("#day")).toHaveText(String(day + 1));
  await game.button("Play today's marbles").click();
  await game.expectMarbles(3);
  await expect(game.button("Plant the grudge you earned yesterday")).toBeVisible();
});

test("a drop on yesterday's board spends nothing", async ({ game, page, server }) => {
  await game.at(server).open();
  await page.route("**/api/drop", async (route) => {
    await server.restart({ clockStart: "2026-12-26T07:00:00Z" });
    await route.continue();
  });
  await game.dropButton.click();
  await expect(page.locator("#next")).toHaveText(/^16h5\d$/);
  await game.expectMarbles(3);
  expect((await game.api.me()).marblesLeft).toBe(3);
});

test.describe("with the wrong time on the device", () => {
  test.use({ timezoneId: "Pacific/Auckland" });

  test("the countdown follows the server", async ({ game, page, server }) => {
    await page.addInitScript(() => (Date.now = () => Date.UTC(2031, 3, 5, 23, 59, 59)));
    await game.at(server).open();
    await expect(page.locator("#next")).toHaveText(/^11h5\d$/);
  });
});

test("a double press and a lost answer spend one marble", async ({ game, page, server }) => {
  await game.at(server).open();
  await loseOneAnswer(page, "drop");
  await loseOneAnswer(page, "drop-result");
  await game.dropButton.dblclick();
  await expect(game.dock).toContainText("You are victim #313");
  await game.button("Next marble").click();
  await game.expectMarbles(2);
  expect(await game.api.me()).toMatchObject({ marblesLeft: 2, runs: [{ score: 3510 }] });
});

test("a double press and a lost answer plant one object", async ({ game, page, server }) => {
  await game.at(server).api.spendMarbles();
  const before = (await game.api.get("placement")).objects.length;
  await game.open();
  await game.button("Spike").click();
  await game.tap(await game.api.busiestSpot("spike"));
  await loseOneAnswer(page, "place");
  await game.button("Plant").dblclick();
  await game.skipLoan();
  expect((await game.api.get("placement")).objects).toHaveLength(before + 1);
});

test("a run is recorded though the tab closes as it ends", async ({ game, page, server, context }) => {
  await game.at(server).open();
  await page.route("**/api/drop-result", (route) => server.kill().then(() => route.continue()), { times: 1 });
  await game.drop();
  await expect(game.button("Try again")).toBeVisible();
  await page.close();
  await server.start({ clockStart: "2026-12-25T12:03:00Z" });
  expect((await game.api.me()).runs).toEqual([]);

  await (await context.newPage()).goto(`${server.url}/game.html`);
  await expect.poll(async () => (await game.api.me()).runs).toMatchObject([{ score: 3510 }]);
});

test("a result that the last release left unsent is sent", async ({ game, page, server }) => {
  await game.at(server).api.post("session");
  await game.api.post("drop", { runId: "a", aimCol: 4 });
  await page.addInitScript(() => localStorage.setItem("grudgeball.unsent.1", '[{"runId":"a","nudges":[],"claim":null}]'));
  await game.open();
  expect((await game.api.me()).runs).toMatchObject([{ score: 3510 }]);
});

test("a reload in flight goes on with the same marble", async ({ game, page, server }) => {
  await game.at(server).open();
  await game.holdFrames();
  await game.dropButton.click();
  await expect(game.button("Nudge left")).toBeVisible();
  await page.reload();
  await expect.poll(() => game.api.me()).toMatchObject({ marblesLeft: 2, runs: [{ score: 3510 }] });
});

test("with Redis down the run is kept, and sent when it is back", async ({ game, page, serve, redis }) => {
  await game.at(await serve({ flags: ["--demo", "--redis-url", redis.url] })).open();
  await page.route("**/api/drop-result", (route) => redis.kill().then(() => route.continue()), { times: 1 });
  await game.drop();
  await expect(game.button("Try again")).toBeVisible();
  await expect(game.score).toHaveText("3510");

  await redis.start();
  await expect(game.dock).toContainText("You are victim #313", { timeout: 40_000 });
  await expect(game.button("Try again")).toBeHidden();
});

test("a server that cannot be reached on a first visit is not replaced by the demo", async ({ game, page, serve }) => {
  game.at(await serve({ flags: [] }));
  await page.route("**/api/**", (route) => route.abort());
  await page.goto(`${game.url}/game.html`);
  await expect(page.getByRole("alert")).toContainText("cannot be reached");
  await expectAccessible(page, "loading, in an outage");
  await page.unrouteAll();
  await expect(game.dock).toContainText("Warm-up");
  await expect(page.getByText("demo", { exact: true })).toBeHidden();
});

test("with no server, the demo plays under a strict policy in any folder", async ({ game, page, staticSite }) => {
  await page.route("**/some/folder/*", async (route) => {
    const response = await route.fetch({ url: route.request().url().replace("/some/folder", "") });
    const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
    await route.fulfill({ response, headers: { ...response.headers(), "content-security-policy": policy } });
  });
  await page.goto(`${staticSite.url}/some/folder/index.html`);
  await expect(page.getByText("demo", { exact: true })).toBeVisible();
  await page.getByRole("link", { name: "Drop a marble" }).click();
  await game.drop();
  await expect(game.dock).toContainText("You are victim #313");
  await expect(game.score).toHaveText("3510");
  await expect(page.getByText("demo", { exact: true })).toBeVisible();
});
