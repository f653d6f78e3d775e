// Other players, as they happen.

import { dropHonestly, plantCrowd, stranger } from "./desk.ts";
import { expect, type Game, GREGS_REGRET, PHONE, test } from "./game.ts";

test.use(PHONE);

async function openAndListen(game: Game) {
  await Promise.all([game.page.waitForResponse("**/api/live"), game.open()]);
}

test("another player's death shows, and its count rises on the open card", async ({ game, server }) => {
  await openAndListen(game.at(server));
  await game.tap(GREGS_REGRET);
  await expect(game.card).toContainText("312");
  await dropHonestly(await stranger(server), "a");
  await expect(game.page.locator(".ticker")).toHaveText("Someone just died on “Greg's Regret”");
  await expect(game.card).toContainText("313");
});

test("a late planter's object waits for its hour, and arrives with no reload", async ({ game, serve }) => {
  const server = await serve({ flags: ["--no-rate-limit"] });
  // So many are live from the day's start.
  await plantCrowd(server, 30);
  await game.at(server).api.spendMarbles();
  const { cell } = await game.api.plant("coin", "Latecomer");
  await server.restart({ clockStart: "2026-12-26T00:30:00Z" });
  // With the poll's timer gone, only the channel can bring the news.
  await game.page.addInitScript(() => {
    const { setTimeout: real } = window;
    const short = (wake: () => void, ms: number) => (ms < 30_000 ? real(wake, ms) : 0);
    Object.assign(window, { setTimeout: short });
  });
  await openAndListen(game);
  await expect(game.dock).toContainText("Latecomer goes live at 01:00");
  await game.tap(cell);
  await expect(game.card).toContainText(/Latecomer.*Waiting/);
  await server.restart({ clockStart: "2026-12-26T01:00:00Z" });
  await expect(game.page.locator(".ticker")).toContainText("New on the board: “Latecomer”");
  await game.button("Report").click();
  await expect(game.sheet).toContainText("Your coin “Latecomer” is live");
});

test("the game plays the same while the channel is down, and joins it later", async ({ game, server }) => {
  await game.page.route("**/api/live", (route) => route.fulfill({ status: 502 }));
  await openAndListen(game.at(server));
  await game.drop();
  await expect(game.score).toHaveText(/3,?510/);
  await expect(game.dock).toContainText("313");
  await expect(game.page.locator(".alert")).toHaveCount(0);

  const joined = game.page.waitForResponse((it) => it.url().endsWith("/api/live") && it.ok());
  await game.page.unroute("**/api/live");
  await joined;
});

test("a host's own channel is heard, and nonsense on it is not", async ({ game, server }) => {
  await game.page.route("**/api/live", (route) => route.fulfill({ status: 404 }));
  await openAndListen(game.at(server));
  const { id, day, revision, drops, trails } = (await game.api.get("board")).board;
  const news = { board: id, day, revision, drops, objects: [], landings: trails.slice(0, 3) };
  const pathless = { ...news, landings: [{ ...trails[0], points: [] }] };
  for (const data of [null, "", "{}", JSON.stringify(pathless), JSON.stringify(news)]) {
    await game.page.evaluate((data) => dispatchEvent(new MessageEvent("board_live", { data })), data);
  }
  await expect(game.page.locator(".ticker")).toHaveText("3 marbles just landed");
});
