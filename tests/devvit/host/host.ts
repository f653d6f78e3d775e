import { EventEmitter } from "node:events";
import { MediaMock } from "@devvit/media/test";
import { MediaServiceDefinition } from "@devvit/protos/types/devvit/plugin/media/media.js";
import { RealtimeDefinition } from "@devvit/protos/types/devvit/events/v1alpha/realtime.js";
import { RedisAPIDefinition } from "@devvit/protos/types/devvit/plugin/redis/redisapi.js";
import { installGlobalConfig, makeConfig } from "@devvit/shared-types/test/index.js";
import type { Redis } from "ioredis";
import { CONFIG, type Metadata, origin, required } from "./app.ts";
import { Clock, startInstance } from "./instance.ts";
import { FakeNotifications } from "./notifications.ts";
import { FakeReddit } from "./reddit.ts";
import { DevvitRedis } from "./redis.ts";
import { serve } from "./shapes.ts";
import { Subreddit } from "./subreddit.ts";

export interface Sender {
  subreddit: string;
  /** Absent for a visitor, a job or a trigger. */
  user?: string;
  postId?: string;
}

export interface Message {
  subreddit: string;
  channel: string;
  data: unknown;
}

/** Reddit, as far as the app can tell. Its config is global, so a process has one at a time. */
export class Host {
  readonly clock = new Clock("2026-12-25T12:00:00Z");
  readonly reddit = new FakeReddit();
  readonly notifications = new FakeNotifications();
  readonly media = new MediaMock();
  readonly redis: DevvitRedis;
  /** Answers of its own that Reddit could not have given. */
  readonly faults: string[] = [];
  /** What the instances wrote to their consoles. */
  readonly log: string[] = [];
  readonly realtime = Object.assign(new EventEmitter<{ message: [Message] }>(), { isDown: false });
  private instances: Awaited<ReturnType<typeof startInstance>>[] = [];
  private requests = 0;

  constructor(connection: Redis) {
    this.redis = new DevvitRedis(connection);
    const Send = async ({ channel, data }: { channel: string; data: { msg: unknown } }, metadata: Metadata) => {
      if (this.realtime.isDown) throw new Error("14 UNAVAILABLE: injected");
      this.realtime.emit("message", { subreddit: origin(metadata).subreddit, channel, data: data.msg });
    };
    // The app gets only what `devvit.json` asks for.
    const { media, redis, realtime, reddit } = CONFIG.permissions;
    const plugins = {
      ...(redis && { [RedisAPIDefinition.fullName]: this.redis.plugin }),
      ...(media && { [MediaServiceDefinition.fullName]: this.media.plugin }),
      ...(realtime && serve(RealtimeDefinition, { Send }, this.faults)),
      ...(reddit.enable && this.reddit.plugins(this.faults)),
      ...this.notifications.plugin(this.faults),
    };
    const getPermissions = () => [{ asUserScopes: reddit.asUser, requestedFetchDomains: [] }];
    installGlobalConfig({ ...makeConfig({ plugins }), getPermissions }, CONFIG);
  }

  subreddit(name: string) {
    return new Subreddit(this, name);
  }

  /** Replaces every instance with new ones, which take requests in turn. */
  async restart(count = 1) {
    this.stop();
    for (let started = 0; started < count; started++) this.instances.push(await startInstance(this.clock, this.log));
  }

  stop() {
    for (const instance of this.instances.splice(0)) instance.stop();
  }

  /** A GET, or with a body a POST, with the headers by which Devvit vouches for the sender. */
  send({ subreddit, user, postId }: Sender, path: string, body?: string, contentType = "application/json") {
    const request = this.requests++;
    const headers = {
      "content-type": contentType,
      "devvit-app": CONFIG.name,
      "devvit-stream-id": String(request),
      "devvit-subreddit": `t5_${subreddit}`,
      "devvit-subreddit-name": subreddit,
      ...(user && { "devvit-user": `t2_${user}`, "devvit-user-name": user }),
      ...(postId && { "devvit-post": postId }),
    };
    const { url } = required(this.instances[request % this.instances.length]);
    return fetch(url + path, { method: body === undefined ? "GET" : "POST", headers, body });
  }
}
