// The Reddit API, at the level of Devvit's plugins, so that its real client runs on top. Devvit's
// own mock has no comments, listings or moderators.

import { RunAs } from "@devvit/protos/json/devvit/plugin/redditapi/common/common_msg.js";
import { FlairDefinition } from "@devvit/protos/types/devvit/plugin/redditapi/flair/flair_svc.js";
import { LinksAndCommentsDefinition } from "@devvit/protos/types/devvit/plugin/redditapi/linksandcomments/linksandcomments_svc.js";
import { ListingsDefinition } from "@devvit/protos/types/devvit/plugin/redditapi/listings/listings_svc.js";
import { ModerationDefinition } from "@devvit/protos/types/devvit/plugin/redditapi/moderation/moderation_svc.js";
import { SubredditsDefinition } from "@devvit/protos/types/devvit/plugin/redditapi/subreddits/subreddits_svc.js";
import { UsersDefinition } from "@devvit/protos/types/devvit/plugin/redditapi/users/users_svc.js";
import { UserActionsDefinition } from "@devvit/protos/types/devvit/plugin/useractions/useractions.js";
import { RedditPluginMock } from "@devvit/reddit/test";
import { CONFIG, type Metadata, origin, required } from "./app.ts";
import { serve } from "./shapes.ts";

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
  score?: number;
  stickied?: boolean;
  spoiler?: boolean;
  postData?: object;
  styles?: { shareImageUrl: string; backgroundColor: string };
}

interface Submission {
  title: string;
  richtextFallback: string;
  postData: { splash: { entry: string }; developerData?: object };
  customPostStyles: Thing["styles"];
}

export const MODERATOR = "marge";
const MAX_POST_DATA_BYTES = 2_000;

export class FakeReddit {
  readonly things = new Map<string, Thing>();
  readonly moderators = new Set([MODERATOR]);
  readonly banned = new Set<string>();
  readonly members = new Set<string>();
  readonly flair = new Map<string, string>();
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
  plugins(faults: string[]) {
    const update = (id: string, fields: Partial<Thing>) => void Object.assign(this.get(id), fields);
    const posts = {
      // It ignores `spoiler`, as Reddit has done.
      SubmitCustomPost: async (submission: Submission, metadata: Metadata) => {
        const { title: text, richtextFallback: body, postData: { splash, developerData: postData }, customPostStyles: styles } = submission;
        if (JSON.stringify(postData ?? {}).length > MAX_POST_DATA_BYTES) throw new Error("HTTP 400: too much post data");
        const fields = { subreddit: origin(metadata).subreddit, author: CONFIG.name, text, body, postData, styles, ...splash };
        const { id } = await this.change("post", () => this.create(fields));
        return { json: { errors: [], data: { id: id.slice("t3_".length) } } };
      },
      Comment: this.comment,
      EditUserText: async ({ thingId, text }: { thingId: string; text: string }) =>
        answer(await this.change("edit", () => Object.assign(this.get(thingId), { text }))),
      Info: ({ thingIds }: { thingIds: string[] }) =>
        listing(thingIds.map((id) => ({ ...wire(this.get(id)), numComments: this.repliesTo(this.get(id)).length }))),
      Del: ({ id }: { id: string }) => void this.things.delete(id),
      Spoiler: ({ id }: { id: string }) => update(id, { spoiler: true }),
      SetSubredditSticky: ({ id, state }: { id: string; state: boolean }) => update(id, { stickied: state }),
    };
    const listings = {
      Comments: ({ article }: { article: string }) => {
        const post = this.get(`t3_${article}`);
        const under = (parent: Thing): object => ({
          data: { children: this.repliesTo(parent).map((reply) => ({ kind: "t1", data: { ...wire(reply), replyList: under(reply) } })) },
        });
        return { listings: [listing([wire(post)]), under(post)] };
      },
    };
    const moderation = {
      Distinguish: async ({ id, sticky }: { id: string; sticky: boolean }) =>
        answer(await this.change("pin", () => Object.assign(this.get(id), { stickied: sticky }))),
    };
    const subreddits = {
      AboutWhere: ({ where, user }: { where: "banned" | "moderators"; user: string }) =>
        listing(this[where].has(user) ? [{ id: `t2_${user}`, date: 1, modPermissions: ["all"] }] : []),
      SubredditAbout: ({ subreddit }: { subreddit: string }) => ({
        data: { id: subreddit, displayName: subreddit, createdUtc: 1, subredditType: "public" },
      }),
      Subscribe: (_: object, metadata: Metadata) => void this.members.add(required(origin(metadata).user)),
    };
    const users = {
      UserAbout: ({ username }: { username: string }) => ({ data: { id: username, name: username, createdUtc: 1 } }),
      UserDataByAccountIds: ({ ids }: { ids: string }) => ({
        users: Object.fromEntries(ids.split(",").map((id) => [id, { name: id.slice("t2_".length), createdUtc: 1 }])),
      }),
      UserWhere: ({ username }: { username: string }) =>
        listing(this.posts.filter((post) => post.author === username).reverse().map(wire)),
    };
    const flair = {
      SelectFlair: ({ name, text }: { name: string; text: string }) => void this.flair.set(name, text),
      FlairList: ({ name }: { name: string }) => ({ users: [{ user: name, flairText: this.flair.get(name) }] }),
    };
    return {
      ...new RedditPluginMock().getPluginRegistrations(),
      ...serve(LinksAndCommentsDefinition, posts, faults),
      ...serve(ListingsDefinition, listings, faults),
      ...serve(ModerationDefinition, moderation, faults),
      ...serve(SubredditsDefinition, subreddits, faults),
      ...serve(UsersDefinition, users, faults),
      ...serve(FlairDefinition, flair, faults),
      ...serve(UserActionsDefinition, { Comment: this.comment }, faults),
    };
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

function wire({ id, subreddit, author, text, body, parentId, postId, score, stickied, spoiler }: Thing) {
  const permalink = `/r/${subreddit}/comments/${postId.slice("t3_".length)}/`;
  const shared = { subreddit, subredditId: `t5_${subreddit}`, author, permalink, score, stickied, createdUtc: 1 };
  const own = parentId ? { body: text, parentId, linkId: postId } : { title: text, selftext: body, url: permalink, spoiler };
  return { id: id.slice("t3_".length), ...shared, ...own };
}

function listing(items: object[]) {
  return { data: { children: items.map((data) => ({ data })) } };
}

function answer(thing: Thing) {
  return { json: { errors: [], data: { things: [{ data: wire(thing) }] } } };
}
