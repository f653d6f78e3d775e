// What the Rust server can ask of Devvit, outside a transaction.

import { setTimeout as sleep } from "node:timers/promises";
import { context, realtime, reddit, redis } from "@devvit/web/server";
import type { JsonValue, T1, T3 } from "@devvit/web/shared";

/** The listing covers every subreddit that has the app, and they all post at midnight. */
const OWN_POSTS = 300;
const TOP_COMMENTS = 100;

/** Devvit takes a date, and rounds the time that is left down to seconds. */
export function inSeconds(ttlS: number) {
  return new Date(Date.now() + ttlS * 1_000 + 500);
}

export const CALLS = {
  sleep: (ms: number) => sleep(ms),

  get: (key: string) => redis.get(key),
  hGet: (key: string, field: string) => redis.hGet(key, field),
  hGetAll: (key: string) => redis.hGetAll(key),
  zCard: (key: string) => redis.zCard(key),
  zRank: (key: string, member: string) => redis.zRank(key, member),
  zRange: (key: string, first: number, last: number) => redis.zRange(key, first, last, { by: "rank" }),
  async claim(key: string, ttlS: number) {
    return Boolean(await redis.set(key, "1", { nx: true, expiration: inSeconds(ttlS) }));
  },

  publish: (channel: string, message: JsonValue) => realtime.send(channel, message),

  async moderatorIds(username: string) {
    const found = reddit.getModerators({ subredditName: context.subredditName, username });
    return (await found.all()).map((moderator) => moderator.id);
  },
  async submitPost(post: { title: string; entry: string; textFallback: string; nsfw: boolean; spoiler: boolean }) {
    return (await reddit.submitCustomPost({ ...post, textFallback: { text: post.textFallback } })).id;
  },
  async ownPosts() {
    const posts = await reddit.getPostsByUser({ username: context.appSlug, sort: "new", limit: OWN_POSTS }).all();
    return posts
      .filter((post) => post.subredditId === context.subredditId && !post.removed && !post.spam)
      .map(({ id, title }) => ({ id, title }));
  },
  async discussion(postId: T3) {
    const post = await reddit.getPostById(postId);
    if (post.subredditId !== context.subredditId || post.removed || post.spam || post.removedByCategory) return null;
    const top = await reddit.getComments({ postId, sort: "top", depth: 1, limit: TOP_COMMENTS }).all();
    const comments = top
      .filter((comment) => !comment.removed && !comment.spam && !comment.stickied)
      .map(({ id, authorName: author, body: text, score = 0 }) => ({ id, author, text, score }));
    // Devvit passes on what Reddit left out as `undefined`, whatever its types say.
    const { title, body = "", authorName: author, numberOfComments: commentCount = 0, nsfw = false, spoiler = false } = post;
    return { title, body, author, commentCount, nsfw, spoiler, comments };
  },
  async deletePost(id: T3) {
    await (await reddit.getPostById(id)).delete();
  },
  async comment(id: T1 | T3, text: string, runAs: "APP" | "USER") {
    return (await reddit.submitComment({ id, text, runAs })).id;
  },
  async editComment(id: T1, text: string) {
    await (await reddit.getCommentById(id)).edit({ text });
  },
  async pinComment(id: T1) {
    await (await reddit.getCommentById(id)).distinguish(true);
  },
};
