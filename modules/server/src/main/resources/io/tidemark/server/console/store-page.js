// One store: its state, and a tab each for its rows, change log, requests and error stack.

import { action, steering, verdict } from "./actions.js";
import { h } from "./dom.js";
import { errorsOf } from "./errors.js";
import { number } from "./format.js";
import { differences, lag } from "./graph.js";
import { ago, badge, card, facts, heading, hrefOf, link, listed, muted, pairs, problem, table } from "./parts.js";
import { requestsOf, subscribers } from "./requests.js";
import { rowsOf } from "./rows.js";

const TABS = new Map([
  ["rows", { title: "Rows", open: (app, store) => rowsOf(app, store, "rows") }],
  ["change-log", { title: "Change log", open: (app, store) => rowsOf(app, store, "change-log"), logged: true }],
  ["requests", { title: "Requests", open: requestsOf }],
  ["errors", { title: "Error stack", open: errorsOf }],
]);

function about({ status, inputs }) {
  const { verified } = status;
  return facts(
    ["Table", [h("code", status.table), ` · ${status.kind}`]],
    ["Fed by", listed(status.from.map((feed) => [`${feed.kind} `, link(feed)]))],
    ["Lag", lag(inputs.map((edge) => edge.place)) ?? "none"],
    ["Verified", verified ? [ago(verified.at), `: ${verdict(verified)}`] : muted("never")],
    ["Node", status.node],
  );
}

function tabs(store, current) {
  const { kind, quarantined } = store.status;
  return h(
    "nav",
    { class: "tabs", "aria-label": "Parts of the store" },
    [...TABS]
      .filter(([, tab]) => !(tab.logged && kind === "staging"))
      .map(([name, { title }]) =>
        h(
          "a",
          { href: hrefOf(store, name), "aria-current": name === current && "page" },
          title,
          name === "errors" && quarantined > 0 && badge({ tone: "warn", word: number(quarantined) }),
        ),
      ),
  );
}

export function storePage(app, name, wanted) {
  const feed = { kind: "store", name };
  const tab = TABS.has(wanted) ? wanted : "rows";
  const content = TABS.get(tab).open(app, feed);
  const examples = [
    ["Difference", (example) => example.kind],
    ["Key", (example) => pairs(example.key), "long"],
  ];
  return {
    title: name,
    refresh: content.refresh,
    render(graph) {
      const store = graph.find(feed);
      if (!store) return heading("Store", name);
      const { verified } = store.status;
      const differs = Boolean(verified && !verified.repaired && differences(verified));
      return [
        heading("Store", name, store.health, action(app, "Verify", store, "primary"), steering(app, store)),
        problem(store.status.problem),
        h("div", { class: "columns" }, card("About", about(store)), subscribers(store, "Change log")),
        h("div", differs && card(["The first keys that differ", action(app, "Repair", store)], table(examples, verified.examples))),
        card(null, tabs(store, tab), h("div", { id: `tab-${tab}` }, content.render())),
      ];
    },
  };
}
