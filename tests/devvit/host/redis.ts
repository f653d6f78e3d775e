// Devvit's Redis: its own mock on a real `redis-server`, with what that mock lacks. Calls take
// time, writes that travel together arrive out of order, a watch conflicts, an exec is atomic, and
// only 20 transactions can be open, for 5 s each.

import { setImmediate as yieldTurn, setTimeout as sleep } from "node:timers/promises";
import { RedisMock } from "@devvit/redis/test";
import type { Redis } from "ioredis";
import { type Metadata, origin, required } from "./app.ts";
import { waitedMs } from "./patience.ts";

const MAX_OPEN = 20;
const MAX_OPEN_MS = 5_000;
const WRITES = new Set(["Set", "Del", "Expire", "HSet", "HDel", "HIncrBy", "ZAdd", "ZRem"]);

interface Request {
  id?: string;
  transactionId?: { id: string };
  key?: string | { key: string; transactionId?: { id: string } };
  keys?: string[];
}

type Plugin = Record<string, (request: Request, metadata: Metadata) => Promise<unknown>>;

export interface Call extends ReturnType<typeof origin> {
  method: string;
  keys: string[];
  /** The id of the transaction that it is part of. */
  transaction?: string;
  /** On one counter for all calls, so that they show which calls overlapped. */
  began: number;
  ended: number;
}

interface Transaction {
  subreddit: string;
  watched: string[];
  written: string[];
  isDirty: boolean;
  openedMs: number;
}

export class DevvitRedis {
  readonly calls: Call[] = [];
  readonly open = new Map<string, Transaction>();
  readonly seen = { conflicts: 0, refusals: 0 };
  latencyMs = 1;
  /** Reddit is reported to answer a conflict in both ways. */
  conflictShape: "error" | "empty" = "error";
  /** Can make a call fail before it happens, lose its answer, or make an exec conflict. */
  inject: (call: Call) => "fail" | "lose" | "conflict" | undefined = () => undefined;

  private readonly mocks = new Map<string, Plugin>();
  private turn: Promise<unknown> = Promise.resolve();
  private ticks = 0;

  constructor(readonly connection: Redis) {}

  readonly plugin = new Proxy({} as Plugin, {
    get: (_, method: string) => (request: Request, metadata: Metadata) => this.call(method, request, metadata),
  });

  /** Every key of a subreddit, with its content and its time to live. */
  async dump(subreddit: string) {
    const entries = (await this.connection.keys(`${subreddit}:*`)).sort().map(async (key) => {
      const type = await this.connection.type(key);
      const content = await (type === "hash"
        ? this.connection.hgetall(key)
        : type === "zset"
          ? this.connection.zrange(key, 0, -1, "WITHSCORES")
          : this.connection.get(key));
      return { key: key.slice(subreddit.length + 1), content, ttlS: await this.connection.ttl(key) };
    });
    return Promise.all(entries);
  }

  private async call(method: string, request: Request, metadata: Metadata) {
    const keys = request.keys ?? (request.key ? [typeof request.key === "string" ? request.key : request.key.key] : []);
    const nested = typeof request.key === "object" ? request.key.transactionId : undefined;
    const transaction = request.id ?? (request.transactionId ?? nested)?.id;
    const call: Call = { ...origin(metadata), method, keys, transaction, began: this.ticks++, ended: Infinity };
    this.calls.push(call);
    try {
      if (this.latencyMs > 0) await sleep(this.latencyMs);
      if (call.began % 2 === 0 || this.latencyMs === 0) await yieldTurn();
      const fault = this.inject(call);
      if (fault === "fail") throw new Error("14 UNAVAILABLE: injected");
      const result = this.turn.then(() => this.run(call, request, metadata, fault === "conflict"));
      this.turn = result.catch(() => undefined);
      const answer = await result;
      if (fault === "lose") throw new Error("4 DEADLINE_EXCEEDED: injected");
      return answer;
    } finally {
      call.ended = this.ticks++;
    }
  }

  private async run(call: Call, request: Request, metadata: Metadata, mustConflict: boolean) {
    const { method, keys, subreddit, transaction: id } = call;
    this.expire();
    const forward = (name = method) => required(this.mock(subreddit)[name]).call(this.mock(subreddit), request, metadata);
    const rivals = [...this.open.values()].filter((other) => other.subreddit === subreddit);
    const touch = (written: string[]) => {
      for (const rival of rivals) rival.isDirty ||= rival.watched.some((key) => written.includes(key));
    };

    if (method === "Watch") {
      if (rivals.length >= MAX_OPEN) {
        this.seen.refusals++;
        throw new Error("2 UNKNOWN: exceeded max concurrency limit on redis transactions");
      }
      const opened = (await forward()) as { id: string };
      this.open.set(opened.id, { subreddit, watched: keys, written: [], isDirty: false, openedMs: waitedMs() });
      call.transaction = opened.id;
      return opened;
    }
    if (id === undefined) {
      if (WRITES.has(method)) touch(keys);
      return forward();
    }
    const transaction = this.open.get(id);
    if (!transaction) throw new Error("4 DEADLINE_EXCEEDED: the transaction has ended");
    if (WRITES.has(method)) transaction.written.push(...keys);
    if (["Exec", "Discard", "Unwatch"].includes(method)) this.open.delete(id);
    if (method !== "Exec") return forward();
    if (!transaction.isDirty && !mustConflict) {
      touch(transaction.written);
      return forward();
    }
    this.seen.conflicts++;
    await forward("Discard");
    if (this.conflictShape === "error") throw new Error("2 UNKNOWN: redis: transaction failed");
    return { response: [] };
  }

  private expire() {
    for (const [id, { openedMs }] of this.open) {
      if (waitedMs() - openedMs > MAX_OPEN_MS) this.open.delete(id);
    }
  }

  private mock(subreddit: string) {
    const mock = this.mocks.get(subreddit) ?? (new RedisMock(this.connection, subreddit).plugin as unknown as Plugin);
    this.mocks.set(subreddit, mock);
    return mock;
  }
}

/** The longest chain of calls in which each began after the one before had ended. */
export function inSequence(calls: Call[]) {
  let [length, ended] = [0, -1];
  for (const call of [...calls].sort((a, b) => a.ended - b.ended)) {
    if (call.began > ended) [length, ended] = [length + 1, call.ended];
  }
  return length;
}

/** For each transaction, the longest chain of its request's calls from its watch to its end. */
export function inTransactions(calls: Call[]) {
  return calls
    .filter((watch) => watch.method === "Watch" && watch.transaction)
    .map((watch) => {
      const end = Math.max(...calls.filter((call) => call.transaction === watch.transaction).map((call) => call.ended));
      return inSequence(calls.filter((call) => call.request === watch.request && call.began >= watch.began && call.ended <= end));
    });
}
