// Frame rates, densities, keyboards and windows.

import type { Page } from "@playwright/test";
import { required } from "../support/required.ts";
import { expect, type Game, GREGS_REGRET, PHONE, test } from "./game.ts";

declare global {
  interface Window {
    /** Shows one frame, so long after the last. */
    showFrame(elapsedMs: number): Promise<void>;
  }
}

/** Frames come only when the test shows them, and the offline demo deals one spin. */
async function takeOverFrames(page: Page) {
  await page.addInitScript(() => {
    let waiting: FrameRequestCallback[] = [];
    let nowMs = 0;
    Math.random = () => 0.3;
    Object.defineProperty(document.timeline, "currentTime", { get: () => nowMs });
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.showFrame = async (elapsedMs) => {
      const due = waiting;
      waiting = [];
      nowMs += elapsedMs;
      due.forEach((callback) => callback(nowMs));
      await new Promise((resolve) => setTimeout(resolve));
    };
  });
}

async function release(game: Game) {
  await game.open();
  await game.page.evaluate(() => window.showFrame(0));
  await expect(game.dropButton).toBeEnabled();
  await game.page.keyboard.press("Space");
  await expect(game.button("Nudge left")).toBeVisible();
}

/** Shows frames until the marble reaches a row, and returns their total time. */
function fallTo(page: Page, row: number, hz: number) {
  return page.evaluate(
    async ({ row, hz }) => {
      let frames = 0;
      const depth = () => Number(document.getElementById("depth")?.textContent);
      for (; depth() < row && frames < 15 * hz; frames++) await window.showFrame(1000 / hz);
      return (frames * 1000) / hz;
    },
    { row, hz },
  );
}

async function showFrames(page: Page, count: number, elapsedMs: number) {
  for (let i = 0; i < count; i++) await page.evaluate((ms) => window.showFrame(ms), elapsedMs);
}

/** Runs in the page: for three seconds of frames, their mean red and where the right wall ends. */
async function sampleFrames(canvas: HTMLCanvasElement) {
  const frames = [];
  for (let i = 0; i < 30; i++) {
    await window.showFrame(100);
    const pixels = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, 400).data ?? [];
    let red = 0;
    for (let at = 0; at < pixels.length; at += 4) red += (4 * (pixels[at] ?? 0)) / pixels.length;
    let wallPx = canvas.width - 1;
    while (wallPx > 0 && pixels[4 * (200 * canvas.width + wallPx) + 3] !== 255) wallPx--;
    frames.push({ red, wallPx });
  }
  return frames;
}

test.describe("frame by frame", () => {
  test.use({ viewport: PHONE.viewport });
  test.beforeEach(({ page }) => takeOverFrames(page));

  test("30 Hz and 144 Hz give the same pace and result", async ({ game, page, staticSite }) => {
    const gameTimesMs = [];
    for (const hz of [30, 144]) {
      await release(game.at(staticSite));
      gameTimesMs.push(await fallTo(page, GREGS_REGRET.r, hz));
      await showFrames(page, 20, 100);
      await expect(game.score).toHaveText("3510");
    }
    expect(gameTimesMs[0]).toBeGreaterThan(1000);
    expect(Math.max(...gameTimesMs) - Math.min(...gameTimesMs)).toBeLessThanOrEqual(1000 / 30);
  });

  test("a hidden tab or a lost focus holds the marble", async ({ game, page, staticSite }) => {
    await release(game.at(staticSite));
    await showFrames(page, 1, 60_000);
    await expect(page.locator("#depth")).toHaveText("0");

    await page.evaluate(() => window.dispatchEvent(new Event("blur")));
    await showFrames(page, 20, 100);
    await expect(page.getByText("Paused")).toBeVisible();
    await expect(page.locator("#depth")).toHaveText("0");

    await page.keyboard.press("ArrowLeft");
    await fallTo(page, GREGS_REGRET.r, 10);
    await showFrames(page, 20, 100);
    await expect(game.score).toHaveText("3510");
  });

  test("a death shakes and flashes, but not with reduced motion", async ({ game, page, staticSite }) => {
    const watchDeath = async (reducedMotion: "reduce" | "no-preference") => {
      await page.emulateMedia({ reducedMotion });
      await release(game.at(staticSite));
      await fallTo(page, GREGS_REGRET.r - 1, 10);
      const frames = await page.locator("canvas").evaluate(sampleFrames);
      await expect(game.score).toHaveText("3510");
      const jumps = frames.slice(1).map(({ red }, i) => red - required(frames[i]).red);
      return { shakes: new Set(frames.map(({ wallPx }) => wallPx)).size > 1, flashes: Math.max(...jumps) > 4 };
    };
    expect(await watchDeath("no-preference")).toEqual({ shakes: true, flashes: true });
    expect(await watchDeath("reduce")).toEqual({ shakes: false, flashes: false });
  });

  test("a held key spends one nudge", async ({ game, page, staticSite }) => {
    await release(game.at(staticSite));
    for (let i = 0; i < 3; i++) await page.keyboard.down("ArrowLeft");
    await showFrames(page, 1, 50);
    await expect(page.locator(".charge.spent")).toHaveCount(1);
  });
});

for (const deviceScaleFactor of [1.25, 2, 3]) {
  test.describe(`at ${deviceScaleFactor} device pixels a point`, () => {
    test.use({ ...PHONE, deviceScaleFactor });

    test("the canvas is sharp, and a tap finds its object", async ({ game, page, staticSite }) => {
      await game.at(staticSite).open();
      await game.tap(GREGS_REGRET);
      await expect(game.card).toContainText(/Greg's Regretby gb_founder_greg.*312 kills/);
      await expect(page.locator("canvas")).toHaveJSProperty("width", 360 * deviceScaleFactor);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    });
  });
}

test("on AZERTY, keys go by position", async ({ game, page, staticSite }) => {
  await game.at(staticSite).open();
  const press = (key: string, code: string) => page.dispatchEvent("body", "keydown", { key, code });
  await press("q", "KeyA");
  await expect(page.locator("#announcer")).toContainText("Lane 4 of 9.");
  await press("è", "Digit7");
  await press("a", "KeyQ");
  await expect(page.locator("#announcer")).toContainText("Lane 7 of 9.");
});

test("with reduced motion the board holds still", async ({ game, page, staticSite }) => {
  const isStill = () =>
    page.locator("canvas").evaluate(async (canvas: HTMLCanvasElement) => {
      const before = canvas.toDataURL();
      for (let i = 0; i < 5; i++) await new Promise(requestAnimationFrame);
      return before === canvas.toDataURL();
    });
  await game.at(staticSite).open();
  await expect.poll(isStill).toBe(false);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect.poll(isStill).toBe(true);
});
