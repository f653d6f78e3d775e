// The WebSocket, which comes back by itself. `crates/catacombs/src/socket.rs` is its other end.

import { invitedRoom } from "./invitation.ts";
import type { Controls } from "./keypad.ts";
import type { Size } from "./screen.ts";
import { ProxyError, signUp, type Standing } from "./session.ts";

type Notice =
  | { type: "hello"; sshPort: number | null }
  | ({ type: "controls" } & Controls)
  | { type: "farewell"; message: string; reconnect: boolean };

interface Listener {
  identified(standing: Standing): void;
  opened(): void;
  drew(bytes: Uint8Array): void;
  offered(controls: Controls): void;
  greeted(sshPort: number | null): void;
  /** Unless `isFinal`, another try is on its way. */
  closed(message: string, isFinal: boolean): void;
}

const LOST = "The connection is lost. Trying again…";
/** The server says hello every ten seconds. */
const SILENCE_MS = 25_000;
const FIRST_RETRY_MS = 400;
const LAST_RETRY_MS = 5_000;

export class Connection {
  private socket?: WebSocket;
  private retryMs = FIRST_RETRY_MS;
  private watchdog?: number;

  constructor(private readonly listener: Listener) {}

  async open() {
    let standing: Standing;
    try {
      standing = await signUp(AbortSignal.timeout(SILENCE_MS));
    } catch (error) {
      return this.close(error instanceof ProxyError ? error.message : LOST, false);
    }
    this.listener.identified(standing);
    const url = new URL("catacombs/socket", location.href);
    const room = invitedRoom();
    if (standing.isNew) url.searchParams.set("new", "1");
    if (room !== null) url.searchParams.set("room", room);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.socket = new WebSocket(url));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.listener.opened();
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer | string>) => this.hear(data);
    socket.onclose = () => this.close(LOST, false);
    this.watch();
  }

  type(keys: string) {
    this.send(new TextEncoder().encode(keys));
  }

  resize(size: Size) {
    this.send(JSON.stringify(size));
  }

  private send(message: string | Uint8Array<ArrayBuffer>) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(message);
  }

  private hear(data: ArrayBuffer | string) {
    this.watch();
    if (typeof data !== "string") {
      this.retryMs = FIRST_RETRY_MS;
      return this.listener.drew(new Uint8Array(data));
    }
    const notice: Notice = JSON.parse(data);
    if (notice.type === "hello") this.listener.greeted(notice.sshPort);
    else if (notice.type === "controls") this.listener.offered(notice);
    else this.close(notice.message, !notice.reconnect);
  }

  private watch() {
    clearTimeout(this.watchdog);
    this.watchdog = window.setTimeout(() => this.close(LOST, false), SILENCE_MS);
  }

  private close(message: string, isFinal: boolean) {
    clearTimeout(this.watchdog);
    if (this.socket) {
      this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
    }
    this.listener.closed(message, isFinal);
    if (isFinal) return;
    setTimeout(() => void this.open(), this.retryMs);
    this.retryMs = Math.min(2 * this.retryMs, LAST_RETRY_MS);
  }
}
