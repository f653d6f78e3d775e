import { AsyncLocalStorage } from "node:async_hooks";
import { CALLS } from "./calls.ts";
import { Transactions } from "./transactions.ts";

/** Other requests may be waiting on this one, as when they share a read of the board. */
const TIMEOUT_MS = 8_000;

type Call = (...args: never[]) => Promise<unknown>;

/**
 * One request's calls to Devvit. Devvit keeps the caller in `AsyncLocalStorage`, and the futures of
 * all requests run from one queue, so without the snapshot a call could go out as someone else.
 */
export class Bridge {
  private readonly asCaller = AsyncLocalStorage.snapshot();
  private readonly transactions = new Transactions();
  private readonly calls: Record<string, Call> = { ...CALLS, ...this.transactions.calls };
  private readonly started: Promise<unknown>[] = [];

  readonly call = (name: string, argumentsJson: string) =>
    this.start(async () => {
      const call = this.calls[name];
      if (!call) throw new Error("the shim has no such call");
      return JSON.stringify((await call(...(JSON.parse(argumentsJson) as never[]))) ?? null);
    });

  /** Leaves nothing running and nothing watched: Devvit may freeze an instance that has replied. */
  readonly close = async () => {
    await Promise.allSettled(this.started);
    await Promise.allSettled([this.start(() => this.transactions.close())]);
  };

  private start<T>(work: () => Promise<T>) {
    const settled = new Promise<T>((resolve, reject) => {
      const timer = setTimeout(reject, TIMEOUT_MS, "no answer came in time");
      void this.asCaller(work)
        .then(resolve, (error: unknown) => reject(String(error)))
        .finally(() => clearTimeout(timer));
    });
    this.started.push(settled);
    return settled;
  }
}
