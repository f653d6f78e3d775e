// The feed card: the first screen, showing its post's own day. It takes taps only.

import { context, navigateTo } from "@devvit/web/client";
import type { Cell, PostAnswer } from "../../client/web/shared/wire.ts";
import { greet } from "../../client/web/splash/greeting.ts";
import { drawBoard, element, showBoard } from "../../client/web/splash/view.ts";
import { keepChallenge } from "./challenge.ts";
import { open, TIMEOUT_MS } from "./feed.ts";

const COLUMNS = 9;

type Post = Partial<PostAnswer>;

/** See `card.rs`. Reddit may leave it out. */
interface PostData {
  dayNumber: number;
  sprites: Record<string, number[]>;
}

function showPostData({ dayNumber, sprites }: PostData) {
  element("day").textContent = `Day ${dayNumber}`;
  const pieces = Object.entries(sprites).flatMap(([classes, cells]) =>
    cells.map((cell): [string, Cell] => [classes, { c: cell % COLUMNS, r: Math.floor(cell / COLUMNS) }]),
  );
  drawBoard(pieces);
}

async function loadPost(): Promise<Post> {
  try {
    return (await (await fetch("/api/reddit/post", { signal: AbortSignal.timeout(TIMEOUT_MS) })).json()) as Post;
  } catch {
    return {};
  }
}

function offerModeration() {
  const moderate = Object.assign(document.createElement("button"), { className: "button", textContent: "Moderate" });
  Object.assign(moderate.style, { position: "absolute", top: "12px", right: "12px" });
  moderate.addEventListener("click", (event) => open(event, "mod"));
  document.querySelector("main")?.append(moderate);
}

if (context.postData?.sprites) showPostData(context.postData as unknown as PostData);
const isChallenged = keepChallenge();
if (isChallenged) element("play-words").textContent = "Watch, then beat it";

let post: Post = {};
element("play").addEventListener("click", (event) => {
  event.preventDefault();
  if (post.todayUrl && !isChallenged) navigateTo(post.todayUrl);
  else open(event, "game");
});

post = await loadPost();
if (post.isModerating) offerModeration();
if (!isChallenged) {
  if (post.pastDay || post.todayUrl) element("play-words").textContent = "Play today's board";
  else if (context.userId) void greet();
}
await showBoard(post.pastDay ?? undefined);
