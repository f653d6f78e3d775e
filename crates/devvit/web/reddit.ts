// What a page can ask of Reddit. The build loads this first in each page, and `host.rs` finds it.

import { canRunAsUser, connectRealtime, context, disconnectRealtime, showLoginPrompt, showShareSheet } from "@devvit/web/client";
import { takeChallenge } from "./challenge.ts";

let challenge: string | undefined;
let joined: string | undefined;
let lastPress: Event | undefined;
for (const type of ["click", "keydown"]) addEventListener(type, (event) => (lastPress = event), true);

const grudgeballReddit = {
  isVisitor: () => !context.userId,

  logIn: showLoginPrompt,

  sharedQuery: () => (challenge ??= takeChallenge()),

  share: (text: string, query: string) => showShareSheet({ title: "Grudgeball", text, data: query || undefined }),

  /** Reddit asks the player once, and only in answer to something that they have pressed. */
  mayComment: async () => lastPress !== undefined && (await canRunAsUser(lastPress)),

  /** Repeats each message of a realtime channel as an event on the window, and leaves any other. */
  relay(channel: string, event: string) {
    if (channel === joined) return;
    if (joined) disconnectRealtime(joined);
    joined = channel;
    const onMessage = (message: unknown) =>
      dispatchEvent(new MessageEvent(event, { data: JSON.stringify(message) }));
    connectRealtime({ channel, onMessage });
  },
};

Object.assign(globalThis, { grudgeballReddit });
