// The app in `dist/`, as Devvit's own parser reads it.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseAppConfig } from "@devvit/shared-types/schemas/config-file.v1.js";
import { required } from "../../support/required.ts";

export { required };

export const ROOT = join(import.meta.dirname, "../../..");
export const CONFIG = parseAppConfig(readFileSync(join(ROOT, "devvit.json"), "utf8"), false);
export const CLIENT_DIR = join(ROOT, required(CONFIG.post).dir);
export const SERVER_FILE = join(ROOT, required(CONFIG.server).dir, required(CONFIG.server).entry);

export type Metadata = Record<string, { values: string[] } | undefined>;

/** Whose request a call to Devvit belongs to. */
export function origin(metadata: Metadata) {
  const header = (name: string) => metadata[`devvit-${name}`]?.values[0];
  const [subreddit, request] = [required(header("subreddit-name")), required(header("stream-id"))];
  return { subreddit, request, user: header("user-name") };
}
