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

/** The transactions that one request has open. */
export class Transactions {
  private readonly open = new Map<number, Client>();
  private opened = 0;

  readonly calls = {
    watch: async (...keys: string[]) => {
      const id = this.opened++;
      this.open.set(id, await redis.watch(...keys));
      return id;
    },

    unwatch: async (id: number) => {
      await this.take(id)?.unwatch();
    },

    commit: async (id: number, writes: Write[]) => {
      const client = this.take(id);
      if (!client) throw new Error("the transaction has ended");
      let abandon: () => Promise<unknown> = () => client.unwatch();
      try {
        await client.multi();
        abandon = () => client.discard();
        // One by one, since calls that are side by side can arrive in any order.
        for (const [name, ...args] of writes) {
          const queue: (client: Client, ...args: never[]) => Promise<unknown> = WRITES[name];
          await queue(client, ...args);
        }
        return (await client.exec()) ?? [];
      } catch (error) {
        // An exec that failed may have ended the transaction already.
        await abandon().catch(() => undefined);
        throw error;
      }
    },
  };

  async close() {
    await Promise.allSettled([...this.open.keys()].map(this.calls.unwatch));
  }

  private take(id: number) {
    const client = this.open.get(id);
    this.open.delete(id);
    return client;
  }
}
