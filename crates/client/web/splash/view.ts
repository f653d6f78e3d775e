// Draws a board on the first screen.

import { hideClosedGames, loadCommunity } from "../shared/community.ts";
import type { MeAnswer } from "../shared/wire.ts";
import { type Board, type Cell, loadBoard, loadOwnBoard } from "./board.ts";

const LAST_COLUMN = 8;
const FIRST_RETRY_MS = 2_000;
const LAST_RETRY_MS = 60_000;

/** Once it is known, no other board is drawn over it. */
let ownBoard: Board | null = null;

export function element(id: string) {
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

/** Each piece is a sprite's classes and its cell. A peg in an outer column is a bump in the wall. */
export function drawBoard(pieces: [string, Cell][]) {
  const icons = pieces.map(([classes, cell]) => {
    if (classes !== "peg" || (cell.c > 0 && cell.c < LAST_COLUMN)) return sprite(classes, cell);
    return sprite("peg bump", { ...cell, c: cell.c === 0 ? -0.5 : LAST_COLUMN + 0.5 });
  });
  element("board").replaceChildren(...icons, sprite("marble"));
}

function show(board: Board, isPast: boolean) {
  element("day").textContent = isPast ? `Day ${board.dayNumber}, as it ended` : `Day ${board.dayNumber}`;
  element("crowd").hidden = board.boards === 1;
  element("crowd").textContent = `${board.name}, one of ${board.boards} boards`;
  element("demo").hidden = !board.demo;
  if (!board.id) element("play").setAttribute("href", "demo.html");
  const piece = (classes: string, cell: Cell): [string, Cell] => [classes, cell];
  drawBoard([
    ...board.gates.map((cell) => piece("gate", cell)),
    ...board.terrain.map((cell) => piece("peg", cell)),
    ...board.objects.map(({ type, rot, cell }) => piece(rot ? `${type} flipped` : type, cell)),
  ]);

  const [deadliest] = [...board.objects].sort((a, b) => b.kills - a.kills);
  element("wanted").hidden = !deadliest?.kills;
  if (deadliest?.kills) {
    const marbles = deadliest.kills === 1 ? "marble" : "marbles";
    element("wanted-sprite").className = `sprite ${deadliest.type}`;
    element("wanted-name").textContent = deadliest.name;
    const toll = `claimed ${deadliest.kills} ${marbles}`;
    element("wanted-count").textContent = isPast ? toll : `has ${toll} today`;
  }
}

/** Whether Grudgeball is on. */
async function showCommunity() {
  const community = await loadCommunity();
  hideClosedGames(community);
  element("community").hidden = !community?.name;
  element("community-name").textContent = community?.name ?? "";
  return community?.games.includes("grudgeball") ?? true;
}

/** Shows the community, and today's board or a past day's, trying until it loads. */
export async function showBoard(pastDay?: string, retryMs = FIRST_RETRY_MS) {
  const isOn = showCommunity();
  const board = await loadBoard(pastDay);
  if (board) show(ownBoard ?? board, pastDay !== undefined);
  const hasFailed = !board && (await isOn);
  element("trouble").hidden = !hasFailed;
  if (hasFailed) setTimeout(() => void showBoard(pastDay, Math.min(retryMs * 2, LAST_RETRY_MS)), retryMs);
  else if (!board) element("day").textContent = "The host has turned this game off";
}

export async function showOwnBoard(answer: MeAnswer) {
  ownBoard = await loadOwnBoard(answer);
  if (ownBoard) show(ownBoard, false);
}
