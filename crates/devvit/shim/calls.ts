// What the Rust server can ask of Devvit, outside a transaction.

import { setTimeout as sleep } from "node:timers/promises";
import { type Comment, context, media, notifications, realtime, reddit, redis } from "@devvit/web/server";
import type { JsonObject, JsonValue, T1, T2, T3 } from "@devvit/web/shared";
import shareImage from "../assets/share.png";

/** The listing covers every subreddit that has the app, and they all post at midnight. */
const OWN_POSTS = 300;
const TOP_COMMENTS = 100;
/** A dungeon has no use for more chains, or for deeper replies. */
const CHAINS = 30;
const REPLY_DEPTH = 3;
/** As many as one notification can have. */
const RECIPIENTS = 1_000;
/** What the feed shows while a card loads: `--night` of `theme.css`. */
const CARD_COLOUR = "#0A090DFF";

interface NewPost {
  title: string;
  entry: string;
  textFallback: string;
  nsfw: boolean;
  spoiler: boolean;
  postData?: JsonObject;
  shareImageUrl?: string;
}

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
  async bannedIds(username: string) {
    const found = reddit.getBannedUsers({ subredditName: context.subredditName, username });
    return (await found.all()).map((user) => user.id);
  },
  subscribe: () => reddit.subscribeToCurrentSubreddit(),
  async flair(username: string) {
    const user = await reddit.getUserByUsername(username);
    return (await user?.getUserFlairBySubreddit(context.subredditName))?.flairText ?? "";
  },
  setFlair(username: string, text: string) {
    const { subredditName } = context;
    return text ? reddit.setUserFlair({ subredditName, username, text }) : reddit.removeUserFlair(subredditName, username);
  },

  isReminded: (id: T2) => notifications.isOptedIn(id),
  async setReminded(isReminded: boolean) {
    const { success, message } = await (isReminded ? notifications.optInCurrentUser() : notifications.optOutCurrentUser());
    if (!success) throw new Error(message);
  },
  audience: (after: string | null) => notifications.listOptedInUsers({ limit: RECIPIENTS, after: after ?? undefined }),
  async remind(userIds: T2[], { title, body, postId: link }: { title: string; body: string; postId: T3 }) {
    await notifications.enqueue({ title, body, recipients: userIds.map((userId) => ({ userId, link, data: {} })) });
  },

  async uploadShareImage() {
    return (await media.upload({ type: "image", url: `data:image/png;base64,${shareImage}` })).mediaUrl;
  },
  async submitPost({ textFallback: text, shareImageUrl, ...post }: NewPost) {
    const styles = { backgroundColor: CARD_COLOUR, backgroundColorDark: CARD_COLOUR, shareImageUrl };
    const made = await reddit.submitCustomPost({ ...post, styles, textFallback: { text } });
    // Reddit has been known to ignore the option.
    if (post.spoiler && !made.spoiler) await made.markAsSpoiler();
    return made.id;
  },
  async pinPost(id: T3, isPinned: boolean) {
    const post = await reddit.getPostById(id);
    await (isPinned ? post.sticky() : post.unsticky());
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
    const chains = await reddit.getComments({ postId, sort: "top", depth: 1 + REPLY_DEPTH, limit: TOP_COMMENTS }).get(CHAINS);
    const comments = chains.flatMap((top, chain) => flatten(top, chain));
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

/** A comment and the replies that came with it. Asking for the rest would cost a call for each. */
function flatten(comment: Comment, chain: number, isReply = false): object[] {
  const { id, authorName: author, body: text, score = 0 } = comment;
  const isShown = !comment.removed && !comment.spam && !comment.stickied;
  const replies = comment.replies.children.flatMap((reply) => flatten(reply, chain, true));
  return isShown ? [{ id, author, text, score, place: { chain, isReply } }, ...replies] : replies;
}
