// The digest's buttons, which copy a day's lines.

for (const button of document.querySelectorAll<HTMLElement>("[data-text]")) {
  button.addEventListener("click", () => void copy(button));
}

/** A page on plain HTTP has no clipboard, so there the lines are selected. */
async function copy(button: HTMLElement) {
  try {
    await navigator.clipboard.writeText(button.dataset.text ?? "");
    button.textContent = "Copied";
  } catch {
    getSelection()?.selectAllChildren(button.parentElement ?? button);
    button.textContent = "Selected. Now copy it";
  }
}

export {};
