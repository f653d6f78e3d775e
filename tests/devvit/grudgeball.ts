// Grudgeball's moves, made through the API.

import { required, type Subreddit, type User } from "./host/index.ts";

export interface BoardObject {
  id: string;
  name: string;
  author: string;
  kills: number;
}

export interface Board {
  day: string;
  demo: boolean;
  revision: unknown;
  drops: number;
  activeTrapCount: number;
  objects: BoardObject[];
}

export interface Me {
  playerId: string;
  name: string;
  marblesLeft: number;
}

export const FALL_MS = 10_000;
let runs = 0;

export async function me(user: User) {
  return (await user.call<{ me: Me }>("/api/me")).me;
}

/** A board, once the caches have caught up. */
export async function board(sub: Subreddit, day = "") {
  sub.host.clock.advance(1_000);
  return (await sub.visitor.call<{ board: Board }>(`/api/board?day=${day}`)).board;
}

export async function gregsKills(sub: Subreddit) {
  return required((await board(sub)).objects.find((object) => object.name === "Greg's Regret")).kills;
}

export async function release(user: User, aimCol = 4) {
  const runId = `run-${runs++}`;
  await user.call("/api/drop", { runId, aimCol });
  return { runId, nudges: [] };
}

export async function drop(user: User, aimCol = 4) {
  const run = await release(user, aimCol);
  user.host.clock.advance(FALL_MS);
  return user.call<{ score: number; killer: BoardObject | null }>("/api/drop-result", run);
}

/** Spends the day's marbles, and gives a request to plant where the most marbles pass. */
export async function earnStake(user: User, type = "spike") {
  while ((await me(user)).marblesLeft > 0) await drop(user);
  type Spot = { c: number; r: number };
  const { legal, heat } = await user.call<{ legal: Record<string, Spot[]>; heat: number[][] }>("/api/placement");
  const traffic = ({ c, r }: Spot) => required(heat[r]?.[c]);
  const [cell] = required(legal[type]).sort((a, b) => traffic(b) - traffic(a));
  return { type, cell };
}

export async function plant(user: User, type = "spike") {
  return (await user.call<{ object: BoardObject }>("/api/place", await earnStake(user, type))).object;
}

/** An object of tomorrow's board, as players see it. */
export async function queued(sub: Subreddit, id: string) {
  const { objects } = await sub.visitor.call<{ objects: BoardObject[] }>("/api/placement");
  return required(objects.find((object) => object.id === id));
}
