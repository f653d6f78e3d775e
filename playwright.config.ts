import { defineConfig } from "@playwright/test";
import { chromiumLaunchOptions } from "./tests/support/chromium.ts";

export default defineConfig({
  testDir: "tests/browser",
  testMatch: process.env.BENCH ? "*.bench.ts" : "*.spec.ts",
  outputDir: "test-results/browser",
  // The one snapshot is a source file: see api-types.spec.ts.
  snapshotPathTemplate: "crates/client/web/shared/{arg}{ext}",
  forbidOnly: Boolean(process.env.CI),
  // Each test has a server of its own, and spends much of its time watching a marble fall.
  fullyParallel: true,
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    launchOptions: chromiumLaunchOptions(),
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
  },
});
