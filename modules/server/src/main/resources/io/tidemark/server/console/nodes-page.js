// The cluster's nodes, and what runs on each.

import { number } from "./format.js";
import { badge, card, heading, table } from "./parts.js";

function state({ status, reachable }) {
  return reachable ? { word: status, tone: status === "Up" ? "good" : "warn" } : { word: `${status}, unreachable`, tone: "bad" };
}

export function nodesPage() {
  const running = (all) => (node) => number(all.filter(({ status }) => status.node === node.address).length);
  return {
    title: "Nodes",
    render: ({ nodes, sources, stores }) => [
      heading("Installation", "Nodes"),
      card(
        null,
        table(
          [
            ["Address", (node) => node.address],
            ["Status", (node) => badge(state(node))],
            ["Role", (node) => (node.oldest ? "oldest" : "")],
            ["Sources", running(sources), "number"],
            ["Stores", running(stores), "number"],
          ],
          nodes,
        ),
      ),
    ],
  };
}
