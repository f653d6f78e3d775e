import { execFileSync, spawn, spawnSync, type ChildProcessWithoutNullStreams } from "node:child_process";
import { devNull } from "node:os";
import { join } from "node:path";
import headless from "@xterm/headless";

export type KeyType = "ed25519" | "rsa" | "ecdsa-256" | "ecdsa-384" | "ecdsa-521";

/** Makes a key with no passphrase. */
export function makeKey(file: string, keyType: KeyType) {
  const [type = keyType, bits] = keyType.split("-");
  execFileSync("ssh-keygen", ["-q", "-t", type, ...(bits ? ["-b", bits] : []), "-N", "", "-f", file]);
  return file;
}

/** Someone's OpenSSH client, which reads nothing of the user who runs the tests. */
export class SshUser {
  private readonly flags: string[];

  /** They have a new key, an agent's socket, or neither. The first host key that they see is the only one they accept. */
  constructor(dir: string, port: number, keys?: KeyType | { agent: string }) {
    const identity =
      typeof keys === "object"
        ? [`IdentityAgent=${keys.agent}`, "IdentityFile=none"]
        : ["IdentityAgent=none", "IdentitiesOnly=yes", keys ? `IdentityFile=${makeKey(join(dir, `id_${keys}`), keys)}` : "PubkeyAuthentication=no"];
    const options = [`UserKnownHostsFile=${join(dir, "known_hosts")}`, "StrictHostKeyChecking=accept-new", "LogLevel=error", ...identity];
    this.flags = ["-F", devNull, "-p", String(port), ...options.flatMap((option) => ["-o", option])];
  }

  /** Sets one more of ssh's options. */
  with(option: string) {
    this.flags.push("-o", option);
    return this;
  }

  connect(destination = "127.0.0.1") {
    return new SshTerminal(spawn("ssh", [...this.flags, "-tt", destination]));
  }

  /** Runs `ssh` to its end, with these flags and this command. */
  run(flags: string[], ...command: string[]) {
    return spawnSync("ssh", [...this.flags, ...flags, "127.0.0.1", ...command], { encoding: "utf8", timeout: 20_000 });
  }
}

/** `ssh` in a terminal of 80 x 24. */
export class SshTerminal {
  readonly emulator = new headless.Terminal({ cols: 80, rows: 24, allowProposedApi: true });
  /** The exit status. */
  readonly ended: Promise<number | null>;

  constructor(private readonly child: ChildProcessWithoutNullStreams) {
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (bytes) => this.emulator.write(bytes));
    this.ended = new Promise((resolve) => child.once("close", resolve));
  }

  readonly text = () => {
    const rows = Array.from({ length: this.emulator.rows }, (_, row) => this.emulator.buffer.active.getLine(row));
    return rows.map((row) => row?.translateToString(true)).join("\n");
  };

  type(keys: string) {
    this.child.stdin.write(keys);
  }

  /** Ends the connection with no goodbye. */
  async cut() {
    this.child.kill("SIGKILL");
    await this.ended;
  }
}
