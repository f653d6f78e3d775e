// What keeps a first visit short. `loading.bench.ts` times it.

import { expect, test } from "./game.ts";

test("the game comes as Brotli, and one style sheet holds up its first paint", async ({ game, page, server }) => {
  const wasm = page.waitForResponse("**/game_bg.wasm");
  await game.at(server).open();
  expect(await (await wasm).headerValue("content-encoding")).toBe("br");
  await expect(page.locator("link[rel=stylesheet]")).toHaveCount(1);
});
