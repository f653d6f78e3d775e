// What the feed cards share.

import { getWebViewMode, requestExpandedMode } from "@devvit/web/client";

/** Past this, a card shows what it can sooner than nothing. */
export const TIMEOUT_MS = 8_000;

/** Reddit expands a card only from inside the click, so nothing here may wait. */
export function open(event: MouseEvent, entry: string) {
  if (getWebViewMode() === "inline") requestExpandedMode(event, entry);
  else location.assign(`${entry}.html${location.hash}`);
}
