/** Reads a route that a page can do without. Null if the server refuses or does not answer. */
export async function ask<Answer>(route: string) {
  try {
    const response = await fetch(`/api/${route}`);
    return response.ok ? ((await response.json()) as Answer) : null;
  } catch {
    return null;
  }
}
