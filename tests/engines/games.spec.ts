// Each game from its first screen, in the engines that the other tests do not use.

import { expect, MOD_TOKEN, test as base } from "../support/index.ts";
import { openFirefox, openWebKit } from "./engines.ts";
import { Visitor } from "./visitor.ts";

const ENGINES = { Firefox: openFirefox, ...(process.platform === "linux" && { WebKitGTK: openWebKit }) };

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
}
