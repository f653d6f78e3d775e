// How every dialog behaves: the browser's Back closes it, and closing it arms no button.

/** The states of two history entries: the page's own, and one above it that Back can use up. */
const PAGE = "page";
const DIALOG = "dialog";

/** Call once for a page. */
export function manageDialogs() {
  releaseOpeners();
  reportClosing();
  // A frame's history is its host's, and so is the way back from Reddit's own web view.
  if (window === top && !("grudgeballReddit" in window)) closeOnBack();
}

/**
 * A browser gives the focus back to the button that opened a dialog. Someone who reached it by keys
 * needs that. Someone who tapped it means the game by their next Space, and would open the dialog again.
 */
function releaseOpeners() {
  let tapped: HTMLElement | null = null;
  const remember = ({ target, detail }: MouseEvent) => {
    if (!(target instanceof Element) || target.closest("dialog")) return;
    // A click that no pointer made has a count of 0.
    tapped = detail > 0 ? target.closest("button") : null;
  };
  addEventListener("click", remember, { capture: true });
  onToggle((dialog) => {
    if (!dialog.open) tapped?.blur();
  });
}

/** The browser's `close` event can come after the player's next key, which the sheet would then swallow. */
function reportClosing() {
  onToggle((dialog) => {
    if (!dialog.open) dialog.dispatchEvent(new Event("shut"));
  });
}

/**
 * A dialog that closes in another way leaves its entry for the next one: to go back then would race
 * with whatever the page does next. Back passes through such an entry, so one press still leaves.
 */
function closeOnBack() {
  onToggle(() => {
    if (!topDialog() || history.state === DIALOG) return;
    history.replaceState(PAGE, "");
    history.pushState(DIALOG, "");
  });
  addEventListener("popstate", ({ state }) => {
    if (state !== PAGE) return;
    const dialog = topDialog();
    if (dialog) dialog.close();
    else history.back();
  });
}

function topDialog() {
  return [...document.querySelectorAll<HTMLDialogElement>("dialog[open]")].pop();
}

function onToggle(react: (dialog: HTMLDialogElement) => void) {
  const changes = new MutationObserver((records) => {
    for (const { target } of records) if (target instanceof HTMLDialogElement) react(target);
  });
  changes.observe(document.body, { subtree: true, attributeFilter: ["open"] });
}
