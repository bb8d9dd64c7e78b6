// The pieces that pages are made of.

import { h } from "./dom.js";
import { number, since, time } from "./format.js";

export const hrefOf = ({ kind, name }, tab) => `#/${kind}s/${encodeURIComponent(name)}${tab ? `/${tab}` : ""}`;

export const link = (feed, tab) => h("a", { href: hrefOf(feed, tab) }, feed.name);

export const listed = (items) => items.flatMap((item, i) => (i ? [", ", item] : [item]));

export const badge = ({ tone, word }) => h("span", { class: `badge ${tone}` }, word);

export const muted = (text) => h("span", { class: "muted" }, text);

export const empty = (...content) => h("p", { class: "empty" }, content);

export const ago = (instant) => h("time", { datetime: instant, title: time(instant) }, `${since(instant)} ago`);

export const value = (text) => text ?? h("span", { class: "null" }, "NULL");

export const pairs = (fields) =>
  Object.entries(fields).map(([name, text]) => h("span", { class: "pair" }, muted(name), " ", value(text)));

/** Always an element, so that a problem which comes or goes does not shift its neighbours in an update. */
export const problem = (found) =>
  h("div", { class: "problem", role: "alert", hidden: !found }, found && [h("strong", found.cause), found.remedy]);

export const card = (title, ...content) => h("section", { class: "card" }, title && h("h2", title), content);

export const heading = (kind, name, state, ...buttons) =>
  h(
    "div",
    { class: "heading" },
    h("div", h("p", { class: "kind" }, kind), h("h1", name, state && badge(state))),
    h("div", { class: "buttons" }, buttons),
  );

/** Pairs of a term and its content. Those with no content are left out. */
export const facts = (...entries) =>
  h("dl", entries.filter(([, content]) => content).map(([term, content]) => [h("dt", term), h("dd", content)]));

/** Each column is `[title, cell of a row, optional class]`. */
export const table = (columns, rows) =>
  h(
    "div",
    { class: "scroll", tabindex: 0 },
    h(
      "table",
      h("thead", h("tr", columns.map(([title, , style]) => h("th", { scope: "col", class: style }, title)))),
      h("tbody", rows.map((row) => h("tr", columns.map(([, cell, style]) => h("td", { class: style }, cell(row)))))),
    ),
  );

/** A button that does nothing while `off`, and unlike a disabled one keeps the focus. */
export const button = (label, action, { off = false, ...attributes } = {}) =>
  h("button", { type: "button", "aria-disabled": off && "true", onclick: off ? null : action, ...attributes }, label);

/** Turns pages. `more` says whether another follows this one. */
export const pager = ({ page, size, shown, more, of, turn }, ...extra) =>
  h(
    "div",
    { class: "pager" },
    muted(shown ? `${number(page * size + 1)}–${number(page * size + shown)}${of ? ` of ${of}` : ""}` : ""),
    button("Previous", () => turn(page - 1), { off: page === 0 }),
    button("Next", () => turn(page + 1), { off: !more }),
    extra,
  );

/** Follows a list that is paged by its last entry. `read(cursor, limit)` gives entries. */
export function cursorPages(app, size, read, cursorOf) {
  const cursors = [undefined];
  let page = 0;
  let found;
  return {
    async refresh() {
      const asked = page;
      const entries = await read(cursors[asked], size + 1);
      if (asked === page) found = { page, entries: entries.slice(0, size), more: entries.length > size };
    },
    entries: () => found?.entries,
    pager: () =>
      (found.page > 0 || found.more) &&
      pager({
        ...found,
        size,
        shown: found.entries.length,
        turn(to) {
          if (to > found.page) cursors[to] = cursorOf(found.entries.at(-1));
          page = to;
          app.refresh();
        },
      }),
  };
}
