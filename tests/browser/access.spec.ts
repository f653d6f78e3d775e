// Grudgeball with no pointer and no sight of the canvas.

import { expectAccessible } from "../support/axe.ts";
import { expect, PHONE, test } from "./game.ts";

test.use({ viewport: PHONE.viewport, reducedMotion: "reduce" });

test("a day is played by keys alone, and each step is spoken", async ({ game, page, server }) => {
  const [announcer, board] = [page.locator("#announcer"), page.getByRole("application")];
  const press = async (key: string, spoken: string | RegExp) => {
    await page.keyboard.press(key);
    await expect(announcer).toContainText(spoken);
  };
  await game.at(server).api.post("session");
  for (const runId of ["a", "b"]) {
    await game.api.post("drop", { runId, aimCol: 4 });
    await game.api.post("drop-result", { runId, nudges: [] });
  }
  await page.goto(server.url);
  await expect(page.locator("#wanted")).toBeVisible();
  await expectAccessible(page, "the first screen");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");

  await expect(announcer).toHaveText("1 marble left.");
  await press("Digit5", "Lane 5 of 9. Booster in row 3.");
  await press("ArrowDown", /^Row 2, lane \d: \w+ “.+” by gb_founder_/);
  await expectAccessible(page, "aiming, with an object's card");
  await game.dropButton.focus();
  const resume = await game.holdFrames();
  await press("Enter", "The marble is falling.");
  await expect(board).toBeFocused();
  await expectAccessible(page, "a flight");
  await resume();
  await expect(announcer).toContainText(/Killed by Spike “Greg's Regret”.* Row 13, 3510 points./);
  await expect(game.button("Get revenge")).toBeEnabled();
  await expectAccessible(page, "an ending");

  await press("Space", "Keys 1 to 8 pick an object");
  await press("Digit7", "Coin. Adds points");
  await press("ArrowDown", /free, and \d+% of marbles pass/);
  await expectAccessible(page, "planting");
  await press("Enter", "On tomorrow's board: Coin");
  await expect(announcer).toContainText("The house lends you 2 traps");
  await page.keyboard.press("Escape");
  await expect(game.sheet).toContainText("Who shall be blamed?");
  await expectAccessible(page, "the first planter's name");
  await game.button("Blame me").press("Enter");
  await expect(game.dock).toContainText("Grudge planted");
  await expect(board).toBeFocused();
  await expectAccessible(page, "the day's end");
});

test("each sheet opens and closes by keys, and gives the focus back", async ({ game, page, server }) => {
  await game.at(server).open();
  const sheets = { Report: "A sample", Ladders: "First place is free", You: "How to play" };
  for (const [name, words] of Object.entries(sheets)) {
    await game.button(name).press("Enter");
    await expect(game.sheet).toContainText(words);
    await expectAccessible(page, name);
    await page.keyboard.press("Escape");
    await expect(game.button(name)).toBeFocused();
  }
  await game.button("You").press("Enter");
  await game.button("Delete my data").press("Enter");
  await expect(page.getByRole("alertdialog").locator(":focus")).toHaveCount(1);
  await expectAccessible(page, "deleting");
  await game.button("Cancel").press("Enter");
  await page.keyboard.press("Escape");

  await page.setViewportSize({ width: 1280, height: 720 });
  await game.button("Ladders").press("Enter");
  await game.button("See yesterday").press("Enter");
  await expect(game.button(/^Watch/).first()).toBeVisible();
  await expectAccessible(page, "a full ladder");
  await game.button(/^Watch/).first().press("Enter");
  await expect(game.button("Stop watching")).toBeVisible();
  await expectAccessible(page, "a replay on a desktop");
});
