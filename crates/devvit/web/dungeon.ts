// The feed card of a dungeon post. It takes taps only.

import { element } from "../../client/web/splash/view.ts";
import { open, TIMEOUT_MS } from "./feed.ts";

interface Answer {
  thread: { title: string; comments: number; floors: number; multiplier: number };
}

element("play").addEventListener("click", (event) => open(event, "crawler"));

try {
  const response = await fetch("/api/crawler/thread", { signal: AbortSignal.timeout(TIMEOUT_MS) });
  const { title, comments, floors, multiplier } = ((await response.json()) as Answer).thread;
  element("title").textContent = title;
  element("facts").textContent = `${comments} comment${comments === 1 ? "" : "s"} · ${floors} floors · ${multiplier}× loot`;
} catch {
  element("facts").textContent = "Its top comments are the monsters.";
}
