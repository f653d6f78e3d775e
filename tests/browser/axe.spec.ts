// The accessibility check itself.

import { expect, test } from "@playwright/test";
import { graveFaults } from "../support/axe.ts";

const pageWith = (body: string) => `<html lang="en"><title>Page</title><main>${body}</main></html>`;

test("a button that fades in and out is judged at rest", async ({ page }) => {
  await page.setContent(
    pageWith(`
      <style>button { transition: opacity 1s } :disabled { opacity: 0.1 }</style>
      <button>Drop</button>
      <script>setInterval(() => document.querySelector("button").toggleAttribute("disabled"))</script>`),
  );
  for (let check = 0; check < 10; check++) expect(await graveFaults(page)).toEqual([]);
});

test("faint text is a fault, and in a frame the page around it is not judged", async ({ page }) => {
  const faint = pageWith("<p style='color: silver'>Faint</p>");
  await page.setContent(faint);
  expect(await graveFaults(page)).toEqual([expect.stringContaining("color-contrast")]);

  await page.setContent(`<img><iframe srcdoc="${faint.replaceAll('"', "'")}"></iframe>`);
  expect(await graveFaults(page)).toEqual([expect.stringContaining("color-contrast")]);
});
