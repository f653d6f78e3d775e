// The Reddit API, at the level of Devvit's plugins, so that its real client runs on top. Devvit's
// own mock has no comments, listings or moderators.

import { RunAs } from "@devvit/protos/json/devvit/plugin/redditapi/common/common_msg.js";
import { RedditPluginMock } from "@devvit/reddit/test";
import { CONFIG, type Metadata, origin, required } from "./app.ts";

/** A post, or with a `parentId` a comment. */
export interface Thing {
  id: string;
  subreddit: string;
  author: string;
  /** A post's title, or a comment's Markdown. */
  text: string;
  parentId?: string;
  /** The post that it is, or is under. */
  postId: string;
  /** For a post of the app's, the entrypoint that it shows. */
  entry?: string;
  /** A post's body, or its `textFallback`. */
  body?: string;
  stickied?: boolean;
}

interface Submission {
  title: string;
  richtextFallback: string;
  postData: { splash: { entry: string } };
}

export const MODERATOR = "marge";

export class FakeReddit {
  readonly things = new Map<string, Thing>();
  readonly moderators = new Set([MODERATOR]);
  /** Can make a call that changes something fail before it happens, or lose its answer. */
  inject: (method: "post" | "comment" | "edit" | "pin") => "fail" | "lose" | undefined = () => undefined;
  /** Runs once a thing exists and before its maker hears so, as a trigger can. */
  onCreate: (thing: Thing) => unknown = () => undefined;
  private made = 0;

  get posts() {
    return [...this.things.values()].filter((thing) => !thing.parentId);
  }

  repliesTo(parent: Thing) {
    return [...this.things.values()].filter((thing) => thing.parentId === parent.id);
  }

  add(fields: Omit<Thing, "id" | "postId">) {
    const id = `${fields.parentId ? "t1" : "t3"}_x${++this.made}`;
    const thing = { ...fields, id, postId: fields.parentId ? this.get(fields.parentId).postId : id };
    this.things.set(id, thing);
    return thing;
  }

  get(id: string) {
    return required(this.things.get(id));
  }

  /** The post at an address. */
  at(url: unknown) {
    return this.get(`t3_${required(/^https:\/\/www\.reddit\.com\/comments\/(\w+)$/.exec(String(url)))[1]}`);
  }

  /** By the names of Devvit's services. */
  plugins() {
    const ours: Record<string, object> = {
      LinksAndComments: {
        SubmitCustomPost: async ({ title: text, richtextFallback: body, postData }: Submission, metadata: Metadata) => {
          const fields = { subreddit: origin(metadata).subreddit, author: CONFIG.name, text, body, ...postData.splash };
          const { id } = await this.change("post", () => this.create(fields));
          return { json: { errors: [], data: { id: id.slice("t3_".length) } } };
        },
        Comment: this.comment,
        EditUserText: async ({ thingId, text }: { thingId: string; text: string }) =>
          answer(await this.change("edit", () => Object.assign(this.get(thingId), { text }))),
        Info: async ({ thingIds }: { thingIds: string[] }) =>
          listing(thingIds.map((id) => ({ ...wire(this.get(id)), numComments: this.repliesTo(this.get(id)).length }))),
        Del: async ({ id }: { id: string }) => void this.things.delete(id),
      },
      Listings: {
        Comments: async ({ article }: { article: string }) => {
          const post = this.get(`t3_${article}`);
          const children = this.repliesTo(post).map((comment) => ({ kind: "t1", data: wire(comment) }));
          return { listings: [listing([wire(post)]), { data: { children } }] };
        },
      },
      Moderation: {
        Distinguish: async ({ id, sticky }: { id: string; sticky: boolean }) =>
          answer(await this.change("pin", () => Object.assign(this.get(id), { stickied: sticky }))),
      },
      Subreddits: {
        AboutWhere: async ({ user }: { user: string }) =>
          listing(this.moderators.has(user) ? [{ id: `t2_${user}`, date: 1, modPermissions: ["all"] }] : []),
      },
      Users: {
        UserDataByAccountIds: async ({ ids }: { ids: string }) => ({
          users: Object.fromEntries(ids.split(",").map((id) => [id, { name: id.slice("t2_".length), createdUtc: 1 }])),
        }),
        UserWhere: async ({ username }: { username: string }) =>
          listing(this.posts.filter((post) => post.author === username).reverse().map(wire)),
      },
    };
    const theirs = Object.entries(new RedditPluginMock().getPluginRegistrations());
    return Object.fromEntries(theirs.map(([name, mock]) => [name, ours[required(name.split(".").at(-1))] ?? mock]));
  }

  readonly comment = async (request: { thingId: string; text: string; runAs: RunAs }, metadata: Metadata) => {
    const { subreddit, user } = origin(metadata);
    const author = request.runAs === RunAs.USER ? required(user) : CONFIG.name;
    const fields = { subreddit, author, text: request.text, parentId: request.thingId };
    return answer(await this.change("comment", () => this.create(fields)));
  };

  private async create(fields: Omit<Thing, "id" | "postId">) {
    const thing = this.add(fields);
    await this.onCreate(thing);
    return thing;
  }

  private async change<T>(method: Parameters<FakeReddit["inject"]>[0], make: () => T) {
    const fault = this.inject(method);
    const made = fault === "fail" ? undefined : await make();
    if (fault) throw new Error("HTTP 500: injected");
    return required(made);
  }
}

function wire({ id, subreddit, author, text, body, parentId, postId, stickied }: Thing) {
  const permalink = `/r/${subreddit}/comments/${postId.slice("t3_".length)}/`;
  const shared = { subreddit, subredditId: `t5_${subreddit}`, author, permalink, stickied, createdUtc: 1 };
  const own = parentId ? { body: text, parentId, linkId: postId } : { title: text, selftext: body, url: permalink };
  return { id: id.slice("t3_".length), ...shared, ...own };
}

function listing(items: object[]) {
  return { data: { children: items.map((data) => ({ data })) } };
}

function answer(thing: Thing) {
  return { json: { errors: [], data: { things: [{ data: wire(thing) }] } } };
}
