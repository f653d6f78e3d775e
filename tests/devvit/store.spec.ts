// Devvit's Redis as the fourth store: its behaviour, its cap, and what each request costs.

import { board, drop, earnStake, FALL_MS, gregsKills, me, plant, release } from "./grudgeball.ts";
import { expect, type Host, test } from "./host/index.ts";
import { inSequence, inTransactions } from "./host/redis.ts";

const DAY_S = 24 * 3_600;

async function cost(host: Host, work: () => Promise<unknown>) {
  const before = host.redis.calls.length;
  await work();
  const calls = host.redis.calls.slice(before);
  return { inSequence: inSequence(calls), held: inTransactions(calls), inAll: calls.length };
}

for (const shape of ["error", "empty"] as const) {
  test(`the conformance suite passes where a conflict is an ${shape} answer`, async ({ host, sub }) => {
    host.redis.conflictShape = shape;
    expect(await sub.moderator.menu("Check Storage"), host.log.join()).toEqual({ showToast: "Storage passed every check." });
    expect(host.redis.seen.conflicts).toBeGreaterThan(10);
    expect(await host.redis.dump(sub.name)).toEqual([]);
  });

  test(`a day counts once though two commits in three meet an ${shape} conflict`, async ({ host, sub }) => {
    let execs = 0;
    host.redis.conflictShape = shape;
    host.redis.inject = ({ method }) => (method === "Exec" && ++execs % 3 ? "conflict" : undefined);
    await sub.moderator.menu("Seed Demo Day");
    expect(await plant(sub.member("ada"))).toMatchObject({ author: "ada" });
    expect(await gregsKills(sub)).toBe(312 + 3);
  });
}

test("the suite fails on a Redis that conflicts for no reason", async ({ host, sub }) => {
  host.redis.inject = ({ method }) => (method === "Exec" ? "conflict" : undefined);
  expect((await sub.moderator.menu("Check Storage")).showToast).toMatch(/^Storage failed/);
  expect(host.log.join()).toContain("missing_keys_read_as_empty");
});

test("whichever call of a result fails or loses its answer, sending it again counts it once", async ({ host, sub }) => {
  await sub.moderator.menu("Seed Demo Day");
  const faults = [
    ...["Watch", "Get", "Multi", "HIncrBy", "Set"].map((method) => [method, "fail"] as const),
    ["Exec", "fail"],
    ["Exec", "lose"],
  ] as const;
  for (const [index, [failing, fault]] of faults.entries()) {
    const user = sub.member(`user${index}`);
    const run = await release(user);
    host.clock.advance(FALL_MS);
    host.redis.inject = ({ method }) => (method === failing ? fault : undefined);
    expect(await user.refusal("/api/drop-result", run)).toBe("UNAVAILABLE");
    expect(host.redis.open.size, `open after ${failing}`).toBe(0);
    host.redis.inject = () => undefined;
    await user.call("/api/drop-result", run);
    expect(await gregsKills(sub)).toBe(313 + index);
  }
});

test("a board read takes at most 6 calls in sequence, even cold and with runs overdue", async ({ host, sub }) => {
  await sub.job("compile");
  for (const name of ["ada", "bob", "cyd"]) await release(sub.member(name));
  host.clock.advance(3_600_000);
  await host.restart();
  const cold = await cost(host, () => board(sub));
  console.log("A board read:", cold);
  expect(cold.inSequence).toBeLessThanOrEqual(6);
});

test("a whole drop takes at most 12 calls in sequence, its live message included, and 9 in transactions", async ({ host, sub }) => {
  await sub.moderator.menu("Seed Demo Day");
  await drop(sub.member("warm"));
  const costs = [];
  for (let aimCol = 0; aimCol < 9; aimCol++) {
    const user = sub.member(`user${aimCol}`);
    for (let marble = 0; marble < 3; marble++) {
      await host.redis.connection.del(`${sub.name}:gb:live-second`);
      costs.push(await cost(host, () => drop(user, aimCol)));
    }
  }
  const figures = {
    inSequence: costs.map((it) => it.inSequence),
    held: costs.map((it) => it.held.reduce((sum, calls) => sum + calls)),
    inAll: costs.map((it) => it.inAll),
  };
  for (const [name, counts] of Object.entries(figures)) console.log(`Drops, ${name}: ${Math.min(...counts)} to ${Math.max(...counts)}`);
  expect(Math.max(...figures.inSequence)).toBeLessThanOrEqual(12);
  expect(Math.max(...figures.held)).toBeLessThanOrEqual(9);
});

test("at 50 ms a call, a month-old player is deleted within a request's 30 s and a transaction's 5 s", async ({ host, sub }) => {
  const ada = sub.member("ada");
  host.redis.latencyMs = 0;
  for (let day = 0; day < 30; day++) {
    host.clock.advance(DAY_S * 1_000);
    await plant(ada, "coin");
  }
  await ada.call("/api/career");
  await host.restart();
  host.redis.latencyMs = 1;
  const { inSequence, held } = await cost(host, () => ada.call("/api/me/delete", {}));
  console.log("A deletion:", inSequence, "in sequence, and", Math.max(...held), "in its longest transaction");
  expect(inSequence * 50).toBeLessThan(30_000);
  expect(Math.max(...held) * 50).toBeLessThan(5_000);
  const stored = (await host.redis.dump(sub.name)).filter(({ key }) => key !== "gb:player:t2_ada");
  const decode = (value: string) => Buffer.from(value.slice(1), "base64").toString("latin1");
  expect(stored.filter((entry) => JSON.stringify(entry).replace(/~[\w+/=]+/g, decode).includes("t2_ada")).map(({ key }) => key)).toEqual([]);
});

test("with 20 transactions allowed, a burst of 100 drops on three instances loses none", async ({ host, sub }) => {
  await host.restart(3);
  await sub.moderator.menu("Seed Demo Day");
  host.redis.latencyMs = 5;
  const users = Array.from({ length: 100 }, (_, index) => sub.member(`user${index}`));
  const runs = await Promise.all(users.map(async (user) => ({ user, run: await release(user) })));
  host.clock.advance(FALL_MS);
  const settle = ({ user, run }: (typeof runs)[0]) => user.call<{ killer: { kills: number } }>("/api/drop-result", run);
  const victims = (await Promise.all(runs.map(settle))).map(({ killer }) => killer.kills);

  expect(host.redis.seen.refusals).toBeGreaterThan(0);
  expect(victims.sort()).toEqual(users.map((_, index) => 313 + index));
});

test("of three instances' requests for one cell or a fourth marble, one wins", async ({ host, sub }) => {
  await host.restart(3);
  const rivals = ["ada", "bob", "cyd"].map((name) => sub.member(name));
  const [request] = await Promise.all(rivals.map((user) => earnStake(user)));
  const plantings = await Promise.all(rivals.map((user) => user.refusal("/api/place", request)));
  expect(plantings.sort()).toEqual(["CELL_TAKEN", "CELL_TAKEN", undefined]);

  const greedy = sub.member("dee");
  const drops = await Promise.all([..."abcdef"].map((runId) => greedy.refusal("/api/drop", { runId, aimCol: 4 })));
  expect(drops.filter((code) => code === "NO_MARBLES")).toHaveLength(3);
  expect((await me(greedy)).marblesLeft).toBe(0);
});

test("whatever names a player expires in about 30 days", async ({ host, sub }) => {
  await sub.moderator.menu("Moderate");
  const ada = sub.member("ada");
  const { id: objectId } = await plant(ada);
  await ada.call("/api/reddit/name", { objectId, name: "Last Orders" });
  await ada.call("/api/reddit/share", {});
  await sub.member("bob").call("/api/drop-result", await release(sub.member("bob")));
  await sub.moderator.submit(await sub.moderator.menu("Purge Object"), { target: objectId });

  await sub.job("accrete");

  const stored = await host.redis.dump(sub.name);
  expect(stored.filter(({ ttlS }) => ttlS === -1).map(({ key }) => key)).toEqual(["gb:edit", "gb:first-day"]);
  expect(stored.find(({ key }) => key === "gb:player:t2_ada")?.ttlS).toBeCloseTo(30 * DAY_S, -2);
  // A lower floor holds no name, and a season only tags that expire with their players.
  const naming = stored.filter(({ key }) => !/-floor:|:season$/.test(key));
  expect(Math.max(...naming.map(({ ttlS }) => ttlS))).toBeLessThan(36 * DAY_S);
});
