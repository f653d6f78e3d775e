import crypto from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import http from "node:http";
import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import { compileFunction } from "node:vm";
import { seededBytes } from "../../support/luck.ts";
import { required, SERVER_FILE } from "./app.ts";
import { setPatientTimeout } from "./patience.ts";

/** Time that runs, and that a test can also put forward. */
export class Clock {
  private offsetMs: number;

  constructor(start: string) {
    this.offsetMs = Date.parse(start) - Date.now();
  }

  now = () => Date.now() + this.offsetMs;

  advance(ms: number) {
    this.offsetMs += ms;
  }

  advanceTo(time: string) {
    this.advance(Date.parse(time) - this.now());
  }
}

const nodeRequire = createRequire(import.meta.url);
const GLOBALS = ["require", "module", "exports", "Date", "performance", "console", "setTimeout"];
let bundle: ReturnType<typeof compileFunction> | undefined;

/** Runs the built server bundle, with wasm and caches of its own. Its log goes to `log`. */
export async function startInstance(clock: Clock, log: string[]) {
  let server: http.Server | undefined;
  const createServer = (options: http.ServerOptions, listener: http.RequestListener) => {
    server = http.createServer(options, listener);
    const listen = server.listen.bind(server);
    return Object.assign(server, { listen: () => listen(0, "127.0.0.1") });
  };
  const require = (name: string) => {
    if (!nodeRequire("node:module").isBuiltin(name)) throw new Error(`Devvit has no ${name}`);
    if (name === "node:crypto") return { ...crypto, randomBytes: seededBytes };
    return name === "node:http" ? { ...http, createServer } : nodeRequire(name);
  };
  class HostDate extends Date {
    static override now = clock.now;
  }
  const note = (...words: unknown[]) => log.push(words.join(" "));
  const hostConsole = { ...console, log: note, warn: note, error: note };

  bundle ??= compileFunction(readFileSync(SERVER_FILE, "utf8"), GLOBALS, { filename: SERVER_FILE });
  bundle(require, { exports: {} }, {}, HostDate, { now: clock.now }, hostConsole, setPatientTimeout);
  const listening = required(server);
  await once(listening, "listening");
  return {
    url: `http://127.0.0.1:${(listening.address() as AddressInfo).port}`,
    stop: () => listening.close().closeAllConnections(),
  };
}
