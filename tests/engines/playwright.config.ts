import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../../test-results/engines",
  forbidOnly: Boolean(process.env.CI),
  workers: 1,
  timeout: 300_000,
  expect: { timeout: 60_000 },
  reporter: "list",
});
