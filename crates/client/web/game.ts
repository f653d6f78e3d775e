// Starts the wasm, and says so if it cannot.

import init from "./game_glue.js";

const curtain = document.getElementById("boot");
const status = document.getElementById("boot-status");
const retry = document.getElementById("boot-retry");

try {
  await init({ module_or_path: "game_bg.wasm" });
  curtain?.remove();
} catch (error) {
  console.error(error);
  status?.replaceChildren(
    "WebAssembly" in window
      ? "The game did not load. Check your connection."
      : "Grudgeball needs WebAssembly, which this browser has turned off.",
  );
  retry?.removeAttribute("hidden");
  retry?.addEventListener("click", () => location.reload());
}
