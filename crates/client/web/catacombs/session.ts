// The site's cookie, which makes this browser the same player as in the other games.

export interface Standing {
  /** The site has only just signed them up. */
  isNew?: boolean;
  /** For a visitor who has no cookie: why, and what to do about it. */
  whyGuest?: string;
}

const COOKIELESS: Standing = {
  whyGuest: "Your browser blocks cookies, so you play as a guest. To keep your record, allow cookies for this site and reload.",
};

/** A proxy answered in the server's place. The message is for the player. */
export class ProxyError extends Error {
  constructor(status: number) {
    super(status === 429 ? "There are too many requests from here. Trying again…" : "The server is not answering. Trying again…");
  }
}

/** The player's own cookie is hidden from scripts. `src/browser/cookies.rs` tries the same one. */
const PROBE = "cookie-check=1";

/** Set once a cookie that the server sent did not come back, so that no more accounts are made. */
let wasLost = false;

/** Signs a visitor up, unless the browser would lose the account. */
export async function signUp(signal: AbortSignal): Promise<Standing> {
  const isVisitor = async () => (await call("api/me", { signal })).me === null;
  if (!(await isVisitor())) return {};
  if (wasLost || !keepsProbe()) return COOKIELESS;
  const { status, message } = await call("api/session", { method: "POST", headers: { "content-type": "application/json" }, body: "{}", signal });
  if (status !== "ok") return { whyGuest: `${message} Until you reload, you play as a guest.` };
  wasLost = await isVisitor();
  return wasLost ? COOKIELESS : { isNew: true };
}

async function call(path: string, request: RequestInit): Promise<{ status: string; message?: string; me?: object | null }> {
  const response = await fetch(path, request);
  return response.json().catch(() => Promise.reject(new ProxyError(response.status)));
}

function keepsProbe() {
  document.cookie = `${PROBE}; Max-Age=60; SameSite=Lax`;
  return document.cookie.split("; ").includes(PROBE);
}
