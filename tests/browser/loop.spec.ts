// A player's day, from the first screen to the next morning's report.

import { expectAccessible } from "../support/axe.ts";
import { stranger } from "./desk.ts";
import { expect, Game, MOD_TOKEN, PHONE, test } from "./game.ts";

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a newcomer dies on Greg's Regret, plants, and reads the report", async ({ game, page, server }) => {
    game.at(server);
    const loaded: string[] = [];
    page.on("request", (request) => loaded.push(request.url()));
    await page.goto(server.url);
    await expect(page.getByText("has claimed 312 marbles")).toBeVisible();
    expect(loaded.filter((url) => url.endsWith(".wasm"))).toEqual([]);

    await page.getByRole("link", { name: "Drop a marble" }).tap();
    await expect(page.locator("#traps")).toHaveText("32");
    await expect(page.locator("#cruelty")).toHaveText("×2.7");
    await game.drop();
    await expect(game.dock).toContainText("You are victim #313");
    await expect(game.dock).toContainText("Greg's Regretby gb_founder_greg");
    await expect(game.score).toHaveText("3510");
    await expect(page.locator("#announcer")).toContainText("Killed by Spike “Greg's Regret”");

    await game.button("Next marble").tap();
    // The server deals the spin, so each of these marbles takes a way on which every spin dies.
    await game.button("Aim right").tap();
    const result = page.waitForRequest("**/api/drop-result");
    const resume = await game.holdFrames();
    await game.dropButton.tap();
    await game.button("Nudge right").tap();
    await resume();
    expect((await result).postDataJSON().nudges).toEqual([{ tick: 0, dir: "right" }]);
    await game.button("Last marble").tap();
    await game.button("Aim left").tap();
    await game.drop();
    await expect(game.score).toHaveText("3510");

    await game.button("Get revenge").tap();
    await game.button("Crusher").tap();
    const cell = await game.api.busiestSpot("crusher");
    await game.tap(cell);
    const name = page.getByLabel("Name your grudge");
    await expect(name).toHaveValue(/\w \w/);
    await name.fill("x".repeat(25));
    await game.button("Plant").tap();
    await expect(game.dock).toContainText("at most 24 characters");
    await name.fill("<b>Ada's</b> Answer");
    await game.button("Plant").tap();
    await game.skipLoan();
    await expect(game.dock).toContainText("Live all day tomorrow.");
    await expect(game.dock).toContainText(/Grudgeball day \d+: 💀13 /);
    expect((await game.api.get("placement")).objects.at(-1)).toMatchObject({ type: "crusher", cell });

    const headers = { Authorization: `Bearer ${MOD_TOKEN}` };
    const shadow = await page.request.get(`${server.url}/api/mod/shadow`, { headers });
    expect((await shadow.json()).runs).toEqual([]);

    await server.restart({ clockStart: "2026-12-26T08:00:00Z" });
    const asked = page.waitForResponse("**/api/report");
    await game.open();
    await asked;
    await game.expectMarbles(3);
    // It does not open to say that nobody has died yet.
    await expect(game.sheet).toBeHidden();
    await game.button("Report").tap();
    await expect(game.sheet).toContainText("Your crusher “<b>Ada's</b> Answer”");
  });

  test("a player backs a grudge, and is lent no trap", async ({ game, server }) => {
    const other = await stranger(server);
    await other.spendMarbles();
    const { cell } = await other.plant("coin", "Penny");
    await game.at(server).api.spendMarbles();
    await game.open();
    await expect(game.dock).toContainText("or back a grudge");
    await game.tap(cell);
    await game.button("Back this grudge").tap();
    await expect(game.dock).toContainText(/Grudge backed.*Penny.*1 backer/);
    await expect(game.button("Place a lent trap")).toBeHidden();
  });

  test("on a first day a grudge goes live at once, and the house lends two traps", async ({ game, page, serve }) => {
    await game.at(await serve({ flags: [] })).api.spendMarbles("Ada");
    await game.open();
    // A marble that got home comes before the palette.
    if ((await game.api.me()).descents.length > 0) await game.button("Get revenge").tap();
    await game.button("Coin").tap();
    await game.tap(await game.api.busiestSpot("coin"));
    await game.button("Plant").tap();
    await expect(game.dock).toContainText(/lends you 2 traps.*Your grudge is live now/);
    await expectAccessible(page, "a loan");
    await game.button("Set the trap").tap();
    await expect(game.dock).toContainText("lends you a trap");
    await game.skipLoan();
    await expect(game.dock).toContainText("Live now, and tomorrow too.");

    await game.button("Place a lent trap").tap();
    await game.button("Crusher").tap();
    await game.button("Set the trap").tap();
    await expect(game.dock).toContainText("Grudge planted");
    await expect(game.button("Place a lent trap")).toBeHidden();
    expect((await game.api.get("placement")).objects).toMatchObject([
      { type: "coin", author: "Ada", lent: false },
      { type: "spike", author: "Ada", lent: true },
      { type: "crusher", author: "Ada", lent: true },
    ]);
  });
});

test("the keyboard alone reads the board and plants a fan", async ({ game, page, server }) => {
  await game.at(server).api.spendMarbles();
  await game.open();
  await game.button("Not now").click();
  await page.keyboard.press("ArrowDown");
  await expect(game.card).toContainText("by gb_founder_");
  await expect(page.locator("#announcer")).toContainText(/Row \d+, lane \d: .* by gb_founder_/);

  await expect(game.button("Get revenge")).toBeEnabled();
  await page.keyboard.press("Space");
  await expect(game.dock).toContainText("Plant your revenge");
  await page.keyboard.press("Digit4");
  await game.button("Turn the fan").press("Enter");
  await page.keyboard.press("ArrowDown");
  await page.getByLabel("Name your grudge").press("Enter");
  await game.skipLoan();
  expect((await game.api.get("placement")).objects.at(-1)).toMatchObject({ type: "fan", rot: 1 });
});

test("the ladders pin a player's row and replay a top run", async ({ game, page, server }) => {
  await game.at(server).open();
  await game.drop();
  await game.button("Ladders").click();
  await expect(game.sheet.getByRole("listitem").filter({ hasText: "(you)" })).toContainText("3510");
  await game.button("Streak").click();
  await expect(game.sheet.getByRole("listitem").filter({ hasText: "(you)" })).toBeInViewport();

  await game.button("Depth").click();
  await game.button("See yesterday").click();
  const [best] = (await game.api.get("leaderboards?tab=depth&day=2026-12-24")).top;
  await game.button(`Watch ${best.name}`).click();
  await expect(page.getByText(`Replay: ${best.name}`)).toBeVisible();
  await expect(game.score).toHaveText(String(best.value));
  await expect(page.locator("#day")).toHaveText(String((await game.api.get("board?day=2026-12-24")).board.dayNumber));
  await page.keyboard.press("Escape");
  await game.button("Close").click();
  await game.expectMarbles(2);
});

test("a player takes a name, and carries it to another device", async ({ game, page, server, browser }) => {
  await game.at(server).open();
  await game.button("You").click();
  await page.getByLabel("Your name").fill("Ada");
  await game.button("Save").click();
  await expect(game.sheet).toContainText("Your name is saved");
  await game.button("Play on another device").click();
  const link = await page.getByLabel("Your link").inputValue();

  const other = new Game(await browser.newPage()).at(server);
  await other.api.post("session", { name: "Grace" });
  await other.page.goto(link);
  await expect(other.sheet).toContainText(/carries Ada .* forgets Grace/);
  await expectAccessible(other.page, "switching player");
  await other.button("Switch").click();
  await expect(other.page.getByText("Welcome back, Ada")).toBeVisible();
  expect((await other.api.me()).playerId).toBe((await game.api.me()).playerId);
  expect(other.page.url()).not.toContain("carry");
  await other.page.close();
});

test("sharing copies the day's line, and muting is remembered", async ({ game, page, server, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await game.at(server).api.spendMarbles();
  await game.open();
  await game.button("Not now").click();
  await game.button("Share").click();
  await expect(page.getByText("Copied")).toBeVisible();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toContain(`💀13 💀13 💀13 · 3510 points. I blame “Greg's Regret” by gb_founder_greg.\n${server.url}/`);

  await game.button("Mute").click();
  await game.open();
  await expect(game.button("Unmute")).toBeVisible();
});
