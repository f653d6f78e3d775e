// A first visit on a slow phone: `BENCH=1 cargo xtask test browser`.

import type { Browser } from "@playwright/test";
import { required } from "../support/required.ts";
import { SCREENS } from "./frames.ts";
import { test } from "./game.ts";

/** Lighthouse's mobile profile: slow 4G, and a processor a quarter as fast. */
const NETWORK = { offline: false, latency: 150, downloadThroughput: 1_600_000 / 8, uploadThroughput: 750_000 / 8 };
const CPU_SLOWDOWN = 4;
const VISITS = 5;

/** Each page is ready once it has this element and its sprites, and has painted them. */
const PAGES = {
  "first screen": { path: "/", ready: "#board .spike" },
  game: { path: "/game.html", ready: ".controls .primary:enabled" },
};

/** Runs in the page, before its own scripts. */
function watchFor(selector: string) {
  const hasSprites = () => performance.getEntriesByType("resource").some(({ name }) => name.endsWith("sprites.svg"));
  const readyMs = (async () => {
    while (!document.querySelector(selector) || !hasSprites()) await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now();
  })();
  Object.assign(window, { readyMs });
}

async function visit(browser: Browser, url: string, ready: string, codings: string) {
  const page = await browser.newPage({ ...SCREENS.phone, extraHTTPHeaders: { "accept-encoding": codings } });
  const chromium = await page.context().newCDPSession(page);
  await chromium.send("Network.enable");
  await chromium.send("Network.emulateNetworkConditions", NETWORK);
  await chromium.send("Emulation.setCPUThrottlingRate", { rate: CPU_SLOWDOWN });
  let bytes = 0;
  chromium.on("Network.loadingFinished", ({ encodedDataLength }) => (bytes += encodedDataLength));
  await page.addInitScript(watchFor, ready);
  await page.goto(url);
  const readyMs = await page.evaluate<number>("readyMs");
  await page.close();
  return { readyMs, bytes };
}

for (const [page, { path, ready }] of Object.entries(PAGES)) {
  // Browsers take Brotli only over HTTPS and from localhost.
  for (const codings of ["gzip, br", "gzip"]) {
    const name = `${page}, for "${codings}"`;
    test(`loading the ${name}, with an empty cache`, async ({ browser, server }) => {
      const visits = [];
      for (let i = 0; i < VISITS; i++) visits.push(await visit(browser, server.url + path, ready, codings));
      const timesMs = visits.map(({ readyMs }) => Math.round(readyMs)).sort((a, b) => a - b);
      console.log(`${name}: ready, ms: median ${timesMs[VISITS >> 1]} of ${timesMs.join(", ")}`);
      console.log(`${name}: transferred, KB: ${(required(visits[0]).bytes / 1000).toFixed(1)}`);
    });
  }
}
