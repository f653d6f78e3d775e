// Something to read while the game loads.

const TIPS = [
  "The top comments are the elites, and their replies are the pack.",
  "Attacks aim themselves. Spend your attention on not being hit.",
  "A dodge passes through anything, and you have three.",
  "Shield stops three hits, and is back in twelve seconds.",
  "Each kill puts two seconds back on the clock.",
  "Your gold outlives you. Spend it in the Vault.",
  "Everyone gets the same daily dungeon, and races its best run's ghost.",
];

export function showTip() {
  document.getElementById("tip")?.replaceChildren(`Tip: ${TIPS[Math.floor(Math.random() * TIPS.length)]}`);
}
