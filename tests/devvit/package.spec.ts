// What an upload would check, and what it would miss.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ESBuildPack } from "@devvit/build-pack/esbuild/ESBuildPack.js";
import { parseAppConfig } from "@devvit/shared-types/schemas/config-file.v1.js";
import { CLIENT_DIR, ROOT, SERVER_FILE } from "./host/app.ts";
import { CONFIG, expect, required, test } from "./host/index.ts";

const STAGED = join(ROOT, "dist");
const read = (name: string) => readFileSync(join(STAGED, name));

test("Devvit's packer takes the staged app, which asks for no outside HTTP", async () => {
  const config = parseAppConfig(read("devvit.json").toString(), false);
  expect(join(STAGED, required(config.post).dir)).toBe(CLIENT_DIR);
  const info = { name: "main", owner: "owner", version: "0.0.1" };
  const packer = new ESBuildPack({ hostname: "local" });
  const { bundles, errors, warnings } = await packer.compile({ config, info, minify: "None", root: STAGED });
  expect([...errors, ...warnings]).toEqual([]);
  expect(bundles.map((bundle) => bundle.server?.code === readFileSync(SERVER_FILE, "utf8"))).toEqual([true]);
  expect(config.permissions.http).toEqual({ enable: false, domains: [] });
});

test("the pages are the entrypoints, and have no inline script", () => {
  const entries = Object.values(required(CONFIG.post).entrypoints).map(({ entry }) => entry);
  expect(readdirSync(CLIENT_DIR).filter((file) => file.endsWith(".html")).sort()).toEqual([...new Set(entries)].sort());
  for (const entry of entries) expect(readFileSync(join(CLIENT_DIR, entry), "utf8")).not.toMatch(/<script(?![^>]* src=)/);
});

test("the listing has what review asks for, leads nowhere else, and names only menu items that exist", () => {
  const listing = read("README.md").toString();
  for (const heading of ["Setting it up", "Data", "Support", "Changelog"]) expect(listing).toContain(`\n## ${heading}\n`);
  expect(required(listing.split("\n## ")[0]).split(/\s+/).length).toBeLessThan(1_000);
  expect(listing).not.toMatch(/cargo|ssh|self-host|catacombs|https?:/i);
  const labels = required(CONFIG.menu).items.map(({ label }) => label);
  for (const [, label] of listing.matchAll(/\*\*(Grudgeball: [^*]+)\*\*/g)) expect(labels).toContain(label);
});

test("the icon is a PNG of 1024 by 1024, within 500 KB", () => {
  const icon = read(JSON.parse(read("devvit.json").toString()).marketingAssets.icon);
  expect([icon.toString("latin1", 1, 4), icon.readUInt32BE(16), icon.readUInt32BE(20)]).toEqual(["PNG", 1_024, 1_024]);
  expect(icon.length).toBeLessThan(500_000);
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
