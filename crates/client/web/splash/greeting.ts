// What the first screen says to someone who has played before.

import { ask } from "../shared/ask.ts";
import type { Feuds, Me, MeAnswer, Reports } from "../shared/wire.ts";
import { element, showOwnBoard } from "./view.ts";

export async function greet() {
  const answer = await ask<MeAnswer>("me");
  const me = answer?.me;
  if (!me) return;
  void showOwnBoard(answer);
  if (!me.returning && me.runs.length === 0) return;
  // The marks keep a name that is written from right to left from turning the sentence.
  const streak = me.streak > 1 ? ` ${me.streak} days in a row.` : "";
  element("hook").textContent = `Welcome back, \u2068${me.name}\u2069.${streak}`;
  element("play-words").textContent = nextStep(me);
  const news = reported(await ask<Reports>("report")) ?? standing(await ask<Feuds>("feuds"));
  element("news").hidden = !news;
  element("news-words").textContent = news ?? "";
}

function nextStep({ marblesLeft, canStake, descents }: Me) {
  if (marblesLeft > 0) return "Drop a marble";
  if (canStake) return "Get revenge";
  return descents.length > 0 ? "Fall on" : "See the board";
}

function reported(answer: Reports | null) {
  const [notice] = answer?.notices ?? [];
  if (notice) return notice.taken ? `Revenge! You got ${notice.name}.` : `${notice.name} took revenge on you.`;
  return answer?.reports.find(({ seen, object }) => !seen && object.kills + object.saves > 0)?.headline;
}

function standing(answer: Feuds | null) {
  const nemesis = answer?.feuds.find((feud) => feud.nemesis);
  return nemesis && `${nemesis.name} ${nemesis.killedBy}, you ${nemesis.killed}. Settle it.`;
}
