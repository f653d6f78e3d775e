// The feed cards, in a frame of another site.

import { plant } from "./grudgeball.ts";
import { expect, test } from "./host/index.ts";

test.use({ feedHost: "elsewhere.localhost" });

/** Over the picture, the words and the button. */
const HEIGHTS_PX = [120, 330, 470];

for (const entry of ["default", "dungeon"]) {
  test(`the feed scrolls under the ${entry} card, by wheel and by touch`, async ({ host, sub, browse }) => {
    const post = host.reddit.add({ subreddit: sub.name, author: "grudgeball", text: "A card", entry });
    const { page, app } = await browse(sub.visitor, post);
    await expect(app.locator("#play")).toBeVisible();
    const devtools = await page.context().newCDPSession(page);
    const touch = (type: "touchStart" | "touchMove" | "touchEnd", y?: number) =>
      devtools.send("Input.dispatchTouchEvent", { type, touchPoints: y === undefined ? [] : [{ x: 180, y }] });
    const gestures = {
      async wheel(y: number) {
        await page.mouse.move(180, y);
        await page.mouse.wheel(0, 100);
      },
      async touch(y: number) {
        await touch("touchStart", y);
        for (let movedPx = 10; movedPx <= 100; movedPx += 10) await touch("touchMove", y - movedPx);
        await touch("touchEnd");
      },
    };
    for (const [name, gesture] of Object.entries(gestures)) {
      for (const y of HEIGHTS_PX) {
        await page.evaluate(async () => {
          scrollTo(0, 0);
          await new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame));
        });
        await gesture(y);
        await expect.poll(() => page.evaluate(() => scrollY), `${name} at ${y} px`).toBeGreaterThan(40);
      }
    }
  });
}

test("the card shows its board while no request is answered", async ({ sub, browse }) => {
  await sub.moderator.menu("Seed Demo Day");
  await sub.install();
  const tab = await browse(sub.visitor, sub.newestPost);
  await expect(tab.app.getByText("has claimed 312 marbles today")).toBeVisible();
  const sprites = () =>
    tab.app.locator("#board .sprite").evaluateAll((all) => all.map((it) => `${it.className} ${it.getAttribute("style")}`).sort());
  const loaded = await sprites();

  await tab.page.route("**/api/**", () => undefined);
  await tab.show(sub.newestPost);
  await expect(tab.app.getByText("Day 1", { exact: true })).toBeVisible();
  expect(await sprites()).toEqual(loaded);
});

test("the card tells a returning player their news", async ({ host, sub, browse }) => {
  await sub.moderator.menu("Seed Demo Day");
  await plant(sub.member("ada"));
  host.clock.advanceTo("2026-12-26T00:00:00Z");
  await sub.job("compile");
  const tab = await browse(sub.member("ada"), sub.newestPost);
  await expect(tab.app.getByText(/Welcome back, .?ada/)).toBeVisible();
  await expect(tab.app.getByText("gb_founder_greg 3, you 0. Settle it.")).toBeVisible();
});
