// Today's board, from the server or else from the demo day.

import type * as Api from "../shared/wire.ts";

export type Cell = Api.Cell;
/** As much of one as the first screen shows. */
export type Board = Pick<Api.Board, "id" | "name" | "boards" | "dayNumber" | "demo" | "objects" | "terrain" | "gates">;

const DEMO: Board = { id: "", name: "", boards: 1, dayNumber: 1, demo: true, objects: [], terrain: [], gates: [] };
const TIMEOUT_MS = 12_000;

/** The board that a friend's link names, if this page was opened by one. */
export const friendsBoard = new URLSearchParams(location.search).get("board");
/** The run that such a link names. */
export const sharedRun = new URLSearchParams(location.search).get("run");

/** A day's first board, or the friend's if that is of the same day. Null means that the server failed. */
export async function loadBoard(day?: string): Promise<Board | null> {
  const first = await fetchBoard(day ? `?day=${day}` : "");
  if (!first || first.boards === 1 || !friendsBoard?.startsWith(`${first.id}-b`)) return first;
  return (await fetchBoard(`?id=${encodeURIComponent(friendsBoard)}`)) ?? first;
}

/** The board of a player who is not on the day's first. */
export async function loadOwnBoard({ board, boardIsFixed }: Api.MeAnswer): Promise<Board | null> {
  const isElsewhere = board.includes("-b") || friendsBoard !== null;
  return isElsewhere && (boardIsFixed || !friendsBoard) ? fetchBoard(`?id=${encodeURIComponent(board)}`) : null;
}

/** Only a host that answers without the API gets the demo. */
async function fetchBoard(query: string): Promise<Board | null> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  let response: Response;
  try {
    response = await fetch(`/api/board${query}`, { signal });
  } catch {
    return null;
  }
  const answer = (await response.json().catch(() => null)) as { status?: string; board?: Board } | null;
  if (answer?.board) return answer.board;
  const isOurs = answer?.status === "rejected" || response.status === 429 || response.status >= 500;
  return isOurs ? null : DEMO;
}
