// Playwright's `test`, with the built app running on a stand-in for Reddit. It knows no game.

import { Redis } from "ioredis";
import { expect, test as base } from "../../support/index.ts";
import { Host } from "./host.ts";
import type { Thing } from "./reddit.ts";
import type { Subreddit, User } from "./subreddit.ts";
import { startSite, Tab } from "./web.ts";

export { expect };
export { CONFIG, required } from "./app.ts";
export type { Host, Subreddit, Tab, Thing, User };

interface Fixtures {
  /** One instance of the app, on 2026-12-25 at noon. */
  host: Host;
  /** A subreddit that has just installed it. */
  sub: Subreddit;
  /** By default of the app's own site, since a private window gives a frame of another no storage. */
  feedHost: string;
  /** Opens a post in a phone's browser, as a user. */
  browse: (user: User, post: Thing, shareData?: string) => Promise<Tab>;
}

export const test = base.extend<Fixtures>({
  host: async ({ redis }, use, testInfo) => {
    const connection = new Redis(redis.url);
    await connection.config("SET", "appendonly", "no");
    const host = new Host(connection);
    await host.restart();
    await use(host);
    await testInfo.attach("the app's log", { body: host.log.join("\n") });
    await expect.poll(() => host.redis.open.size, "transactions left open").toBe(0);
    host.stop();
    connection.disconnect();
    expect(host.faults).toEqual([]);
  },

  sub: async ({ host }, use) => use(host.subreddit("marbles")),

  feedHost: ["www.reddit.localhost", { option: true }],

  browse: async ({ host, browser, feedHost }, use) => {
    const site = await startSite(host, feedHost);
    const tabs: Tab[] = [];
    await use(async (user, post, shareData) => {
      const tab = new Tab(await browser.newPage({ viewport: { width: 360, height: 640 }, hasTouch: true }), site, user);
      tabs.push(tab);
      await tab.start();
      await tab.show(post, shareData);
      return tab;
    });
    await Promise.all(tabs.map((tab) => tab.page.close()));
    site.stop();
    expect(tabs.flatMap((tab) => tab.faults)).toEqual([]);
  },
});
