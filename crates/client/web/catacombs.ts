// Catacombs in a browser: the server draws the same screens as over SSH, and this page shows them.

import { Connection } from "./catacombs/connection.ts";
import { element } from "./catacombs/element.ts";
import { InvitationBar, rememberRoom } from "./catacombs/invitation.ts";
import { Keypad } from "./catacombs/keypad.ts";
import { Screen } from "./catacombs/screen.ts";
import { hideClosedGames, loadCommunity } from "./shared/community.ts";
import { guardPresses } from "./shared/presses.ts";

guardPresses();
void loadCommunity().then(hideClosedGames);

const curtain = element("#curtain");
const again = element("#again");

const screen = new Screen(element("#screen"), {
  typed: (keys) => connection.type(keys),
  resized: () => connection.resize(screen.size),
  isCropped: () => keypad.isTyping,
});
const keypad = new Keypad((keys) => connection.type(keys));
const invitationBar = new InvitationBar();

const connection: Connection = new Connection({
  identified({ whyGuest }) {
    element("#guest").hidden = whyGuest === undefined;
    element("#guest").textContent = whyGuest ?? "";
  },
  opened() {
    connection.resize(screen.size);
    screen.focus();
  },
  drew(bytes) {
    curtain.hidden = true;
    screen.write(bytes);
  },
  offered(controls) {
    keypad.show(controls);
    invitationBar.show(controls.invitation);
    rememberRoom(controls.room);
  },
  greeted(sshPort) {
    element("#ssh").hidden = sshPort === null;
    element("#ssh code").textContent = `ssh ${sshPort === 22 ? "" : `-p ${sshPort} `}${location.hostname}`;
  },
  closed(message, isFinal) {
    element("#status").textContent = message;
    curtain.hidden = false;
    again.hidden = !isFinal;
    if (isFinal) again.focus();
  },
});

again.addEventListener("click", () => {
  again.hidden = true;
  void connection.open();
});
void connection.open();
