// Calls the node. The token stays in this tab and is sent by hand, so no other site's page can cause a call with it.

const TOKEN = "tidemark-token";

export const session = {
  token: () => sessionStorage.getItem(TOKEN),
  begin: (token) => sessionStorage.setItem(TOKEN, token),
  end: () => sessionStorage.removeItem(TOKEN),
};

/** A failure, in the form of the problems that a status carries. Status 0 says that nothing answered. */
export class Problem extends Error {
  constructor(status, cause, remedy) {
    super(cause);
    Object.assign(this, { status, cause, remedy });
  }
}

async function send(method, path, body, seconds) {
  let response, text;
  try {
    response = await fetch(path, {
      method,
      // With credentials, a 401 would open the browser's own password dialog.
      credentials: "omit",
      headers: { Authorization: `Bearer ${session.token()}`, ...(body && { "Content-Type": "application/json" }) },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(seconds * 1000),
    });
    text = await response.text();
  } catch {
    throw new Problem(0, "The node does not answer.", "What is shown may be out of date.");
  }
  if (response.ok) return text;
  const problem = response.headers.get("Content-Type")?.includes("problem+json") ? JSON.parse(text) : {};
  throw new Problem(response.status, problem.detail ?? `The call failed with status ${response.status}.`, problem.remedy);
}

export const get = async (path) => JSON.parse(await send("GET", path, undefined, 40));

export const post = async (path, body) => JSON.parse((await send("POST", path, body, 600)) || "null");

export const pathOf = ({ kind, name }) => `v1/${kind}s/${encodeURIComponent(name)}`;

/** Starts long work and follows it until `isOver` says so. */
export async function follow(path, body, isOver) {
  let report = await post(path, body);
  while (!isOver(report)) report = await get(`${path}/${report.id}?wait=10`);
  return report;
}

const CELL = /(?:"([^"]*(?:""[^"]*)*)"|([^,\n]*))(,|\n)/gy;

/** A store's rows as text, with null for NULL. They come as CSV, since JSON.parse would round big numbers. */
export async function rows(path, parameters) {
  const query = new URLSearchParams([["format", "csv"], ["raw", "true"], ...parameters]);
  const lines = [[]];
  for (const [, quoted, bare, end] of (await send("GET", `${path}?${query}`, undefined, 120)).matchAll(CELL)) {
    lines.at(-1).push(quoted?.replaceAll('""', '"') ?? (bare || null));
    if (end === "\n") lines.push([]);
  }
  return { columns: lines[0], rows: lines.slice(1, -1) };
}
