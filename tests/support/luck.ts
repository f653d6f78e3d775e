// Seeds for the servers that tests start, so that a test meets the same spins and dungeons each time.
// Set LUCK to any text to try other ones.

import { createHash } from "node:crypto";
import { test, type TestInfo } from "@playwright/test";

const draws = new WeakMap<TestInfo, number>();

/** Bytes that depend only on the running test, and on how often it has asked. */
export function seededBytes(size: number) {
  const info = test.info();
  const draw = draws.get(info) ?? 0;
  draws.set(info, draw + 1);
  const source = JSON.stringify([info.title, draw, process.env.LUCK]);
  return createHash("shake256", { outputLength: size }).update(source).digest();
}
