// The first screen: today's board and one button. It is also a feed card, so it loads no wasm.

import { type Board, type Cell, loadBoard } from "./splash/board.ts";

const LAST_COLUMN = 8;
const FIRST_RETRY_MS = 2_000;
const LAST_RETRY_MS = 60_000;

function element(id: string) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`index.html has no #${id}`);
  return found;
}

function sprite(classes: string, cell?: Cell) {
  const icon = document.createElement("i");
  icon.className = `sprite ${classes}`;
  if (cell) {
    icon.style.setProperty("--c", String(cell.c));
    icon.style.setProperty("--r", String(cell.r));
  }
  return icon;
}

function peg(cell: Cell) {
  if (cell.c === 0) return sprite("peg bump", { ...cell, c: -0.5 });
  if (cell.c === LAST_COLUMN) return sprite("peg bump", { ...cell, c: LAST_COLUMN + 0.5 });
  return sprite("peg", cell);
}

function show(board: Board) {
  element("day").textContent = `Day ${board.dayNumber}`;
  element("demo").hidden = !board.demo;
  element("board").replaceChildren(
    ...board.gates.map((cell) => sprite("gate", cell)),
    ...board.terrain.map(peg),
    ...board.objects.map(({ type, rot, cell }) => sprite(rot ? `${type} flipped` : type, cell)),
    sprite("marble"),
  );

  const [deadliest] = [...board.objects].sort((a, b) => b.kills - a.kills);
  if (deadliest?.kills) {
    const marbles = deadliest.kills === 1 ? "marble" : "marbles";
    element("wanted").hidden = false;
    element("wanted-sprite").className = `sprite ${deadliest.type}`;
    element("wanted-name").textContent = deadliest.name;
    element("wanted-count").textContent = `has claimed ${deadliest.kills} ${marbles} today`;
  }
}

async function load(retryMs: number) {
  const board = await loadBoard();
  element("trouble").hidden = board !== null;
  if (board) show(board);
  else setTimeout(() => void load(Math.min(retryMs * 2, LAST_RETRY_MS)), retryMs);
}

void load(FIRST_RETRY_MS);
