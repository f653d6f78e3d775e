import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

const DISABLED_FEATURES = [
  // The address bar's pop-ups, which cost each test two seconds of CPU though nobody sees them.
  ...["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"],
  ...["InitialWebUI", "WebUIReloadButton", "PreloadTopChromeWebUI"],
  // Our flag replaces Playwright's own, so it repeats what keeps tests steady and off the network.
  ...["AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding"],
  ...["AvoidCorsURLLoaderRestartOnRedirect", "ThirdPartyStoragePartitioning", "HttpsUpgrades"],
  ...["HttpsFirstBalancedModeAutoEnable", "LensOverlay", "MediaRouter", "Translate"],
  ...["NetworkTimeServiceQuerying", "OptimizationHints"],
];

/** Launch options for the Chromium in `$CHROMIUM` or on PATH, kept off the network. */
export function chromiumLaunchOptions() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath) {
    throw new Error(
      "No Chromium is on PATH. Run `sudo apt-get install chromium`, or set CHROMIUM to a browser's path.",
    );
  }
  return {
    executablePath,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      `--disable-features=${DISABLED_FEATURES.join()}`,
    ],
  };
}
