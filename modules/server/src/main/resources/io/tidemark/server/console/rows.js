// A store's rows or change log, searched by key and paged.

import { get, pathOf, rows } from "./api.js";
import { h } from "./dom.js";
import { shortened } from "./format.js";
import { badge, button, empty, pager, problem, table, value } from "./parts.js";

const PAGE = 50;
const LONGEST_CELL = 2000;
const MOST_REQUESTS = 10_000;
const MODES = {
  "": { tone: "busy", word: "after" },
  X: { tone: "quiet", word: "X before" },
  N: { tone: "good", word: "N new" },
  R: { tone: "bad", word: "R reverse" },
};

/** `path` is rows or change-log. */
export function rowsOf(app, store, path) {
  const isLog = path === "change-log";
  let query = { select: [], page: 0 };
  let outline, found, refusal, asked;

  const go = (change) => {
    query = { ...query, ...change };
    app.refresh();
  };

  // A search may read the whole table, so it runs again only when the store or the search has changed.
  async function refresh() {
    outline ??= await app.outlineOf(store);
    const { status, inputs } = app.graph().find(store) ?? {};
    const { select, page } = query;
    const stamp = JSON.stringify([query, status?.state, status?.queue.head, inputs?.map((edge) => edge.place?.position)]);
    if (stamp === asked) return;
    asked = stamp;
    const parameters = [["offset", page * PAGE], ["limit", PAGE + 1], ...select.map((condition) => ["select", condition])];
    try {
      const answer = await rows(`${pathOf(store)}/${path}`, parameters);
      if (stamp === asked) [found, refusal] = [{ ...answer, page }, undefined];
    } catch (failure) {
      if (stamp !== asked) return;
      [found, refusal] = [undefined, failure];
      if (!failure.status || failure.status >= 429) asked = undefined;
    }
  }

  async function toEnd() {
    const requests = await get(`${pathOf(store)}/requests?limit=${MOST_REQUESTS}`);
    const total = requests.reduce((sum, request) => sum + request.rows, 0);
    go({ page: Math.max(0, Math.ceil(total / PAGE) - 1) });
  }

  function search(event) {
    event.preventDefault();
    const given = [...new FormData(event.target).values()];
    go({ page: 0, select: outline.key.flatMap((field, i) => (given[i] ? [`${field}=${given[i]}`] : [])) });
  }

  const form = () =>
    h(
      "form",
      { class: "search", role: "search", onsubmit: search, hidden: !outline?.key.length },
      outline?.key.map((field, i) => h("label", field, h("input", { type: "search", name: `key${i}`, placeholder: "value or low..high" }))),
      h("button", "Search"),
    );

  function column(name, i) {
    if (isLog && i === 1) return [name, (row) => badge(MODES[row[i] ?? ""] ?? { tone: "quiet", word: row[i] })];
    const style = outline?.figures.includes(name) ? "data number" : outline?.key.includes(name) ? "data key" : "data";
    return [name, (row) => value(row[i] && shortened(row[i].slice(0, 2 * LONGEST_CELL + 1), LONGEST_CELL)), style];
  }

  function result() {
    const shown = found.rows.slice(0, PAGE);
    const more = found.rows.length > PAGE;
    return [
      shown.length ? table(found.columns.map(column), shown) : empty(query.select.length ? "No row has this key." : "There are no rows."),
      pager(
        { page: found.page, size: PAGE, shown: shown.length, more, turn: (page) => go({ page }) },
        isLog && button("Latest", () => toEnd().catch(app.complain), { off: !more || query.select.length > 0 }),
      ),
    ];
  }

  return { refresh, render: () => [form(), problem(refusal), found ? result() : !refusal && empty("Reading…")] };
}
