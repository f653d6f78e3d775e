// The game as a player meets it, for the specs beside this file.

import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { APIRequestContext, Page } from "@playwright/test";
import { expect, test as base } from "../support/index.ts";
import { required } from "../support/required.ts";
import { skipWarmUp } from "../support/warm-up.ts";

export { expect, MOD_TOKEN } from "../support/index.ts";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const GREGS_REGRET = { c: 4, r: 13 };

/** The board with its walls, in cells, and the room above row 0: see `stage/camera.rs`. */
const BOARD = { columns: 9, height: 25, head: 0.7 };

/** Longer than the server expects of the quickest fall to any depth. */
const FALL_MS = 1_100;

export interface Cell {
  c: number;
  r: number;
}

/** One player's calls to the API, for getting to a state quickly and for checking what it holds. */
export class Api {
  constructor(
    private readonly request: APIRequestContext,
    private readonly url: string,
  ) {}

  async get(path: string) {
    return (await this.request.get(`${this.url}/api/${path}`, { failOnStatusCode: true })).json();
  }

  async post(path: string, data = {}) {
    return (await this.request.post(`${this.url}/api/${path}`, { data })).json();
  }

  async me() {
    return (await this.get("me")).me;
  }

  async spendMarbles(name?: string) {
    await this.post("session", { name });
    for (const runId of ["a", "b", "c"]) {
      await this.post("drop", { runId, aimCol: 4 });
      await this.post("drop-result", { runId, nudges: [] });
    }
  }

  /** Drops a marble that counts, since it takes as long to fall as a real one. Gives its result. */
  async drop(aimCol: number, after?: string) {
    const runId = randomUUID();
    await this.post("drop", { runId, aimCol, after });
    await sleep(FALL_MS);
    return { runId, ...(await this.post("drop-result", { runId, nudges: [] })) };
  }

  /** Plants where most marbles will pass, and gives the object. */
  async plant(type: string, name?: string) {
    return (await this.post("place", { type, cell: await this.busiestSpot(type), name })).object;
  }

  /** The open cell that most marbles will pass. */
  async busiestSpot(type: string): Promise<Cell> {
    const { legal, heat } = await this.get("placement");
    const spots: Cell[] = legal[type];
    const { c, r } = required(spots.sort((a, b) => heat[b.r][b.c] - heat[a.r][a.c])[0]);
    return { c, r };
  }
}

export class Game {
  url = "";

  constructor(readonly page: Page) {}

  get api() {
    return new Api(this.page.request, this.url);
  }

  get dock() {
    return this.page.getByRole("region", { name: "Your move" });
  }

  get sheet() {
    return this.page.getByRole("dialog");
  }

  get card() {
    return this.page.getByRole("complementary", { name: "Object" });
  }

  get dropButton() {
    return this.button(/^Drop/);
  }

  get score() {
    return this.page.locator("#score");
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  at({ url }: { url: string }) {
    this.url = url;
    return this;
  }

  /** As someone who has had their warm-up marble. */
  async open() {
    await skipWarmUp(this.page);
    await this.page.goto(`${this.url}/game.html`);
    await expect(this.page.locator("#day")).toHaveText(/\d/);
  }

  async drop() {
    await this.dropButton.click();
    await expect(this.score).toBeVisible();
  }

  /** Leaves the traps that the house lends to a planter on a thin board. */
  async skipLoan() {
    await this.button("Skip").click();
    await expect(this.page.getByText("Grudge planted", { exact: true })).toBeVisible();
    // A first planter with a generated name is asked for another.
    if (await this.button("Blame me").isVisible()) await this.button("Blame me").click();
    await expect(this.sheet).toBeHidden();
  }

  /** Stops the marble's clock, so that a slow machine cannot miss a flight. Returns how to go on. */
  async holdFrames() {
    const resume = await this.page.evaluateHandle(() => {
      const request = window.requestAnimationFrame;
      const held: FrameRequestCallback[] = [];
      window.requestAnimationFrame = (callback) => held.push(callback);
      return () => {
        window.requestAnimationFrame = request;
        held.forEach((callback) => request(callback));
      };
    });
    return () => resume.evaluate((call) => call());
  }

  async expectMarbles(count: number) {
    await expect(this.dropButton).toHaveAccessibleName(new RegExp(`${count} marbles? left`));
  }

  /** Scrolls to a cell and presses near its corner, where a small error would show. */
  async tap({ c, r }: Cell) {
    const board = this.page.getByRole("application");
    await board.dispatchEvent("wheel");
    const position = await board.evaluate(
      async (scroller, { x, y, BOARD }) => {
        const frame = () => new Promise(requestAnimationFrame);
        await frame();
        const cellPx = (scroller.firstElementChild?.clientHeight ?? 0) / BOARD.height;
        const yPx = (y + BOARD.head) * cellPx;
        scroller.scrollTop = yPx - scroller.clientHeight / 2;
        await frame().then(frame);
        const slackPx = Math.max(0, scroller.clientHeight - BOARD.height * cellPx) / 2;
        return {
          x: scroller.clientWidth / 2 + (x - BOARD.columns / 2) * cellPx,
          y: yPx - scroller.scrollTop + slackPx,
        };
      },
      { x: c + 0.8, y: r + 0.8, BOARD },
    );
    const hasTouch = await this.page.evaluate(() => navigator.maxTouchPoints > 0);
    await (hasTouch ? board.tap({ position }) : board.click({ position }));
  }
}

export const test = base.extend<{ game: Game }>({
  /** Fails a test in which the page throws, panics or breaks its content security policy. */
  game: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    await use(new Game(page));
    expect(faults).toEqual([]);
  },
});
