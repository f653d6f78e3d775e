import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

const GRAVE = ["serious", "critical"];

/** Fails the test if axe-core finds anything serious on the page as it stands. `state` names it. */
export async function expectAccessible(page: Page, state: string) {
  // Text that is still fading in would be judged by a colour that it has for only a moment.
  const app = page.frames().at(-1) ?? page.mainFrame();
  await app.evaluate(() => {
    for (const animation of document.getAnimations()) {
      if (Number.isFinite(animation.effect?.getComputedTiming().endTime)) animation.finish();
    }
  });
  // The legacy mode saves opening a second tab for each check.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
  // The page around a frame is Reddit's.
  if (app.parentFrame()) axe.include(["iframe", "html"]);
  const faults = (await axe.analyze()).violations
    .filter(({ impact }) => GRAVE.includes(impact ?? ""))
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}: ${node.failureSummary}`));
  expect.soft(faults, `axe on ${state}`).toEqual([]);
}
