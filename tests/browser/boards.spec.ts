// A community that is too large for one board.

import { plantCrowd } from "./desk.ts";
import { expect, PHONE, test } from "./game.ts";

test.use(PHONE);

test("a friend's link leads to their board, where the player then stays", async ({ game, page, serve }) => {
  const server = await serve({ flags: ["--no-rate-limit"] });
  await plantCrowd(server, 61);
  await server.restart({ clockStart: "2026-12-26T12:00:00Z" });
  const { id, name } = (await game.at(server).api.get("board?id=2026-12-26-b1")).board;
  const whereabouts = `${name}, one of 2 boards`;

  await page.goto(`${server.url}/?board=${id}`);
  await expect(page.getByText(whereabouts)).toBeVisible();
  const joined = page.waitForResponse(`**/api/live?board=${id}`);
  await page.getByRole("link", { name: "Drop a marble" }).tap();
  await game.button("Skip").tap();
  await expect(game.dock).toContainText(whereabouts);
  expect((await joined).ok()).toBe(true);
  await game.holdFrames();
  const dealt = page.waitForResponse("**/api/drop");
  await game.dropButton.tap();
  expect(await (await dealt).json()).toMatchObject({ board: id });

  // With no run to take up, the page shows what it makes of the link.
  await page.addInitScript(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
  for (const other of ["2026-12-26", "2026-12-26-b7"]) {
    await page.goto(`${server.url}/game.html?board=${other}`);
    await expect(game.dock).toContainText(whereabouts);
  }

  await page.goto(server.url);
  await expect(page.getByText(whereabouts)).toBeVisible();
});
