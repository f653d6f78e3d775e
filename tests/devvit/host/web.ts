// Reddit's site: a feed with a post in a sandboxed frame of another origin, with Devvit's own page script, under a content
// security policy like Reddit's.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { ConsentStatus } from "@devvit/protos/json/reddit/devvit/app_permission/v1/app_permission.js";
import { WebViewImmersiveMode as Mode } from "@devvit/protos/json/devvit/ui/effects/web_view/v1alpha/immersive_mode.js";
import type { WebViewInternalMessage as Effect } from "@devvit/protos/json/devvit/ui/effects/web_view/v1alpha/post_message.js";
import { fakeContextJwt } from "@devvit/shared-types/test/fake-jwt.js";
import type { Page } from "@playwright/test";
import sirv from "sirv";
import { CLIENT_DIR, CONFIG, required, ROOT } from "./app.ts";
import type { Host, Message, Sender } from "./host.ts";
import type { Thing } from "./reddit.ts";
import type { User } from "./subreddit.ts";

const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "object-src 'none'",
].join("; ");
const SCRIPT_FILE = join(ROOT, "node_modules/@devvit/web-view-scripts/scripts/devvit.v1.min.js");
const CARD_HEIGHT = "512px";

/** Serves `dist/client`, and passes `/api/` alone on to the app. */
export async function startSite(host: Host, feedHost: string) {
  const files = sirv(CLIENT_DIR);
  const senders = new Map<string, Sender>();
  const serve = async (request: IncomingMessage, response: ServerResponse) => {
    const path = required(request.url);
    if (path.startsWith("/api/")) {
      const sender = required(senders.get(required(request.headers.authorization).replace("Bearer ", "")));
      const body = request.method === "POST" ? await text(request) : undefined;
      const answer = await host.send(sender, path, body, request.headers["content-type"] ?? "");
      return response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
    }
    if (path === "/devvit.js") return response.setHeader("content-type", "text/javascript").end(await readFile(SCRIPT_FILE));
    if (path === "/favicon.ico") return response.end();
    if (path !== "/" && !path.endsWith(".html")) return files(request, response);
    response.setHeader("content-type", "text/html");
    if (path === "/") return response.end('<meta name="viewport" content="width=device-width"><body style="margin: 0; height: 3000px">');
    const html = await readFile(join(CLIENT_DIR, path), "utf8");
    response.setHeader("content-security-policy", POLICY);
    response.end(html.replace("<head>", '<head><script src="/devvit.js"></script>'));
  };
  const server = createServer((request, response) => {
    serve(request, response).catch((error: unknown) => response.writeHead(502).end(String(error)));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  const [url, feedUrl] = ["app.reddit.localhost", feedHost].map((name) => `http://${name}:${port}`);
  return { url, feedUrl: required(feedUrl), senders, stop: () => server.close().closeAllConnections() };
}

/** A browser tab on Reddit. It does what Reddit's own page does with a frame's effects. */
export class Tab {
  /** Uncaught errors, and whatever the policy blocked. */
  readonly faults: string[] = [];
  loginPrompts = 0;
  /** What the user answers when Reddit asks whether the app may comment for them. */
  consents = true;
  channels: string[] = [];
  post?: Thing;
  /** What the app has put on the share sheet. */
  readonly shares: NonNullable<Effect["share"]>[] = [];
  private shareData?: string;

  constructor(
    readonly page: Page,
    private readonly site: Awaited<ReturnType<typeof startSite>>,
    private user: User,
  ) {}

  /** The app's page. */
  get app() {
    return this.page.frameLocator("iframe");
  }

  async start() {
    this.page.on("pageerror", (error) => this.faults.push(String(error)));
    this.page.on("console", (line) => line.text().includes("Content Security Policy") && this.faults.push(line.text()));
    await this.page.exposeFunction("onEffect", (effect: Effect) => this.perform(effect));
    await this.page.goto(this.site.feedUrl);
    await this.page.evaluate(() => {
      const { onEffect } = globalThis as unknown as { onEffect(effect: unknown): void };
      addEventListener("message", (event) => onEffect(event.data));
    });
    this.user.host.realtime.on("message", ({ subreddit, channel, data: msg }: Message) => {
      if (subreddit !== this.user.sender.subreddit || !this.channels.includes(channel)) return;
      void this.tell({ realtimeEvent: { event: { channel: `${subreddit}:${channel}`, data: { msg } } } });
    });
  }

  /** Reddit then loads the post again. */
  logIn(user: User) {
    this.user = user;
    return this.show(required(this.post));
  }

  /** Shows a post as the feed does. A shared link brings data, which only the card gets. */
  show(post: Thing, shareData?: string) {
    this.post = post;
    this.shareData = shareData;
    return this.load(required(this.entrypoints[post.entry ?? "default"]), Mode.INLINE_MODE);
  }

  private get entrypoints() {
    const entries = Object.entries(required(CONFIG.post).entrypoints);
    return Object.fromEntries(entries.map(([name, { entry }]) => [name, `${this.site.url}/${entry}`]));
  }

  private async load(url: string, viewMode: Mode) {
    const sender = this.user.in(required(this.post)).sender;
    const token = fakeContextJwt({
      app: { id: "app", name: CONFIG.name, slug: CONFIG.name, version: "0.0.1" },
      subreddit: { id: `t5_${sender.subreddit}`, name: sender.subreddit },
      post: { id: sender.postId, author: `t2_${CONFIG.name}` },
      user: sender.user && { id: `t2_${sender.user}`, name: sender.user },
    } as never);
    this.site.senders.set(token, sender);
    const name = JSON.stringify({
      signedRequestContext: token,
      viewMode,
      postData: { developerData: this.post?.postData },
      shareParam: viewMode === Mode.INLINE_MODE && this.shareData ? { userData: this.shareData } : undefined,
      webViewClientData: { appConfig: { entrypoints: this.entrypoints } },
      appPermissionState: { requestedScopes: CONFIG.permissions.reddit.asUser, grantedScopes: [] },
    });
    const style = `display: block; border: 0; width: 100%; height: ${viewMode === Mode.INLINE_MODE ? CARD_HEIGHT : "100vh"}`;
    this.channels = [];
    await this.page.evaluate(
      (attributes) => {
        const frame = document.createElement("iframe");
        for (const [attribute, value] of Object.entries(attributes)) frame.setAttribute(attribute, value);
        document.body.replaceChildren(frame);
        scrollTo(0, 0);
      },
      { sandbox: "allow-scripts allow-same-origin allow-forms", name, style, src: url },
    );
  }

  private async perform({ id, immersiveMode, navigateToUrl, realtime, loginPrompt, canRunAsUser, share }: Effect) {
    if (immersiveMode) await this.load(required(immersiveMode.entryUrl), immersiveMode.immersiveMode);
    if (navigateToUrl) await this.show(this.user.host.reddit.at(navigateToUrl.url));
    if (realtime) this.channels = realtime.subscriptionIds;
    if (share) this.shares.push(share);
    if (loginPrompt) this.loginPrompts++;
    const consentStatus = this.consents ? ConsentStatus.GRANTED : ConsentStatus.CONSENT_STATUS_UNKNOWN;
    if (canRunAsUser) await this.tell({ id, consentStatus: { consentStatus } });
  }

  private async tell(data: object) {
    const send = (message: object) => window.frames[0]?.postMessage(message, "*");
    // The tab may be closing.
    await this.page.evaluate(send, { type: "devvit-message", data }).catch(() => undefined);
  }
}
