// Thread Crawler as a player meets it, self-hosted or in Reddit's frame.
//
// The test holds the page's clock and lets it run a frame at a time, so a busy machine changes
// nothing. It steers by what the canvas tells a screen reader, through real keys and touches.

import { type CDPSession, expect, type FrameLocator, type Locator, type Page } from "@playwright/test";

const STEP_MS = 80;
/** The longest frame that the game accepts. */
const IDLE_MS = 100;
/** A first floor has fallen in by then. */
const MAX_STEPS = 2_500;

interface Clocked {
  runFrames(count: number, frameMs: number): Promise<void>;
}

/** Runs in each frame of the page, before its own scripts. */
export function holdTheClock() {
  let nowMs = 0;
  let waiting: FrameRequestCallback[] = [];
  Object.defineProperty(document.timeline, "currentTime", { get: () => nowMs });
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  const runFrames: Clocked["runFrames"] = async (count, frameMs) => {
    for (let frame = 0; frame < count; frame++) {
      const due = waiting;
      waiting = [];
      nowMs += frameMs;
      for (const callback of due) callback(nowMs);
    }
    // The HUD follows in a task of its own.
    await new Promise((resolve) => setTimeout(resolve));
  };
  Object.assign(window, { runFrames });
}

export interface Hands {
  /** Holds the attack, and a way to walk. */
  fight(right: number, down: number): Promise<void>;
  letGo(): Promise<void>;
  /** Presses a button of the fight, by its key or by its name. */
  move(key: string, name: string | Locator): Promise<void>;
  /** Presses a button of a menu. */
  choose(name: string | RegExp): Promise<void>;
}

export class Crawler {
  /** `app` is the page, or the frame that holds the game. */
  constructor(
    readonly page: Page,
    readonly app: Page | FrameLocator = page,
  ) {}

  get health() {
    return this.app.locator(".health");
  }

  get depth() {
    return this.app.locator(".depth");
  }

  get sheet() {
    return this.app.getByRole("dialog");
  }

  button(name: string | RegExp) {
    return this.app.getByRole("button", { name, exact: true }).last();
  }

  /** Lets frames pass, and tells what the page then shows. */
  run(count = 1, frameMs = IDLE_MS) {
    return this.app.locator("#dungeon").evaluate(
      async (canvas, [count, frameMs]) => {
        await (window as unknown as Clocked).runFrames(count, frameMs);
        const text = (selector: string) => document.querySelector(selector)?.textContent ?? "";
        return {
          caption: canvas.ariaLabel ?? "",
          interactions: text(".interactions"),
          boss: text(".boss"),
          labels: text(".labels"),
          offer: text(".offer h2"),
          ending: text(".over h1"),
        };
      },
      [count, frameMs] as const,
    );
  }

  /** Follows the thread for a step, fighting, and takes the first boon of any offer. */
  async advance(hands: Hands, step: number) {
    const seen = await this.run(1, STEP_MS);
    expect([seen.ending, step < MAX_STEPS], "the hero is alive and on their way").toEqual(["", true]);
    if (seen.offer) await this.takeBoon(hands);
    else if (seen.interactions.includes("Take the exit")) await hands.letGo();
    else {
      const leads = (way: string) => Number(seen.caption.split("The thread leads")[1]?.includes(way) ?? false);
      await hands.fight(leads("east") - leads("west"), leads("south") - leads("north"));
      if (step % 25 === 0) await hands.move("Digit4", "Shield");
      if (step % 25 === 12) await hands.move("Digit2", "Heal");
    }
    return seen;
  }

  /** Goes on until the page shows what is wanted. */
  async advanceUntil(hands: Hands, isThere: (seen: Awaited<ReturnType<Crawler["run"]>>) => boolean) {
    for (let step = 0; !isThere(await this.advance(hands, step)); step++);
  }

  private async takeBoon(hands: Hands) {
    await this.run(6);
    await hands.move("Digit1", this.app.locator(".boon").first());
  }

  /** Follows the thread through the guards, and leaves by the exit. */
  async clearFloor(hands: Hands) {
    await this.advanceUntil(hands, ({ interactions, offer }) => !offer && interactions.includes("Take the exit"));
    await hands.move("KeyE", "Take the exit");
    await this.run(10);
  }

  /** Starts the clock with a dodge, and then stands there. */
  async die(hands: Hands) {
    await hands.move("ShiftLeft", this.app.getByTitle("Dodge"));
    for (let frames = 0; ; frames += 50) {
      const { ending, offer } = await this.run(50);
      if (ending) break;
      if (offer) await this.takeBoon(hands);
      expect(frames).toBeLessThan(MAX_STEPS);
    }
    await expect(this.app.getByRole("heading", { name: "You died" })).toBeVisible();
  }

  /** From the title: clear a floor, die, buy an upgrade, and start stronger. */
  async playTheLoop(hands: Hands) {
    await hands.choose("Enter the dungeon");
    await expect(this.depth).toHaveText(/^Floor 1\//);
    await expect(this.depth).toBeVisible();
    const before = await this.maxHp();
    // A poor floor pays less than the upgrade costs.
    for (;;) {
      await this.clearFloor(hands);
      await expect(this.depth).toHaveText(/^Floor 2\//);
      await this.die(hands);
      await hands.choose("Vault");
      await expect(this.sheet).toContainText("Best run: floor 2");
      if (await this.button(/^Buy Max HP/).isEnabled()) break;
      await hands.choose("Enter the dungeon");
      await expect(this.depth).toHaveText(/^Floor 1\//);
    }
    await hands.choose(/^Buy Max HP/);
    await expect(this.sheet).toContainText("+10 HP · Level 1 of");
    await hands.choose("Enter the dungeon");
    // The floor's modifier may scale health, and does so alike in both runs.
    await expect(this.health).toHaveText(new RegExp(`/ ${Math.floor((before * 110) / 100)}$`));
    await expect(this.depth).toHaveText(/^Floor 1\//);
  }

  private async maxHp() {
    return Number((await this.health.innerText()).split("/")[1]);
  }

  keyboard(): Hands {
    const { keyboard } = this.page;
    let held: string[] = [];
    const hold = async (keys: string[]) => {
      for (const key of held) if (!keys.includes(key)) await keyboard.up(key);
      for (const key of keys) if (!held.includes(key)) await keyboard.down(key);
      held = keys;
    };
    return {
      fight: (right, down) =>
        hold(["Space", ["KeyA", "", "KeyD"][right + 1], ["KeyW", "", "KeyS"][down + 1]].flatMap((key) => key || [])),
      letGo: () => hold([]),
      move: (key) => keyboard.press(key),
      choose: (name) => this.button(name).and(this.app.locator(":enabled")).press("Enter"),
    };
  }

  async thumbs(): Promise<Hands> {
    const chromium: CDPSession = await this.page.context().newCDPSession(this.page);
    const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...touchPoints: { id: number; x: number; y: number }[]) =>
      chromium.send("Input.dispatchTouchEvent", { type, touchPoints });
    const middleOf = async (name: string | Locator, id: number) => {
      const box = await (typeof name === "string" ? this.button(name) : name).boundingBox();
      if (!box) throw new Error(`there is no button "${String(name)}"`);
      return { id, x: box.x + box.width / 2, y: box.y + box.height / 2 };
    };
    const rest = { id: 0, x: 74, y: 550 };
    let thumbs: [typeof rest, typeof rest] | undefined;
    return {
      fight: async (right, down) => {
        if (!thumbs) await touch("touchStart", ...(thumbs = [rest, await middleOf("Attack", 1)]));
        const stick = { id: 0, x: rest.x + 24 * right, y: rest.y + 24 * down };
        if (stick.x !== thumbs[0].x || stick.y !== thumbs[0].y) await touch("touchMove", ...(thumbs = [stick, thumbs[1]]));
      },
      letGo: async () => {
        if (thumbs) await touch("touchEnd");
        thumbs = undefined;
      },
      move: async (_, name) => {
        const finger = await middleOf(name, 2);
        await touch("touchStart", ...(thumbs ?? []), finger);
        await touch("touchEnd", finger);
      },
      choose: (name) => this.button(name).tap(),
    };
  }
}
