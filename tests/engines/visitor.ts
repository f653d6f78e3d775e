// Someone who reads the page and presses what they see, in any engine.

import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "@playwright/test";
import type { Engine } from "./engines.ts";

/** A control that has just appeared takes no press: see `web/shared/presses.ts`. */
const GLANCE_MS = 700;

export class Visitor {
  constructor(readonly engine: Engine) {}

  text(selector = "body") {
    return this.engine.evaluate((selector) => document.querySelector<HTMLElement>(selector)?.innerText ?? "", selector);
  }

  async sees(words: RegExp, selector?: string) {
    await expect.poll(() => this.text(selector)).toMatch(words);
  }

  /** Waits for a button or link with such a name, and presses its middle. */
  async press(name: RegExp) {
    await expect.poll(() => this.find(name), `a control named ${name}`).not.toBeNull();
    await sleep(GLANCE_MS);
    const middle = await this.find(name);
    if (!middle) throw new Error(`${name} went away`);
    await this.engine.click(middle.x, middle.y);
  }

  /** Keeps a picture among the test's results. */
  async look(name: string) {
    await sleep(GLANCE_MS);
    await this.engine.screenshot(test.info().outputPath(`${name}.png`));
  }

  /** How many colours a canvas shows. One that failed to draw has one. */
  colours(selector: string) {
    return this.engine.evaluate((selector) => {
      const canvas = document.querySelector<HTMLCanvasElement>(selector);
      const pixels = canvas?.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
      return new Set(new Uint32Array(pixels?.data.buffer ?? new ArrayBuffer(0))).size;
    }, selector);
  }

  find(name: RegExp) {
    return this.engine.evaluate((source) => {
      for (const control of document.querySelectorAll<HTMLElement>("a, button:enabled")) {
        if (!new RegExp(source, "s").test((control.ariaLabel ?? control.textContent ?? "").trim())) continue;
        control.scrollIntoView({ block: "nearest", inline: "nearest" });
        const { x, y, width, height } = control.getBoundingClientRect();
        const middle = { x: x + width / 2, y: y + height / 2 };
        if (control.contains(document.elementFromPoint(middle.x, middle.y))) return middle;
      }
      return null;
    }, name.source);
  }
}
