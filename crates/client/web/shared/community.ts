// What the host has set, for a page that has no other use for the API's answers.

import { ask } from "./ask.ts";
import type { CommunityInfo } from "./wire.ts";

/** Null if the server does not say. The page then stays as it is. */
export async function loadCommunity() {
  return (await ask<{ community?: CommunityInfo }>("community"))?.community ?? null;
}

/** Hides the links to games that are off, also those that are drawn later. See `theme.css`. */
export function hideClosedGames(community: CommunityInfo | null) {
  if (community) document.documentElement.dataset.games = community.games.join(" ");
}
