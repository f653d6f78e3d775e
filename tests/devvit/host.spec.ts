// The host's own promises, on which the other tests lean.

import { setTimeout as sleep } from "node:timers/promises";
import { LinksAndCommentsDefinition } from "@devvit/protos/types/devvit/plugin/redditapi/linksandcomments/linksandcomments_svc.js";
import { expect, required, test } from "./host/index.ts";
import { serve } from "./host/shapes.ts";

test("it cannot send an event with a part missing, added or of another type", ({ sub }) => {
  const event = { comment: { id: "t1_a" }, removedAt: new Date(), reason: "A rule" };
  const send = (fields: object) => () => sub.trigger("onAutomoderatorFilterComment", { ...event, ...fields });
  expect(send({})).toThrow("lacks author");
  expect(send({ author: { name: "ada" } })).toThrow();
  expect(send({ author: "ada", comment: { text: "Hello" } })).toThrow("comment.text cannot be");
});

test("it cannot answer a call in a shape that Reddit would not", async () => {
  const faults: string[] = [];
  const [plugin] = Object.values(serve(LinksAndCommentsDefinition, { Info: () => ({ posts: ["t3_a"] }) }, faults));
  await expect(plugin.Info()).rejects.toThrow("posts cannot be");
  expect(faults).toHaveLength(1);
  expect(() => serve(LinksAndCommentsDefinition, { Upvote: () => ({}) }, faults)).toThrow("has no Upvote");
});

test("a transaction ends by itself after five seconds", async ({ host }) => {
  const metadata = { "devvit-subreddit-name": { values: ["marbles"] }, "devvit-stream-id": { values: ["0"] } };
  const call = (method: string, request: object) => required(host.redis.plugin[method])(request, metadata);
  const transaction = (await call("Watch", { keys: ["a"] })) as object;
  await call("Multi", transaction);
  await sleep(5_100);
  await expect(call("Exec", transaction)).rejects.toThrow("has ended");
});
