import { defineConfig } from "@playwright/test";
import { chromiumLaunchOptions } from "./tests/support/chromium.ts";

export default defineConfig({
  testDir: "tests/browser",
  testMatch: process.env.BENCH ? "*.bench.ts" : "*.spec.ts",
  forbidOnly: Boolean(process.env.CI),
  // Each test has a server of its own, but a drop is drawn in real time and needs a core.
  fullyParallel: true,
  workers: "50%",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    launchOptions: chromiumLaunchOptions(),
    screenshot: "only-on-failure",
  },
});
