// The moderators' page, and what a player can flag, remove and delete.

import { expectAccessible } from "../support/axe.ts";
import { Desk, dropHonestly, objectNamed, stranger } from "./desk.ts";
import { expect, GREGS_REGRET, PHONE, test } from "./game.ts";

const REGRET = "Greg's Regret";
const MARKUP = "<img src=x alt=hi>";

test.use(PHONE);

test("only the token opens the page, and signing out closes it", async ({ game: { page }, server }) => {
  const desk = new Desk(page);
  await desk.signIn(server, "not the tøken ✓");
  await expect(page.getByText("That is not the moderators' token.")).toBeVisible();
  await expect(page.getByRole("navigation")).toHaveCount(0);
  await expectAccessible(page, "signing in");

  await desk.signIn(server);
  await expect(page.getByText("Signed in as Zoë")).toBeVisible();
  await page.reload();
  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(page.getByLabel("Token")).toBeVisible();
});

test("a shadowed run is watched and restored, and its player banned", async ({ game: { page }, server }) => {
  const [desk, eve] = [new Desk(page), await stranger(server, MARKUP)];
  await eve.post("drop", { runId: "a", aimCol: 4 });
  await eve.post("drop-result", { runId: "a", nudges: [], claim: { coins: 9 } });
  await desk.signIn(server);
  await desk.turnTo("Runs");
  await expect(desk.card(MARKUP)).toContainText("coins");
  await expectAccessible(page, "Runs");
  await desk.expectNoSideScroll();

  await desk.press(MARKUP, "Watch");
  await expect(page.getByRole("dialog")).toContainText(`Killed by “${REGRET}” in row 13: 3510 points.`);
  await expectAccessible(page, "a shadowed run");
  for (const viewport of [{ width: 1280, height: 720 }, PHONE.viewport]) {
    await page.setViewportSize(viewport);
    await expect.poll(async () => (await page.locator("canvas").boundingBox())?.width).toBeGreaterThan(300);
  }
  await desk.answer("Close");
  await desk.press(MARKUP, "Restore");
  await expect(page.getByText("No run is shadowed")).toBeVisible();
  await expect.poll(async () => (await objectNamed(eve, REGRET))?.kills).toBe(313);

  await desk.turnTo("Bans");
  await desk.press(MARKUP, "Ban");
  await desk.answer("Ban");
  await expect(desk.notice).toContainText("Banned");
  expect((await eve.post("drop", { runId: "b", aimCol: 4 })).code).toBe("BANNED");
  await expectAccessible(page, "Bans");
  await desk.press(MARKUP, "Unban");
  await expect(page.getByText("Nobody is banned.")).toBeVisible();

  await desk.turnTo("Log");
  const deeds = ["unbanned", "banned", "restored a run by"];
  await expect(desk.card("Zoë")).toContainText(deeds.map((deed) => `Zoë ${deed} ${MARKUP}`));
  await expect(page.locator("img")).toHaveCount(0);
  await expectAccessible(page, "Log");
});

test("a name that players flag is hidden, kept, purged and put back", async ({ game, server }) => {
  for (const player of [await stranger(server), await stranger(server)]) {
    await player.spendMarbles();
    await player.post("flag", { objectId: (await objectNamed(player, REGRET))?.id });
  }
  await game.at(server).api.post("session");
  await game.api.post("drop", { runId: "a", aimCol: 0 });
  await game.open();
  await game.tap(GREGS_REGRET);
  await game.button("Flag name").click();
  await expect(game.card).toBeHidden();
  await expect.poll(() => objectNamed(game.api, REGRET)).toBeUndefined();

  const desk = new Desk(game.page);
  await desk.signIn(server);
  await expect(desk.card(REGRET)).toContainText("Hidden by 3 flags");
  await expectAccessible(game.page, "Names");
  await desk.expectNoSideScroll();
  await desk.press(REGRET, "Keep");
  await expect(desk.card(REGRET)).toContainText("Kept");
  expect(await objectNamed(game.api, REGRET)).toBeDefined();

  await desk.turnTo("Board");
  await game.page.getByRole("searchbox").fill("greg’s reg");
  await expect(desk.card("by")).toHaveCount(1);
  await desk.press(REGRET, "Purge");
  await expect(desk.card(REGRET)).toContainText("Purged");
  await expectAccessible(game.page, "Board");
  expect(await objectNamed(game.api, REGRET)).toBeUndefined();
  await desk.notice.getByRole("button", { name: "Undo" }).click();
  await expect(desk.notice).toContainText("is back");
  expect((await objectNamed(game.api, REGRET))?.kills).toBe(312);
});

test("seeding asks before it replaces a real board, and an outage is said", async ({ game, serve }) => {
  const [desk, server] = [new Desk(game.page), await serve({ flags: [] })];
  const ada = await stranger(server);
  await dropHonestly(ada, "a");
  await desk.signIn(server);
  await desk.turnTo("Demo");
  await game.button("Seed the demo day").click();
  await desk.answer("Cancel");
  expect((await ada.get("board")).board.demo).toBe(false);

  await game.button("Seed the demo day").click();
  await desk.answer("Replace it");
  await expect(desk.notice).toContainText("Today is the demo day.");
  expect((await ada.get("board")).board.demo).toBe(true);

  await server.kill();
  await game.button("Reload").click();
  await expect(desk.notice).toContainText("The server cannot be reached.");
  await expectAccessible(game.page, "Demo, in an outage");
});

test("a player removes their object's name, and then deletes their data", async ({ game, server }) => {
  await game.at(server).api.spendMarbles("Lovelace");
  const cell = await game.api.busiestSpot("coin");
  await game.api.post("place", { type: "coin", cell, name: "Thornfield" });
  const tomorrow = async () => JSON.stringify(await game.api.get("placement"));
  await game.open();
  await game.button("See tomorrow").click();
  await expect(game.dock).toContainText("Thornfield");
  await game.tap(cell);
  await game.button("Remove name").click();
  await expect(game.dock).not.toContainText("Thornfield");
  expect(await tomorrow()).not.toContain("Thornfield");

  await game.button("You").click();
  await game.button("Delete my data").click();
  expect(await tomorrow()).toContain("Lovelace");
  await game.button("Delete").click();
  await expect(game.page.getByText("Your data is deleted.")).toBeVisible();
  expect(await game.api.me()).toBeNull();
  expect(await tomorrow()).not.toContain("Lovelace");
});
