// The moderators' page, and what a player can flag, remove and delete.

import { expectAccessible } from "../support/axe.ts";
import { doubleTap } from "../support/presses.ts";
import { Desk, dropHonestly, forgeRun, objectNamed, stranger } from "./desk.ts";
import { expect, GREGS_REGRET, MOD_TOKEN, PHONE, test } from "./game.ts";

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
  await forgeRun(eve, "a");
  await desk.signIn(server);
  await desk.openTab("Runs");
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
  await page.getByRole("button", { name: "Close" }).click();
  await desk.press(MARKUP, "Restore");
  await expect(page.getByText("No run is shadowed")).toBeVisible();
  await expect.poll(async () => (await objectNamed(eve, REGRET))?.kills).toBe(313);

  await desk.openTab("Bans");
  await desk.press(MARKUP, "Ban");
  await desk.answer("Ban");
  await expect(desk.notice).toContainText("Banned");
  expect((await eve.post("drop", { runId: "b", aimCol: 4 })).code).toBe("BANNED");
  await expectAccessible(page, "Bans");
  await desk.press(MARKUP, "Unban");
  await expect(page.getByText("Nobody is banned.")).toBeVisible();

  await desk.openTab("Log");
  const verbs = ["unbanned", "banned", "restored a run by"];
  await expect(desk.card("Zoë")).toContainText(verbs.map((verb) => `Zoë ${verb} ${MARKUP}`));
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
  await expectAccessible(game.page, "Flags");
  await desk.expectNoSideScroll();
  await desk.press(REGRET, "Keep");
  await expect(desk.card(REGRET)).toContainText("Kept");
  expect(await objectNamed(game.api, REGRET)).toBeDefined();

  await desk.openTab("Board");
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

test("a player's name is flagged, found by its looks and reset, and cards show the present one", async ({ game: { page }, server }) => {
  const desk = new Desk(page);
  const renamed = await stranger(server, "Speedy");
  await forgeRun(renamed, "a");
  await renamed.post("session", { name: "Grübby Name" });
  const namesake = await stranger(server, "Speedy");
  await namesake.post("flag-text", { id: `player:${(await renamed.me()).playerId}` });

  await desk.signIn(server);
  await expect(desk.button("Grübby Name", "Keep")).toBeVisible();
  await desk.openTab("Runs");
  await desk.press("Grübby Name", "Ban");
  await expect(page.getByRole("alertdialog")).toContainText("Grübby Name");
  await desk.answer("Cancel");

  await desk.search("grubby");
  await desk.press("Grübby Name", "Reset name");
  await expectAccessible(page, "Find, with a question");
  await desk.answer("Reset name");
  await expect(page.getByText("Nothing that a player typed matches.")).toBeVisible();
  expect((await renamed.me()).name).not.toBe("Grübby Name");
});

test("a name on yesterday's board is found and removed, and the log stays true", async ({ game: { page }, server }) => {
  const desk = new Desk(page);
  const ada = await stranger(server);
  await ada.spendMarbles();
  await ada.plant("coin", "Thornfield");
  await server.restart({ clockStart: "2026-12-26T12:00:00Z", flags: [] });
  const objectId = (await objectNamed(ada, "Thornfield"))?.id;
  await server.restart({ clockStart: "2026-12-27T12:00:00Z" });

  await desk.signIn(server);
  await desk.search("thorn");
  await expect(desk.card("Thornfield")).toContainText("Yesterday");
  await expectAccessible(page, "Find");
  await desk.expectNoSideScroll();
  await desk.press("Thornfield", "Remove");
  await desk.answer("Remove");
  await expect(desk.card("Thornfield")).toContainText("Hidden");
  expect(JSON.stringify(await ada.get("board?day=2026-12-26"))).not.toContain("Thornfield");

  await desk.openTab("Log");
  await expect(desk.card("Zoë")).toContainText("hid the name Thornfield on the board of 2026-12-26");
  await ada.post("unname", { objectId });
  await page.getByRole("button", { name: "Reload" }).click();
  await expect(desk.card("Zoë")).toContainText("hid a text that is now gone on the board of 2026-12-26");
});

test("the boards are paged, and a search goes through every page", async ({ game: { page }, server }) => {
  // A second page takes a crowd of hundreds, so the demo's one is made the second.
  await page.route(/api\/mod\/(objects|texts)\?.*page=/, async (route) => {
    const url = route.request().url();
    if (url.endsWith("page=0")) await route.fulfill({ json: { status: "ok", objects: [], texts: [], more: true } });
    else await route.continue({ url: url.replace("page=1", "page=0") });
  });
  const desk = new Desk(page);
  await stranger(server, "Speedy");
  await desk.signIn(server);
  await desk.openTab("Board");
  await page.getByRole("button", { name: "Next" }).click();
  await expect(desk.card(REGRET)).toBeVisible();
  await expect(page.getByRole("button", { name: "Next" })).toBeDisabled();
  await desk.expectNoSideScroll();
  await desk.search("speedy");
  await expect(desk.button("Speedy", "Reset name")).toBeVisible();
});

test("a double tap on Keep, Restore, Purge or Unban acts on one card", async ({ game: { page }, server }) => {
  const desk = new Desk(page);
  const asModerator = { Authorization: `Bearer ${MOD_TOKEN}` };
  const eve = await stranger(server);
  await forgeRun(eve, "a");
  await forgeRun(eve, "b");
  for (const { id } of (await eve.get("board")).board.objects.filter((it: { house: boolean }) => !it.house).slice(0, 2)) {
    await eve.post("flag", { objectId: id });
  }
  for (const target of ["Mallory", "Trudy"]) {
    await stranger(server, target);
    await page.request.post(`${server.url}/api/mod/ban`, { headers: asModerator, data: { target } });
  }

  await desk.signIn(server);
  const steps = [
    { tab: "Flags", name: "Keep", card: 0, said: "Kept" },
    { tab: "Runs", name: "Restore", card: 0, said: "now counts" },
    // A purged object goes to the top, and the card before it takes its place.
    { tab: "Board", name: "Purge", card: 1, said: "Purged" },
    { tab: "Bans", name: "Unban", card: 0, said: "can play again" },
  ];
  for (const { tab, name, card, said } of steps) {
    await desk.openTab(tab);
    const button = page.getByRole("button", { name, exact: true }).nth(card);
    await doubleTap(button, () => expect(desk.notice).toContainText(said));
    await expect(button).toBeEnabled();
  }
  const { entries } = await (await page.request.get(`${server.url}/api/mod/log`, { headers: asModerator })).json();
  const actions = entries.map((entry: { action: string }) => entry.action);
  expect(actions.slice(0, 5)).toEqual(["unban", "purge", "restore", "keepName", "ban"]);
});

test("seeding asks before it replaces a real board, and an outage is said", async ({ game, serve }) => {
  const [desk, server] = [new Desk(game.page), await serve({ flags: [] })];
  const ada = await stranger(server);
  await dropHonestly(ada, "a");
  await desk.signIn(server);
  await desk.openTab("Demo");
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
  expect(await tomorrow()).toContain("Thornfield");
  await game.button("Remove it").click();
  await expect(game.dock).not.toContainText("Thornfield");
  expect(await tomorrow()).not.toContain("Thornfield");

  await game.button("You").click();
  await game.button("Delete my data").click();
  expect(await tomorrow()).toContain("Lovelace");
  await game.button("Delete").click();
  await expect(game.page.getByText("Your data is deleted.")).toBeVisible();
  await expect(game.dock).toContainText("Today's marbles are spent.");
  expect(await game.api.me()).toBeNull();
  expect(await tomorrow()).not.toContain("Lovelace");
});
