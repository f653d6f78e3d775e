// Asks for the invitation code. The server shows this page in place of any other, so a reload leads on.

const form = document.querySelector("form");
const field = document.querySelector("input");
const error = document.getElementById("error");

/** Gives what to tell the visitor, or null once they are in. */
async function give(code: string) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch("/api/invitation", { method: "POST", headers, body: JSON.stringify({ code }) });
    if (!response.ok) return ((await response.json()) as { message: string }).message;
    const isIn = (await fetch("/api/community")).ok;
    return isIn ? null : "That is the code, but this browser blocks cookies. Allow them for this site.";
  } catch {
    return "The game did not answer. Check your connection.";
  }
}

function onwards() {
  if (location.pathname.startsWith("/invitation")) location.replace("/");
  else location.reload();
}

async function submit() {
  const refusal = await give(field?.value ?? "");
  if (refusal === null) onwards();
  else error?.replaceChildren(refusal);
}

form?.addEventListener("submit", (event) => {
  event.preventDefault();
  void submit();
});

if (new URLSearchParams(location.search).has("invite")) {
  error?.replaceChildren("The code in that link is not the right one any more.");
}

// A player's link to another device lets that device in.
const link = new URLSearchParams(location.hash.slice(1)).get("carry");
if (link && (await give(link)) === null) onwards();

export {};
