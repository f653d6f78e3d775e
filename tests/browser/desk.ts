// The moderators' page and the crowd around it, for the specs beside this file.

import { type Page, request } from "@playwright/test";
import type { Server } from "../support/index.ts";
import { Api, expect, MOD_TOKEN } from "./game.ts";

export class Desk {
  constructor(readonly page: Page) {}

  get notice() {
    return this.page.locator(".notices");
  }

  async signIn({ url }: Server, token = MOD_TOKEN) {
    await this.page.goto(`${url}/mod`);
    await this.page.getByLabel("Token").fill(token);
    await this.page.getByLabel("Your name").fill("Zoë");
    await this.page.getByRole("button", { name: "Sign in" }).click();
  }

  async openTab(tab: string) {
    await this.page.getByRole("navigation").getByRole("button", { name: tab }).click();
  }

  card(text: string) {
    return this.page.locator("li.card", { hasText: text });
  }

  button(card: string, name: string) {
    return this.card(card).getByRole("button", { name, exact: true });
  }

  async press(card: string, name: string) {
    await this.button(card, name).click();
  }

  async search(words: string) {
    await this.openTab("Find");
    await this.page.getByLabel("Words, or a player's name").fill(words);
    await this.page.getByRole("button", { name: "Search" }).click();
  }

  async answer(name: string) {
    await this.page.getByRole("alertdialog").getByRole("button", { name, exact: true }).click();
  }

  async expectNoSideScroll() {
    expect(await this.page.evaluate(() => document.body.scrollWidth - innerWidth)).toBe(0);
  }
}

/** Another player, with cookies of their own. */
export async function stranger({ url }: Server, name?: string) {
  const api = new Api(await request.newContext(), url);
  await api.post("session", { name });
  return api;
}

/** Players who have each planted a coin or a magnet. The server must have no rate limit. */
export async function plantCrowd(server: Server, count: number) {
  const players = await Promise.all(Array.from({ length: count }, () => stranger(server)));
  await Promise.all(players.map((player) => player.spendMarbles()));
  for (const [i, player] of players.entries()) await player.plant(i % 2 ? "coin" : "magnet");
}

/** A drop down the centre that takes long enough to count. */
export async function dropHonestly(api: Api, runId: string) {
  await api.post("drop", { runId, aimCol: 4 });
  await new Promise((resolve) => setTimeout(resolve, 45 * 24));
  await api.post("drop-result", { runId, nudges: [] });
}

/** A drop whose claim is false, so that it is shadowed. */
export async function forgeRun(api: Api, runId: string) {
  await api.post("drop", { runId, aimCol: 4 });
  await api.post("drop-result", { runId, nudges: [], claim: { coins: 9 } });
}

export async function objectNamed(api: Api, name: string) {
  const objects: { id: string; name: string; kills: number }[] = (await api.get("board")).board.objects;
  return objects.find((object) => object.name === name);
}
