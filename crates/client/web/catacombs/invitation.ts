// Inviting friends: buttons that copy what the game shows, and an address that leads back into the room.

import { element } from "./element.ts";

export interface Invitation {
  code: string;
  link: string;
  ssh: string | null;
}

/** The room that the page's address asks for. */
export function invitedRoom() {
  return new URLSearchParams(location.search).get("room");
}

/** A reload then comes back to the room, and the address itself is an invitation. */
export function rememberRoom(code: string | null) {
  if (code === invitedRoom()) return;
  history.replaceState(null, "", code === null ? location.pathname : `?room=${code}`);
}

export class InvitationBar {
  private readonly bar = element("#invitation");
  private shown?: string;

  show(invitation: Invitation | null) {
    this.bar.hidden = invitation === null;
    if (invitation?.link === this.shown) return;
    this.shown = invitation?.link;
    if (invitation === null) return;
    const { code, link, ssh } = invitation;
    const buttons = [copyButton("link", link), ssh !== null && copyButton("ssh line", ssh), copyButton("code", code), "share" in navigator && shareButton(link)];
    this.bar.replaceChildren(...buttons.filter((it) => it !== false));
  }
}

function button(label: string, press: (button: HTMLButtonElement) => Promise<void>) {
  const made = Object.assign(document.createElement("button"), { className: "button", textContent: label });
  made.addEventListener("click", () => void press(made));
  return made;
}

function copyButton(name: string, text: string) {
  return button(`Copy ${name}`, async (pressed) => {
    pressed.textContent = (await copy(text)) ? `Copied ${name}` : "Cannot copy";
  });
}

function shareButton(url: string) {
  // Closing the sheet rejects, and is no fault.
  return button("Share", () => navigator.share({ text: "Come down the Catacombs with me.", url }).catch(() => {}));
}

async function copy(text: string) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page on plain HTTP has no clipboard, but may still copy what is selected.
    const source = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "copied" });
    document.body.append(source);
    source.select();
    const isCopied = document.execCommand("copy");
    source.remove();
    return isCopied;
  }
}
