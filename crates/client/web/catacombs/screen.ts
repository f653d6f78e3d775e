// xterm.js, in the largest type at which the game fits.

import { Unicode11Addon } from "@xterm/addon-unicode11";
import { Terminal } from "@xterm/xterm";

export interface Size {
  columns: number;
  rows: number;
}

/** The least that the game's two layouts need. */
const WIDE: Size = { columns: 80, rows: 24 };
const TALL: Size = { columns: 44, rows: 30 };
const FONT = 'ui-monospace, Menlo, "Cascadia Mono", Consolas, "DejaVu Sans Mono", "Liberation Mono", monospace';
const FONT_PX = { least: 5, most: 24, step: 0.25 };
/** The server keeps less than this of a paste. */
const MAX_PASTE_CHARACTERS = 2_000;
/** The game's background is colour 232 of 256, and the theme's list starts at 16. */
const NIGHT_INDEX = 232 - 16;
/** A finger that moves further is not tapping. */
const TAP_SLOP_PX = 12;

interface Listener {
  typed(keys: string): void;
  resized(): void;
  /** Whether the box is only low for now, under a phone's keyboard. */
  isCropped(): boolean;
}

export class Screen {
  private readonly terminal: Terminal;
  private fitted = { width: 0, height: 0 };

  constructor(
    private readonly box: HTMLElement,
    private readonly listener: Listener,
  ) {
    const background = getComputedStyle(box).getPropertyValue("--night").trim();
    const extendedAnsi: string[] = [];
    extendedAnsi[NIGHT_INDEX] = background;
    const terminal = (this.terminal = new Terminal({
      allowProposedApi: true,
      fontFamily: FONT,
      scrollback: 0,
      theme: { background, extendedAnsi },
    }));
    // Emoji are two cells wide, as the server counts them.
    terminal.loadAddon(new Unicode11Addon());
    terminal.unicode.activeVersion = "11";
    terminal.open(box);
    // Tab leaves the terminal, the browser keeps its shortcuts, and a tap raises no keyboard.
    terminal.attachCustomKeyEventHandler(({ key, ctrlKey, altKey }) => !/^(Tab|F\d+)$/.test(key) && (!ctrlKey || altKey));
    terminal.textarea?.setAttribute("inputmode", "none");
    terminal.onData((keys) => listener.typed(shorten(keys)));
    terminal.onResize(() => listener.resized());
    this.watchTaps();
    addEventListener("keydown", (event) => this.catchStrayKey(event));
    new ResizeObserver(() => this.fit()).observe(box);
  }

  get size(): Size {
    return { columns: this.terminal.cols, rows: this.terminal.rows };
  }

  write(bytes: Uint8Array) {
    this.terminal.write(bytes);
  }

  focus() {
    this.terminal.focus();
  }

  /** The terminal's own mouse mode would stop a drag from selecting text. */
  private watchTaps() {
    let down: PointerEvent | undefined;
    this.box.addEventListener("pointerdown", (event) => (down = event), { capture: true });
    const onUp = ({ button, clientX: x, clientY: y }: PointerEvent) => {
      const drawn = this.box.querySelector(".xterm-screen")?.getBoundingClientRect();
      if (!drawn || !down || button !== 0 || Math.hypot(x - down.clientX, y - down.clientY) > TAP_SLOP_PX) return;
      const column = Math.ceil(((x - drawn.left) / drawn.width) * this.terminal.cols);
      const row = Math.ceil(((y - drawn.top) / drawn.height) * this.terminal.rows);
      if (column > 0 && row > 0) this.listener.typed(`\x1b[<0;${column};${row}M`);
    };
    this.box.addEventListener("pointerup", onUp, { capture: true });
  }

  /** A key that nothing else on the page has a use for is the game's, wherever the focus has gone. */
  private catchStrayKey(event: KeyboardEvent) {
    const { target, key, ctrlKey, metaKey } = event;
    const isTaken = target instanceof Element && target.matches(key === "Enter" || key === " " ? "input, textarea, button, a" : "input, textarea");
    if (isTaken || ctrlKey || metaKey || key === "Tab" || key === "Shift") return;
    this.focus();
    if (this.terminal.textarea?.dispatchEvent(new KeyboardEvent(event.type, event)) === false) event.preventDefault();
  }

  private fit() {
    const { clientWidth: width, clientHeight: height } = this.box;
    if (this.listener.isCropped() && width === this.fitted.width && height < this.fitted.height) return;
    this.fitted = { width, height };
    // A cell is about 0.6 of the type's size across, and 1.15 down.
    const largestPx = ({ columns, rows }: Size) => Math.min(width / columns / 0.6, height / rows / 1.15);
    // The wide layout shows the whole map, so it is worth slightly smaller type.
    const layout = largestPx(TALL) > 1.15 * largestPx(WIDE) ? TALL : WIDE;
    const drawn = this.box.querySelector<HTMLElement>(".xterm-screen");
    const overflows = () => drawn && (drawn.offsetWidth > width || drawn.offsetHeight > height);

    this.terminal.resize(layout.columns, layout.rows);
    let px = Math.max(FONT_PX.least, Math.min(FONT_PX.most, largestPx(layout)));
    this.terminal.options.fontSize = px;
    while (px > FONT_PX.least && overflows()) this.terminal.options.fontSize = px -= FONT_PX.step;
    if (drawn?.offsetHeight) {
      const spareRows = Math.floor(((height - drawn.offsetHeight) * layout.rows) / drawn.offsetHeight);
      this.terminal.resize(layout.columns, layout.rows + Math.max(0, spareRows));
    }
  }
}

/** Keeps both ends of a paste, which mark it as one. */
function shorten(keys: string) {
  return keys.length > MAX_PASTE_CHARACTERS ? keys.slice(0, MAX_PASTE_CHARACTERS) + keys.slice(-8) : keys;
}
