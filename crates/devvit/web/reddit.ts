// What a page can ask of Reddit. The build loads this first in each page, and `host.rs` finds it.

import { canRunAsUser, connectRealtime, context, showLoginPrompt } from "@devvit/web/client";

let lastPress: Event | undefined;
for (const type of ["click", "keydown"]) addEventListener(type, (event) => (lastPress = event), true);

const grudgeballReddit = {
  isVisitor: () => !context.userId,

  logIn: showLoginPrompt,

  /** Reddit asks the player once, and only in answer to something that they have pressed. */
  mayComment: async () => lastPress !== undefined && (await canRunAsUser(lastPress)),

  /** Repeats each message of a realtime channel as an event of that name on the window. */
  relay(channel: string) {
    const onMessage = (message: unknown) =>
      dispatchEvent(new MessageEvent(channel, { data: JSON.stringify(message) }));
    connectRealtime({ channel, onMessage });
  },
};

Object.assign(globalThis, { grudgeballReddit });
