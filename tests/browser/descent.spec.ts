// A marble that gets home, and the floors below.

import { expectAccessible } from "../support/axe.ts";
import { doubleTap } from "../support/presses.ts";
import { type Api, expect, PHONE, test } from "./game.ts";

test.use(PHONE);

/** On the demo board, about a third of the blind drops in this lane get home. */
const KIND_LANE = 9;

/** The server deals the spin, so new players drop until one gets home. Gives that one's total. */
async function getHome(api: Api, forgetPlayer: () => Promise<void>): Promise<number> {
  for (let players = 0; players < 100; players++) {
    await forgetPlayer();
    await api.post("session");
    await api.post("drop", { runId: "a", aimCol: KIND_LANE - 1 });
    const { next, total } = await api.post("drop-result", { runId: "a", nudges: [] });
    if (next) return total;
  }
  throw new Error(`No blind drop in lane ${KIND_LANE} gets home.`);
}

test("the floor opens under a marble that gets home, and its descent is watched whole", async ({ game, page, staticSite }) => {
  // The offline demo then deals a spin that gets home from that lane.
  await page.addInitScript(() => (Math.random = () => 0.8));
  await game.at(staticSite).open();
  await page.keyboard.press(`Digit${KIND_LANE}`);
  await game.dropButton.tap();
  await expect(page.locator("#floor")).toHaveText("2");
  const carried = await page.locator("#total").textContent();
  await expect(page.locator("#announcer")).toContainText(`Down to floor 2 with ${carried} points and 2 nudges.`);
  await expect(game.dropButton).toBeEnabled();
  await expectAccessible(page, "a lower floor");

  await game.dropButton.tap();
  await expect(game.score.or(page.getByRole("heading", { name: "Floor 3" }))).toBeVisible();
  await game.button("Ladders").tap();
  const own = game.sheet.getByRole("listitem").filter({ hasText: "(you)" });
  await expect(own).toContainText("Reached floor 2");
  const total = String(await own.locator(".value").textContent());
  expect(Number(total)).toBeGreaterThan(Number(carried));
  await own.getByRole("button").tap();
  await expect(game.score).toHaveText(total);
  await expect(game.dock).toContainText(`${carried} + `);
});

test("a descent is left, taken up again and reloaded, and spends no marble", async ({ game, page, server, context }) => {
  const total = await getHome(game.at(server).api, () => context.clearCookies());
  await game.open();
  const goDown = game.button(`Go down to floor 2 ${total} points`);
  await goDown.tap();
  await expect(page.locator("#total")).toHaveText(String(total));
  await game.button("Later").tap();
  await game.expectMarbles(2);
  await expect(goDown).toBeEnabled();
  await expectAccessible(page, "a marble that waits");
  await goDown.tap();
  await expect(page.locator("#floor")).toHaveText("2");

  await expect(game.dropButton).toBeEnabled();
  await game.holdFrames();
  await doubleTap(game.dropButton, () => expect(game.button("Nudge left")).toBeVisible());
  await page.reload();
  await expect(page.locator("#floor")).toHaveText("2");
  await expect.poll(() => game.api.me()).toMatchObject({ marblesLeft: 2, runs: [{ floor: 2 }] });
  expect((await game.api.me()).bestScore).toBeGreaterThan(total);
});
