import type { Page } from "@playwright/test";

/** Makes each page that loads from now on take its player for one who has had their warm-up marble. */
export function skipWarmUp(page: Page) {
  return page.addInitScript(() => {
    try {
      localStorage.setItem("grudgeball.warmed-up.1", "true");
    } catch {
      // Some tests block storage.
    }
  });
}
