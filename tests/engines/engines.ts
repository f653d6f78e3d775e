// Firefox and WebKitGTK as the system installs them. Playwright drives only its own patched builds.

import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { expect } from "@playwright/test";
import puppeteer, { type KeyInput } from "puppeteer-core";
import { Builder, Key } from "selenium-webdriver";
import { launch } from "../support/process.ts";

const WINDOW = { width: 480, height: 800 };

/** What the two drivers have in common. Presses and keys are the browser's own, not a script's. */
export interface Engine {
  goto(url: string): Promise<unknown>;
  evaluate<T, A>(script: (argument: A) => T, argument: A): Promise<T>;
  click(x: number, y: number): Promise<void>;
  /** A line break is Enter. */
  type(text: string): Promise<void>;
  hold(key: string, ms: number): Promise<void>;
  screenshot(path: string): Promise<unknown>;
  close(): Promise<void>;
}

/** Over WebDriver BiDi. */
export async function openFirefox(): Promise<Engine> {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX, defaultViewport: WINDOW });
  const page = await browser.newPage();
  return {
    goto: (url) => page.goto(url),
    evaluate: (script, argument) => page.evaluate(script as never, argument) as never,
    click: (x, y) => page.mouse.click(x, y),
    type: (text) => page.keyboard.type(text),
    hold: (key, ms) => page.keyboard.press(key as KeyInput, { delay: ms }),
    screenshot: (path) => page.screenshot({ path: path as `${string}.png` }),
    close: () => browser.close(),
  };
}

/** Over WebDriver, on a display of its own. */
export async function openWebKit(): Promise<Engine> {
  const display = await launch("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x1024x24"], /^(\d+)\n/m);
  const port = await freePort();
  const env = { ...process.env, DISPLAY: `:${display.ready[1]}` };
  // The driver prints nothing when it starts.
  const script = `echo started; exec WebKitWebDriver --port=${port}`;
  const server = await launch("sh", ["-c", script], /started/, env);
  const url = `http://127.0.0.1:${port}`;
  await expect(() => fetch(`${url}/status`)).toPass();
  const driver = await new Builder().usingServer(url).withCapabilities({ browserName: "MiniBrowser" }).build();
  await driver.manage().window().setRect(WINDOW);
  return {
    goto: (url) => driver.get(url),
    evaluate: (script, argument) => driver.executeScript(script, argument),
    click: (x, y) => driver.actions().move({ x: Math.round(x), y: Math.round(y), duration: 0 }).click().perform(),
    type: (text) => driver.actions().sendKeys(text.replaceAll("\n", Key.RETURN)).perform(),
    hold: (key, ms) => driver.actions().keyDown(key).pause(ms).keyUp(key).perform(),
    screenshot: async (path) => writeFile(path, await driver.takeScreenshot(), "base64"),
    close: async () => {
      await driver.quit();
      await server.stop("SIGTERM");
      await display.stop("SIGTERM");
    },
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
