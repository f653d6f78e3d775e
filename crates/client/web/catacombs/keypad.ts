// On-screen keys: arrows, a button for each thing that can be done now, and a field for text.

import { element } from "./element.ts";
import type { Invitation } from "./invitation.ts";

export interface Controls {
  hints: { key: string; label: string }[];
  /** What the game is asking for, when it takes text. */
  field: string | null;
  /** The code of the room that the player is in or bound for. */
  room: string | null;
  invitation: Invitation | null;
}

const BYTES: Record<string, string> = {
  "↑": "\x1b[A",
  "↓": "\x1b[B",
  "→": "\x1b[C",
  "←": "\x1b[D",
  Enter: "\r",
  Esc: "\x1b",
};
/** It answers a question. Its button goes where the arrows were, far from the one that asked. */
const CONFIRM_KEY = "Y";
/** With more buttons than this the arrows make way. What they pick can be tapped on the screen. */
const MAX_ACTIONS_BESIDE_ARROWS = 8;
const ERASE_LINE = "\x15";
const REPEAT_DELAY_MS = 300;
const REPEAT_MS = 70;

export class Keypad {
  private readonly arrows = element("#arrows");
  private readonly actions = element("#actions");
  private readonly confirm = element("#confirm");
  private readonly form = element("#form");
  private readonly field = element<HTMLInputElement>("#field");
  private repeat?: number;

  constructor(private readonly type: (keys: string) => void) {
    for (const button of this.arrows.querySelectorAll("button")) {
      const key = button.dataset.key ?? "";
      button.addEventListener("pointerdown", () => this.hold(key, REPEAT_DELAY_MS));
      // A click that no pointer made comes from a keyboard or a screen reader.
      button.addEventListener("click", ({ detail }) => detail === 0 && this.press(key));
    }
    for (const release of ["pointerup", "pointercancel", "blur"]) {
      addEventListener(release, () => clearTimeout(this.repeat));
    }
    this.arrows.addEventListener("contextmenu", (event) => event.preventDefault());
    // A phone's keyboard rewrites whole words, so the line is sent anew each time.
    this.field.addEventListener("input", () => type(`${ERASE_LINE}\x1b[200~${this.field.value}\x1b[201~`));
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.press("Enter");
      // A refusal may be under the phone's keyboard.
      this.field.blur();
    });
  }

  /** Whether a phone's keyboard may be up. */
  get isTyping() {
    return document.activeElement === this.field;
  }

  show({ hints, field }: Controls) {
    const opens = field !== null && this.form.hidden;
    this.form.hidden = field === null;
    const confirms = hints.filter(({ key }) => key === CONFIRM_KEY);
    const actions = hints.filter(({ key }) => key !== CONFIRM_KEY && !/[←↑→↓]/.test(key));
    this.confirm.hidden = confirms.length === 0;
    const needsArrows = hints.some(({ key }) => key.includes("↑")) && actions.length <= MAX_ACTIONS_BESIDE_ARROWS;
    this.arrows.hidden = !needsArrows;
    this.field.ariaLabel = this.field.placeholder = field ?? "";
    if (opens) {
      this.field.value = "";
      // Only for a finger: with a keyboard, the keys go on reaching the terminal.
      if (matchMedia("(pointer: coarse)").matches) this.field.focus();
    }
    this.confirm.replaceChildren(...confirms.map((hint) => this.button(hint)));
    this.actions.replaceChildren(...actions.map((hint) => this.button(hint)));
  }

  private button({ key, label }: Controls["hints"][number]) {
    const button = Object.assign(document.createElement("button"), { className: "button", textContent: label });
    button.dataset.key = key;
    button.addEventListener("click", () => this.press(key));
    return button;
  }

  private press(key: string) {
    this.type(BYTES[key] ?? key.toLowerCase());
  }

  private hold(key: string, waitMs: number) {
    clearTimeout(this.repeat);
    this.press(key);
    this.repeat = window.setTimeout(() => this.hold(key, REPEAT_MS), waitMs);
  }
}
