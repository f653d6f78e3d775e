// Each game from its first screen, in the engines that the other tests do not use.

import { expect, MOD_TOKEN, test as base } from "../support/index.ts";
import { openFirefox, openWebKit } from "./engines.ts";
import { Visitor } from "./visitor.ts";

const ENGINES = { Firefox: openFirefox, ...(process.platform === "linux" && { WebKitGTK: openWebKit }) };
const WAYS = { north: "w", west: "a", south: "s", east: "d" };
const STRIDE_MS = 200;

for (const [name, open] of Object.entries(ENGINES)) {
  const test = base.extend<{ visitor: Visitor }>({
    visitor: async ({}, use) => {
      const visitor = new Visitor(await open());
      await use(visitor);
      await visitor.look("end").finally(() => visitor.engine.close());
    },
  });

  test(`${name}: a day of Grudgeball, and the next morning`, async ({ visitor, server }) => {
    await visitor.engine.goto(server.url);
    await visitor.sees(/has claimed 312 marbles/);
    await visitor.look("first-screen");
    await visitor.press(/^Drop a marble/);
    for (const next of [/^Next marble/, /^Last marble/, /^Get revenge/]) {
      await visitor.press(/^Drop.*left/);
      await visitor.sees(/^3510$/, "#score");
      await visitor.look("death");
      await visitor.press(next);
    }
    expect(await visitor.colours("canvas")).toBeGreaterThan(100);
    const headers = { Authorization: `Bearer ${MOD_TOKEN}` };
    const shadow = await fetch(`${server.url}/api/mod/shadow`, { headers });
    expect((await shadow.json()).runs).toEqual([]);

    await visitor.press(/^Crusher/);
    await visitor.engine.type("s");
    await visitor.look("palette");
    await visitor.press(/^Plant$/);
    await visitor.press(/^Skip$/);
    await visitor.sees(/Grudge planted/i);
    await visitor.look("planted");

    await server.restart({ clockStart: "2026-12-26T08:00:00Z" });
    await visitor.engine.goto(server.url);
    await visitor.sees(/Welcome back/);
    await visitor.press(/^Drop a marble/);
    await visitor.press(/^Report/);
    await visitor.sees(/Your crusher/, "dialog[open]");
  });

  test(`${name}: a run of Thread Crawler, to its end and the Vault`, async ({ visitor, server }) => {
    await visitor.engine.goto(`${server.url}/crawler`);
    await visitor.sees(/Enter the dungeon/i);
    await visitor.look("title");
    await visitor.press(/^Enter the dungeon/);
    await visitor.sees(/^Floor 1\//i, ".depth");
    // It walks into the guards, and never strikes back.
    const walk = async () => {
      const caption = await visitor.engine.evaluate(() => document.querySelector("#dungeon")?.ariaLabel ?? "", null);
      const ways = Object.entries(WAYS).filter(([way]) => caption.split("The thread leads")[1]?.includes(way));
      for (const [, key] of ways) await visitor.engine.hold(key, STRIDE_MS);
      return visitor.text(".over h1");
    };
    await walk();
    await visitor.look("floor");
    expect(await visitor.colours("#dungeon")).toBeGreaterThan(100);
    await expect.poll(walk, { intervals: [0], timeout: 240_000 }).toMatch(/You died/i);
    await visitor.look("death");
    await visitor.press(/^Vault/);
    await visitor.sees(/Best run: floor 1/i, "dialog[open]");
  });

  test(`${name}: Catacombs with bots, until a fight is won`, async ({ visitor, server }) => {
    const screen = async () => (await visitor.text(".xterm-rows")).replaceAll("\u00a0", " ");
    await visitor.engine.goto(`${server.url}/catacombs`);
    await expect.poll(screen).toContain("What do they call you?");
    await visitor.engine.type("Ada\n");
    await expect.poll(screen).toContain("Dungeon of the day");
    await visitor.look("lobby");
    await visitor.engine.type("b");
    await expect.poll(screen).toContain("Ada (you)");
    await visitor.engine.type("\n");
    await expect.poll(screen).toContain("Floor 1/20");
    await visitor.look("map");
    const play = async () => {
      const seen = await screen();
      // In a narrow window they take two rows.
      const hints = seen.trimEnd().split("\n").slice(-2).join(" ");
      if (hints.includes("A Attack")) await visitor.engine.type("a");
      else if (hints.includes("D Done")) await visitor.engine.type("d");
      else await visitor.engine.type(hints.includes("Pick") ? "j\n" : "\n");
      return seen;
    };
    await expect.poll(play, { intervals: [800] }).toContain("Your move");
    await visitor.look("fight");
    await expect.poll(play, { intervals: [800] }).toContain("The room is yours.");
  });
}
