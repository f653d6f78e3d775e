// What an upload would check, and what it would miss.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ESBuildPack } from "@devvit/build-pack/esbuild/ESBuildPack.js";
import { CLIENT_DIR, ROOT, SERVER_FILE } from "./host/app.ts";
import { CONFIG, expect, required, test } from "./host/index.ts";

test("Devvit's packer takes the app, which asks for no outside HTTP", async () => {
  const info = { name: "main", owner: "owner", version: "0.0.1" };
  const packer = new ESBuildPack({ hostname: "local" });
  const { bundles, errors, warnings } = await packer.compile({ config: CONFIG, info, minify: "None", root: ROOT });
  expect([...errors, ...warnings]).toEqual([]);
  expect(bundles.map((bundle) => bundle.server?.code === readFileSync(SERVER_FILE, "utf8"))).toEqual([true]);
  expect(CONFIG.permissions.http).toEqual({ enable: false, domains: [] });
});

test("the pages are the entrypoints, and have no inline script", () => {
  const entries = Object.values(required(CONFIG.post).entrypoints).map(({ entry }) => entry);
  expect(readdirSync(CLIENT_DIR).filter((file) => file.endsWith(".html")).sort()).toEqual(entries.sort());
  for (const entry of entries) expect(readFileSync(join(CLIENT_DIR, entry), "utf8")).not.toMatch(/<script(?![^>]* src=)/);
});

test("the jobs run at midnight and on the hour", () => {
  const { compile, accrete } = required(CONFIG.scheduler).tasks;
  expect([compile?.cron, accrete?.cron]).toEqual(["0 0 * * *", "0 * * * *"]);
});

test("the server has every endpoint that devvit.json names, and no other internal one", async ({ sub }) => {
  const { paths } = await sub.visitor.call<{ paths: object }>("/api/openapi.json");
  const named = new Set(JSON.stringify(CONFIG.json).match(/\/internal\/[^"]+/g));
  expect(new Set(Object.keys(paths).filter((path) => path.startsWith("/internal/")))).toEqual(named);
});
