// The one rule against double presses: a control that has just appeared or moved under the pointer
// takes no press. A control that stayed put takes as many as it is given.
//
// When a press changes what lies under it, an unseen shield covers that spot for a moment. Being an
// element, it stops every kind of pointer event, and a test's browser waits for it as for any cover.

/** From the end of one press to the start of the next, a double tap takes no longer than this. */
const DOUBLE_TAP_MS = 400;
const CONTROLS = "button, a, label, input, textarea, select, summary";
const SHIELD = "press-shield";

/** Call once for a page. */
export function guardPresses() {
  addEventListener("pointerup", watchSpot, { capture: true });
}

function watchSpot({ target, clientX: x, clientY: y }: PointerEvent) {
  if (!(target instanceof Element) || target.matches(`.${SHIELD}`)) return;
  // `sheet.css` puts a question in the other half of the screen.
  if (!target.closest(".question")) document.body.dataset.pressed = y < innerHeight / 2 ? "high" : "low";

  const pressed = describe(elementAt(x, y));
  const shield = makeShield(x, y);
  const changes = new MutationObserver(() => {
    const present = elementAt(x, y);
    if (describe(present) === pressed) return;
    // While a dialog is open, nothing outside it can be hit.
    const parent = present?.closest("dialog") ?? document.body;
    if (shield.parentNode === parent) return;
    parent.append(shield);
    if (shield.popover) shield.showPopover();
  });
  changes.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  setTimeout(() => {
    changes.disconnect();
    shield.remove();
  }, DOUBLE_TAP_MS);
}

function elementAt(x: number, y: number) {
  return document.elementsFromPoint(x, y).find((element) => !element.matches(`.${SHIELD}`));
}

/**
 * What a press on an element would mean. Nodes cannot tell, since a page may draw the same button
 * anew or reuse one for the next row. So a control is known by its name, its row and its list's length.
 */
function describe(element: Element | undefined) {
  const control = element?.closest(CONTROLS);
  if (!control) return "";
  // A title stays as it is while a count on its button changes.
  const name = control.getAttribute("aria-label") ?? control.getAttribute("title") ?? control.textContent;
  const row = control.closest("li");
  return JSON.stringify([control.tagName, name, row?.textContent, row?.parentElement?.childElementCount]);
}

function makeShield(x: number, y: number) {
  const shield = document.createElement("span");
  shield.className = SHIELD;
  // A popover is placed by the screen even in a dialog that is sliding in.
  shield.setAttribute("popover", "manual");
  shield.style.left = `${x}px`;
  shield.style.top = `${y}px`;
  // Or the press would take the focus away, and select a word.
  shield.addEventListener("mousedown", (event) => event.preventDefault());
  return shield;
}
