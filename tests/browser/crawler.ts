// Thread Crawler's page on the real binary, with its clock held.

import type { Page } from "@playwright/test";
import { Crawler, holdTheClock } from "../support/crawler.ts";
import { expect, test as base } from "../support/index.ts";

interface Run {
  depth: number;
  dungeon: { seed: number };
  hero: Record<string, unknown>;
}

export const test = base.extend<{ crawler: Crawler }>({
  crawler: async ({ page, server }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
    await page.addInitScript(holdTheClock);
    await page.goto(`${server.url}/crawler`);
    await use(new Crawler(page));
    expect(faults).toEqual([]);
  },
});

/** Starts a run, and hands the page a changed save of it. The server never hears of its floors. */
export async function handOver(page: Page, change: (run: Run) => unknown) {
  const post = (path: string, data: object) => page.request.post(new URL(path, page.url()).href, { data });
  await post("/api/session", {});
  const json = await (await post("/api/crawler/runs", { runId: "handed", thread: "cellar" })).json();
  change(json.progress.save.run);
  await page.route("**/api/crawler/floors", (route) => route.abort());
  await page.route("**/api/crawler/progress", (route) => route.fulfill({ json }));
  await page.reload();
  await page.getByRole("button", { name: /^Continue/ }).click();
  await expect(page.locator(".depth")).toBeVisible();
}
