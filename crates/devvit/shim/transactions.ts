import { redis, type TxClientLike as Client } from "@devvit/web/server";
import { inSeconds } from "./calls.ts";

const WRITES = {
  set: (client: Client, key: string, value: string, ttlS: number | null) =>
    client.set(key, value, ttlS === null ? {} : { expiration: inSeconds(ttlS) }),
  del: (client: Client, key: string) => client.del(key),
  expire: (client: Client, key: string, ttlS: number) => client.expire(key, ttlS),
  hSet: (client: Client, key: string, fields: Record<string, string>) => client.hSet(key, fields),
  hDel: (client: Client, key: string, field: string) => client.hDel(key, [field]),
  hIncrBy: (client: Client, key: string, field: string, by: number) => client.hIncrBy(key, field, by),
  zAdd: (client: Client, key: string, members: { member: string; score: number }[]) => client.zAdd(key, ...members),
  zRem: (client: Client, key: string, member: string) => client.zRem(key, [member]),
};

type Write = [name: keyof typeof WRITES, ...args: never[]];

interface Open {
  client: Client;
  /** Its MULTI, which goes out while the caller reads. Those reads use no transaction's client. */
  begun: Promise<void>;
}

/** The transactions that one request has open. */
export class Transactions {
  private readonly open = new Map<number, Open>();
  private opened = 0;

  readonly calls = {
    watch: async (...keys: string[]) => {
      const id = this.opened++;
      const client = await redis.watch(...keys);
      const begun = client.multi();
      // Whoever ends the transaction hears of a failure.
      begun.catch(() => undefined);
      this.open.set(id, { client, begun });
      return id;
    },

    discard: async (id: number) => {
      const open = this.take(id);
      if (open) await abandon(open);
    },

    /** The writes of one wave go side by side: see `waves.rs`. */
    commit: async (id: number, waves: Write[][]) => {
      const open = this.take(id);
      if (!open) throw new Error("the transaction has ended");
      try {
        await open.begun;
        for (const wave of waves) await queue(open.client, wave);
        return (await open.client.exec()) ?? [];
      } catch (error) {
        // An exec that failed may have ended the transaction already.
        await abandon(open).catch(() => undefined);
        throw error;
      }
    },
  };

  async close() {
    await Promise.allSettled([...this.open.keys()].map(this.calls.discard));
  }

  private take(id: number) {
    const open = this.open.get(id);
    this.open.delete(id);
    return open;
  }
}

/** It waits for all of them even if one fails, so that none arrives after the transaction's end. */
async function queue(client: Client, wave: Write[]) {
  const sent = wave.map(([name, ...args]) => {
    const send: (client: Client, ...args: never[]) => Promise<unknown> = WRITES[name];
    return send(client, ...args);
  });
  await Promise.allSettled(sent);
  await Promise.all(sent);
}

function abandon({ client, begun }: Open) {
  return begun.then(
    () => client.discard(),
    () => client.unwatch(),
  );
}
