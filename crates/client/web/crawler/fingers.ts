// A browser makes no click of a tap while another finger is down, as a thumb on the stick often is.

/** Lets such a tap press a dialog's button. The buttons of the fight have their own way. */
export function pressUnderSecondFinger() {
  let hasCompany = false;
  addEventListener("touchstart", ({ touches }) => (hasCompany = touches.length > 1));
  const lift = (event: TouchEvent) => {
    const touch = event.changedTouches[0];
    const button = event.target instanceof Element ? event.target.closest<HTMLElement>("dialog button") : null;
    // A touch that has scrolled cannot be cancelled.
    if (!hasCompany || !touch || !button || !event.cancelable) return;
    if (!button.contains(document.elementFromPoint(touch.clientX, touch.clientY))) return;
    event.preventDefault();
    button.click();
  };
  addEventListener("touchend", lift, { passive: false });
}
