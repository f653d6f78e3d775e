// A friend's run, which comes as the data of a shared link: the query that it would have self-hosted.
// It may reach only the card, so the card leaves it in storage for the game.

import { getShareData } from "@devvit/web/client";

const WAITING = "grudgeball.challenge.1";
const SHOWN = "grudgeball.challenge-shown.1";

/** Returns whether there is one that has yet to be shown. */
export function keepChallenge() {
  const query = getShareData();
  if (!query?.startsWith("?run=")) return false;
  return withStorage(true, () => {
    if (query === localStorage.getItem(SHOWN)) return false;
    localStorage.setItem(WAITING, query);
    return true;
  });
}

/** Gives it once, or else nothing. */
export function takeChallenge() {
  return withStorage(getShareData() ?? "", () => {
    const query = getShareData() ?? localStorage.getItem(WAITING) ?? "";
    localStorage.removeItem(WAITING);
    if (!query || query === localStorage.getItem(SHOWN)) return "";
    localStorage.setItem(SHOWN, query);
    return query;
  });
}

/** A browser may refuse a frame its storage. */
function withStorage<T>(otherwise: T, use: () => T) {
  try {
    return use();
  } catch {
    return otherwise;
  }
}
