import { expect, type Page } from "@playwright/test";
import axe from "axe-core";

const GRAVE = ["serious", "critical"];

/**
 * axe rests on a timer after each rule, and a game that moves on meanwhile is judged by a mix of two
 * moments. Microtasks in the timer's place keep the page still for the whole check.
 */
const UNINTERRUPTED_AXE = `((setTimeout) => { ${axe.source} })((next) => queueMicrotask(next))`;

/** Fails the test if axe-core finds anything serious on the page as it stands. `state` names it. */
export async function expectAccessible(page: Page, state: string) {
  expect.soft(await graveFaults(page), `axe on ${state}`).toEqual([]);
}

export async function graveFaults(page: Page): Promise<string[]> {
  // The page around a frame is Reddit's.
  const app = page.frames().at(-1) ?? page.mainFrame();
  await app.evaluate(UNINTERRUPTED_AXE);
  return (await app.evaluate(violationsAtRest))
    .filter(({ impact }) => GRAVE.includes(impact ?? ""))
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}: ${node.failureSummary}`));
}

async function violationsAtRest() {
  // Text that is still fading in would be judged by a colour that it has for only a moment.
  for (const animation of document.getAnimations()) {
    if (Number.isFinite(animation.effect?.getComputedTiming().endTime)) animation.finish();
  }
  const { axe: checker } = window as unknown as { axe: typeof axe };
  // Preloading waits for the network, and serves only rules that are not grave or are off.
  return (await checker.run({ resultTypes: ["violations"], preload: false })).violations;
}
