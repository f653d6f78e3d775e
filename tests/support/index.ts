// Playwright's `test`, with real servers as fixtures. Each lasts for one test.

import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base } from "@playwright/test";
import sirv from "sirv";
import { Redis } from "./redis.ts";
import { Server, type ServerOptions } from "./server.ts";

export { expect } from "@playwright/test";
export { MOD_TOKEN, type Server } from "./server.ts";

interface Fixtures {
  /** Starts a server with empty data. */
  serve: (options?: ServerOptions) => Promise<Server>;
  /** A server on its demo day, at noon. */
  server: Server;
  /** A started Redis, for `serve({ flags: ["--redis-url", redis.url] })`. */
  redis: Redis;
  /** The built client on a plain file server, with no API behind it. */
  staticSite: { url: string };
  scratchDir: string;
}

export const test = base.extend<Fixtures>({
  scratchDir: async ({}, use) => {
    const dir = await mkdtemp(join(tmpdir(), "grudgeball-"));
    await use(dir);
    await rm(dir, { recursive: true });
  },

  serve: async ({ scratchDir }, use) => {
    const servers: Server[] = [];
    await use(async (options) => {
      const server = new Server(join(scratchDir, `server-${servers.length}`));
      servers.push(server);
      await server.start(options);
      return server;
    });
    await Promise.all(servers.map((server) => server.kill()));
  },

  server: async ({ serve }, use) => use(await serve()),

  redis: async ({ scratchDir }, use) => {
    const redis = new Redis(scratchDir);
    await redis.start();
    await use(redis);
    await redis.kill();
  },

  staticSite: async ({}, use) => {
    const files = sirv(process.env.GRUDGEBALL_SITE ?? "target/site", { extensions: ["html"] });
    const server = createServer(files).listen(0, "127.0.0.1");
    await once(server, "listening");
    await use({ url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` });
    server.close().closeAllConnections();
  },
});
