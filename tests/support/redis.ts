import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { launch, type Running } from "./process.ts";

/** A real `redis-server` that keeps every acknowledged write across `kill` and `start`. */
export class Redis {
  private port?: number;
  private running?: Running;

  constructor(private readonly dataDir: string) {}

  get url() {
    return `redis://127.0.0.1:${this.port}`;
  }

  /** A second start keeps the port and the data. */
  async start() {
    this.port ??= await freePort();
    const args = [
      ...["--bind", "127.0.0.1", "--port", String(this.port), "--dir", this.dataDir],
      ...["--save", "", "--appendonly", "yes", "--appendfsync", "always"],
    ];
    this.running = await launch("redis-server", args, /Ready to accept connections/);
  }

  async kill() {
    await this.running?.stop("SIGKILL");
  }
}

/** Redis takes port 0 to mean no TCP at all, so it cannot pick its own. */
async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}
