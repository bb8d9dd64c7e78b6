// A store's error stack, and the page of all that has gone wrong.

import { action } from "./actions.js";
import { get, pathOf } from "./api.js";
import { h } from "./dom.js";
import { count } from "./format.js";
import { urgency } from "./graph.js";
import { badge, card, cursorPages, empty, heading, link, pairs, table } from "./parts.js";

const COLUMNS = [
  ["Id", (row) => row.id, "number"],
  ["From", (row) => [link(row.feed), `, request ${row.request}`]],
  ["Place", (row) => row.place],
  ["Cause", (row) => row.cause, "long"],
  ["Row", (row) => pairs(row.recordmode ? { recordmode: row.recordmode, ...row.fields } : row.fields), "long"],
];

export function errorsOf(app, store) {
  const read = (after = 0, limit) => get(`${pathOf(store)}/errors?after=${after}&limit=${limit}`);
  const pages = cursorPages(app, 50, read, (row) => row.id);
  return {
    refresh: pages.refresh,
    render() {
      const rows = pages.entries();
      if (!rows) return empty("Reading…");
      const advice = h(
        "div",
        { class: "toolbar" },
        h("p", "Correct or discard rows with ", h("code", "tidemark errors"), ". Replay applies those that are now good."),
        action(app, "Replay", store),
      );
      return [rows.length ? [advice, table(COLUMNS, rows)] : empty("No row is quarantined."), pages.pager()];
    },
  };
}

export const inTrouble = ({ sources, stores }) => [...sources, ...stores].filter(({ status }) => status.problem || status.quarantined);

export function errorsPage() {
  const columns = [
    ["Name", (node) => link(node)],
    ["Kind", (node) => node.kind],
    ["State", (node) => badge(node.health)],
    ["Problem", ({ status: { problem } }) => [h("strong", problem.cause), "\n", problem.remedy], "long"],
  ];
  const stacks = [
    ["Store", (node) => link(node, "errors")],
    ["Quarantined", (node) => count(node.status.quarantined, "row"), "long"],
  ];
  return {
    title: "Errors",
    render(graph) {
      const nodes = inTrouble(graph).sort((a, b) => urgency(b) - urgency(a));
      const failing = nodes.filter((node) => node.status.problem);
      const holding = nodes.filter((node) => node.status.quarantined);
      return [
        heading("Installation", "Errors"),
        card("Failures", failing.length ? table(columns, failing) : empty("No source or store is failing.")),
        card("Error stacks", holding.length ? table(stacks, holding) : empty("No row is quarantined.")),
      ];
    },
  };
}
