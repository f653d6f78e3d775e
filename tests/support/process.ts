import { spawn } from "node:child_process";

const START_TIMEOUT_MS = 30_000;

export interface Running {
  /** What the `ready` pattern matched. */
  ready: RegExpExecArray;
  /** Sends the signal and waits for the end. Does nothing to a process that has ended. */
  stop(signal: NodeJS.Signals): Promise<void>;
}

/** Starts a program and waits until its output matches `ready`. */
export function launch(program: string, args: string[], ready: RegExp, env = process.env) {
  const child = spawn(program, args, { env, stdio: ["ignore", "pipe", "pipe"] });
  const closed = new Promise((resolve) => child.once("close", resolve));
  const stop = async (signal: NodeJS.Signals) => {
    child.kill(signal);
    await closed;
  };

  return new Promise<Running>((resolve, reject) => {
    let output = "";
    const timer = setTimeout(() => child.kill("SIGKILL"), START_TIMEOUT_MS);
    const fail = (why: string) => {
      clearTimeout(timer);
      reject(new Error(`${program} did not start: ${why}\n${output}`));
    };
    const read = (chunk: Buffer) => {
      output += chunk;
      const match = ready.exec(output);
      if (match) {
        clearTimeout(timer);
        resolve({ ready: match, stop });
      }
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    child.once("error", (error) => fail(error.message));
    child.once("close", (code, signal) => fail(`it ended with ${signal ?? code}`));
  });
}
