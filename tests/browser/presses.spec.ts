// One press does one thing, nothing is spent or lost unasked, and the screen tells the truth.

import { doubleTap } from "../support/presses.ts";
import { required } from "../support/required.ts";
import { stranger } from "./desk.ts";
import { expect, Game, MOD_TOKEN, PHONE, test } from "./game.ts";

test.use(PHONE);

const AS_MODERATOR = { Authorization: `Bearer ${MOD_TOKEN}` };

async function moderate(game: Game, path: string, data: object) {
  await game.page.request.post(`${game.url}/api/mod/${path}`, { headers: AS_MODERATOR, data, failOnStatusCode: true });
}

/** Opens the game as Ada, who has planted a coin. */
async function openPlanted(game: Game) {
  await game.api.spendMarbles("Ada");
  const object = await game.api.plant("coin", "Thornfield");
  await game.open();
  return object;
}

async function pickCell(game: Game) {
  await game.api.spendMarbles();
  await game.open();
  await expect(game.dock).toContainText("Plant your revenge");
  await game.tap(await game.api.busiestSpot("spike"));
}

test("a double tap on Delete my data deletes nothing", async ({ game, page, server }) => {
  await openPlanted(game.at(server));
  await game.button("You").tap();
  await doubleTap(game.button("Delete my data"), () => expect(page.getByRole("alertdialog")).toBeVisible());
  await game.button("Cancel").tap();
  expect(await game.api.me()).toMatchObject({ name: "Ada" });
});

test("a double tap on Plant opens nothing else", async ({ game, page, server }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await pickCell(game.at(server));
  await doubleTap(game.button("Plant"), () => expect(game.dock).toContainText("lends you 2 traps"));
  await game.skipLoan();
  expect(await game.api.me()).toMatchObject({ lent: 2 });
  await game.button("See today").tap();
  await expect(game.button("See tomorrow")).toBeVisible();
  expect(page.url()).toContain("game.html");
});

test("Back closes a sheet, and Space after Escape does not open it again", async ({ game, page, server }) => {
  await game.at(server).open();
  await expect(game.dropButton).toBeEnabled();
  await game.button("Ladders").tap();
  await expect(game.sheet).toBeVisible();
  await page.goBack();
  await expect(game.sheet).toBeHidden();
  await game.button("Ladders").tap();
  await expect(game.sheet).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(game.sheet).toBeHidden();
  await page.keyboard.press("Space");
  await expect(game.score).toHaveText("3510");
});

test("a key that comes before the browser has told of a sheet's closing is the game's", async ({ game, server }) => {
  await game.at(server).open();
  await expect(game.dropButton).toBeEnabled();
  await game.button("Ladders").tap();
  await game.sheet.evaluate(async (sheet: HTMLDialogElement) => {
    sheet.close();
    await Promise.resolve();
    dispatchEvent(new KeyboardEvent("keydown", { code: "Space" }));
  });
  await expect(game.score).toHaveText("3510");
});

test("midnight leaves a planter their name and cell, and warns of the one grudge", async ({ game, page, server }) => {
  await pickCell(game.at(server));
  const name = page.getByLabel("Name your grudge");
  await name.fill("Night Shift");
  await server.restart({ clockStart: "2026-12-25T23:59:55Z" });
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange", { bubbles: true })));
  await expect(game.dock).toContainText("today's marbles earn no second one");
  await expect(name).toHaveValue("Night Shift");
  await game.button("Plant").tap();
  await game.skipLoan();
  await game.button("Play today's marbles").tap();
  await game.expectMarbles(3);
  expect((await game.api.get("placement")).objects.at(-1)).toMatchObject({ name: "Night Shift" });
});

test("a drop in an outage can be cancelled", async ({ game, page, server }) => {
  await game.at(server).api.post("session");
  await game.open();
  await page.route("**/api/**", (route) => route.abort());
  await game.dropButton.tap();
  await game.button("Cancel").tap();
  await page.unrouteAll();
  await expect(game.dropButton).toBeEnabled();
  expect(await game.api.me()).toMatchObject({ marblesLeft: 3 });
});

test("the marble of a tab that was closed in flight falls on in the next", async ({ game, page, server, context }) => {
  await game.at(server).open();
  await game.holdFrames();
  await game.dropButton.tap();
  await expect(game.button("Nudge left")).toBeVisible();
  await page.goto("about:blank");
  const next = new Game(await context.newPage()).at(server);
  await next.open();
  await expect(next.score).toHaveText("3510");
  await expect.poll(() => next.api.me()).toMatchObject({ marblesLeft: 2, runs: [{ score: 3510 }] });
});

test("a phone that refuses to share copies instead", async ({ game, page, server, context }) => {
  await context.grantPermissions(["clipboard-write"]);
  await page.addInitScript(() => (navigator.share = () => Promise.reject(new DOMException("", "NotAllowedError"))));
  await openPlanted(game.at(server));
  await game.button("Share").tap();
  await expect(page.getByText("Copied")).toBeVisible();
});

test("a new name reaches the card, and a purge is told", async ({ game, page, server }) => {
  const { id } = await openPlanted(game.at(server));
  await game.button("See tomorrow").tap();
  await game.button("You").tap();
  await page.getByLabel("Your name").fill("Grace");
  await game.button("Save").tap();
  await expect(game.dock).toContainText("Thornfieldby Grace");

  await moderate(game, "purge", { target: id });
  await game.open();
  await expect(game.dock).toContainText("A moderator took “Thornfield” off the board.");
  await game.button("Report").tap();
  await expect(game.sheet).toContainText("A moderator took");
  await expect(game.sheet).not.toContainText("goes live tomorrow");
});

test("a banned player reads their report once, and can remove their name", async ({ game, page, server }) => {
  await openPlanted(game.at(server));
  await moderate(game, "ban", { target: "Ada" });
  await server.restart({ clockStart: "2026-12-26T12:00:00Z" });
  await game.open();
  await Promise.all([page.waitForResponse("**/api/report/seen"), game.button("Report").tap()]);
  await game.button("Remove name").tap();
  await game.button("Remove it").tap();
  await expect(game.button("Remove name")).toBeHidden();
  expect((await game.api.get("report")).reports).toMatchObject([{ seen: true, named: false }]);
});

test("a player's name is flagged from a ladder", async ({ game, page, serve }) => {
  const server = await serve({ flags: [] });
  await (await stranger(server)).spendMarbles("Rudeboy");
  await game.at(server).open();
  await game.button("Ladders").tap();
  await game.button("Streak").tap();
  await game.button("Flag a player's name").tap();
  await game.button("Flag Rudeboy").tap();
  await game.button("Flag it").tap();
  await expect(game.sheet).toContainText("A moderator will look");
  const flagged = await page.request.get(`${server.url}/api/mod/texts`, { headers: AS_MODERATOR });
  expect((await flagged.json()).texts).toMatchObject([{ text: "Rudeboy" }]);
});

test("the keyboard reaches the name at once, and Enter plants after a tap on the fan", async ({ game, page, server }) => {
  await game.at(server).api.spendMarbles();
  await game.open();
  await game.button("Fan").tap();
  await game.button("Turn the fan").tap();
  await page.keyboard.press("ArrowDown");
  const name = page.getByLabel("Name your grudge");
  await expect(name).toBeVisible();
  await page.keyboard.press("KeyN");
  await expect(name).toBeFocused();
  // Tab would skip it in the palette's first moments.
  await expect(game.button("Not now")).toBeEnabled();
  await page.getByRole("application").focus();
  for (let tabs = 0; tabs < 4; tabs++) await page.keyboard.press("Tab");
  await expect(name).toBeFocused();
  await page.getByRole("application").press("Enter");
  await expect(game.dock).toContainText("Your grudge is planted");
});

test("the smallest phone gets labels, legible type and room for the board", async ({ game, page, server }) => {
  await page.setViewportSize({ width: 320, height: 568 });
  await pickCell(game.at(server));
  await game.button("Plant").tap();
  await game.skipLoan();
  for (const button of await page.getByRole("navigation").first().getByRole("button").all()) {
    const [box, label] = [required(await button.boundingBox()), required(await button.locator("span").boundingBox())];
    expect(Math.min(box.width, box.height)).toBeGreaterThanOrEqual(44);
    expect(label.width).toBeGreaterThan(15);
  }
  const sizes = await page.locator("#app *:visible").evaluateAll((all) => all.map((it) => parseFloat(getComputedStyle(it).fontSize)));
  expect(Math.min(...sizes)).toBeGreaterThanOrEqual(11.5);
  expect(required(await page.getByRole("application").boundingBox()).height).toBeGreaterThan(180);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
});
