// Today's board, from the server or else from the demo day.

export interface Cell {
  c: number;
  r: number;
}

export interface BoardObject {
  type: string;
  cell: Cell;
  rot: number;
  name: string;
  author: string;
  kills: number;
}

export interface Board {
  dayNumber: number;
  demo: boolean;
  objects: BoardObject[];
  terrain: Cell[];
  gates: Cell[];
}

const DEMO: Board = { dayNumber: 1, demo: true, objects: [], terrain: [], gates: [] };
/** The game sets this too: see `src/grudgeball/backend/mod.rs`. */
const SERVED_KEY = "grudgeball.served.1";
const TIMEOUT_MS = 12_000;

/** Null means that there is a server and that it failed, which the demo must never hide. */
export async function loadBoard(day?: string): Promise<Board | null> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  let response: Response;
  try {
    response = await fetch(day ? `/api/board?day=${day}` : "/api/board", { signal });
  } catch {
    return signal.aborted || wasServed() ? null : DEMO;
  }
  const answer = (await response.json().catch(() => null)) as { status?: string; board?: Board } | null;
  if (answer?.board) return answer.board;
  const isOurs = answer?.status === "rejected" || response.status === 429 || response.status >= 500;
  return isOurs ? null : DEMO;
}

function wasServed() {
  try {
    return localStorage.getItem(SERVED_KEY) !== null;
  } catch {
    return false;
  }
}
