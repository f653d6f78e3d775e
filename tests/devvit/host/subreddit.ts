// What happens in a subreddit. Every endpoint comes from `devvit.json`, as it does on Reddit.

import * as template from "@devvit/build-pack/esbuild/templatizer/blocks.template.js";
import * as events from "@devvit/protos/types/devvit/events/v1alpha/events.js";
import type { UiResponse } from "@devvit/web/shared";
import { expect } from "@playwright/test";
import { CONFIG, required } from "./app.ts";
import type { Host, Sender } from "./host.ts";
import { MODERATOR, type Thing } from "./reddit.ts";
import { conformEvent, type Shape } from "./shapes.ts";

/** Devvit's own check of a menu's answer, which its types leave out. */
const { assertUiResponse, formKeyMap } = template as unknown as {
  assertUiResponse: (endpoint: string, effect: UiResponse) => void;
  formKeyMap: Record<string, string>;
};
for (const name of Object.keys(CONFIG.forms ?? {})) formKeyMap[name] = "form.0";

/** Someone who calls the API, as a page would. */
export class User {
  constructor(
    readonly host: Host,
    readonly sender: Sender,
  ) {}

  /** The same user, in the page of a post. */
  in(post: Thing) {
    return new User(this.host, { ...this.sender, postId: post.id });
  }

  /** A GET, or with a body a POST, which must succeed. */
  async call<T = unknown>(path: string, body?: object) {
    const response = await this.host.send(this.sender, path, body && JSON.stringify(body));
    const text = await response.text();
    expect(response.status, `${path}: ${text}\n${this.host.log.join("\n")}`).toBe(200);
    expect(response.headers.get("content-length")).toBe(String(Buffer.byteLength(text)));
    expect(response.headers.get("content-type")).toBe("application/json");
    return JSON.parse(text) as T;
  }

  /** The code of the refusal, if there is one. */
  async refusal(path: string, body?: object) {
    const response = await this.host.send(this.sender, path, body && JSON.stringify(body));
    return ((await response.json()) as { code?: string }).code;
  }

  /** Picks the menu item whose label ends in `label`. */
  menu(label: string, post?: Thing) {
    const item = required(CONFIG.menu?.items.find((item) => item.label.endsWith(label)));
    const targetId = post?.id ?? `t5_${this.sender.subreddit}`;
    return this.effect(item.endpoint, { location: post ? "post" : "subreddit", targetId });
  }

  /** Fills in the form that a menu item showed. */
  submit(shown: UiResponse, values: object) {
    const { name, form } = required(shown.showForm);
    expect(form.fields.map((field) => "name" in field && field.name)).toEqual(Object.keys(values));
    return this.effect(required(CONFIG.forms?.[name]), values);
  }

  private async effect(endpoint: string, body: object) {
    const effect = await this.call<UiResponse>(endpoint, body);
    assertUiResponse(endpoint, effect);
    return effect;
  }
}

export class Subreddit {
  readonly visitor: User;
  readonly moderator: User;

  constructor(
    readonly host: Host,
    readonly name: string,
  ) {
    this.visitor = new User(host, { subreddit: name });
    this.moderator = this.member(MODERATOR);
  }

  get posts() {
    return this.host.reddit.posts.filter((post) => post.subreddit === this.name);
  }

  get newestPost() {
    return required(this.posts.at(-1));
  }

  /** The app's comment on a post. */
  sticky(post = this.newestPost) {
    return required(this.host.reddit.repliesTo(post).find((comment) => comment.author === CONFIG.name));
  }

  member(user: string) {
    return new User(this.host, { subreddit: this.name, user });
  }

  /** Runs a scheduled job, and gives the status of its answer. */
  async job(name: string) {
    const { endpoint } = required(CONFIG.scheduler?.tasks[name]);
    return (await this.host.send(this.visitor.sender, endpoint, JSON.stringify({ name }))).status;
  }

  /** Sends an event as Devvit's own code does: the whole message, as JSON. */
  trigger(name: keyof NonNullable<typeof CONFIG.triggers>, fields: object) {
    const type = name.slice("on".length);
    const shape = required((events as unknown as Record<string, Shape>)[type]);
    const event = conformEvent(shape, { subreddit: { id: `t5_${this.name}`, name: this.name }, ...fields });
    return this.visitor.call(required(CONFIG.triggers?.[name]), { type, ...event });
  }

  install() {
    return this.trigger("onAppInstall", { installer: account(MODERATOR) });
  }

  announce(post: Thing) {
    return this.trigger("onPostCreate", { post: postV2(post), author: account(post.author) });
  }

  /** Deletes a post or a comment. Its trigger fires twice, as one may. */
  async delete({ id, postId, parentId, author }: Thing) {
    this.host.reddit.things.delete(id);
    const [createdAt, deletedAt] = [new Date(1_000), new Date(this.host.clock.now())];
    const deletion = { postId, author: account(author), createdAt, deletedAt, source: events.EventSource.USER, reason: 0 };
    for (let time = 0; time < 2; time++) {
      if (parentId) await this.trigger("onCommentDelete", { ...deletion, commentId: id, parentId });
      else await this.trigger("onPostDelete", deletion);
    }
  }

  edit(comment: Thing, text: string) {
    const [previousBody, post] = [comment.text, postV2(this.host.reddit.get(comment.postId))];
    comment.text = text;
    return this.trigger("onCommentUpdate", { comment: commentV2(comment), author: account(comment.author), post, previousBody });
  }

  /** AutoModerator holds a comment back. */
  filter(comment: Thing) {
    const removal = { removedAt: new Date(this.host.clock.now()), reason: "A rule", author: comment.author };
    return this.trigger("onAutomoderatorFilterComment", { comment: commentV2(comment), ...removal });
  }
}

function account(name: string) {
  return { id: `t2_${name}`, name };
}

function postV2({ id, text, body, author }: Thing) {
  return { id, title: text, selftext: body, authorId: `t2_${author}` };
}

function commentV2({ id, postId, parentId, text, author }: Thing) {
  return { id, postId, parentId, body: text, author: `t2_${author}` };
}
