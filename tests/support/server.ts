import { seededBytes } from "./luck.ts";
import { launch, type Running } from "./process.ts";

export const MOD_TOKEN = "a-moderator-token-for-tests";

export interface ServerOptions {
  /** RFC 3339. By default noon, so that no test meets midnight by chance. */
  clockStart?: string;
  /** Flags of `grudgeball serve`. By default `--demo`. */
  flags?: string[];
}

/** The real binary, on a port of its own. */
export class Server {
  /** The address, with no slash at its end. */
  url = "";
  /** Where Catacombs takes SSH. */
  sshPort = 0;
  private running?: Running;
  private options = { clockStart: "2026-12-25T12:00:00Z", flags: ["--demo"] };

  constructor(readonly dataDir: string) {}

  /** A second start keeps the ports, the data and every option that it does not give. */
  async start(options: ServerOptions = {}) {
    this.options = { ...this.options, ...options };
    const listen = this.url ? new URL(this.url).host : "127.0.0.1:0";
    const args = [
      ...["serve", "--listen", listen, "--data-dir", this.dataDir],
      ...["--ssh-listen", `127.0.0.1:${this.sshPort}`],
      ...["--clock-start", this.options.clockStart, ...this.options.flags],
    ];
    const binary = process.env.GRUDGEBALL_BIN ?? "target/debug/grudgeball";
    const env = { GRUDGEBALL_MOD_TOKEN: MOD_TOKEN, GRUDGEBALL_TEST_SEED: seededBytes(16).toString("hex") };
    this.running = await launch(binary, args, /ssh -p (\d+)[^]*running at (http:\S+)\s/, env);
    this.sshPort = Number(this.running.ready[1]);
    this.url = this.running.ready[2] ?? "";
  }

  async restart(options: ServerOptions = {}) {
    await this.stop();
    await this.start(options);
  }

  async stop() {
    await this.running?.stop("SIGTERM");
  }

  async kill() {
    await this.running?.stop("SIGKILL");
  }
}
