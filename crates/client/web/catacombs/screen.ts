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

export class Screen {
  private readonly terminal: Terminal;

  constructor(
    private readonly box: HTMLElement,
    listener: { typed(keys: string): void; resized(): void },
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
    box.addEventListener("click", () => this.focus());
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

  private fit() {
    const { clientWidth: width, clientHeight: height } = this.box;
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
