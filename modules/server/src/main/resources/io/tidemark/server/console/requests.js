// A queue's requests, as a chart and a table, and its subscribers.

import { get, pathOf } from "./api.js";
import { h, s } from "./dom.js";
import { bytes, count, number, time, took } from "./format.js";
import { lag } from "./graph.js";
import { badge, card, cursorPages, empty, link, muted, table } from "./parts.js";

const PAGE = 30;
const PLOT = { left: 76, top: 8, width: 1040, height: 130 };

/** An init is often a thousand times a delta, so the scale is logarithmic. */
function chart(requests) {
  const decades = Math.max(1, Math.ceil(Math.log10(Math.max(1, ...requests.map((request) => request.rows)))));
  const base = PLOT.top + PLOT.height;
  const heightOf = (rows) => (rows ? (PLOT.height * (Math.log10(rows) + 0.5)) / (decades + 0.5) : 1);
  const slot = PLOT.width / Math.max(requests.length, 16);
  const ticks = Array.from({ length: decades + 1 }, (_, power) => 10 ** power).filter((_, power) => decades < 6 || power % 2 === 0);
  return s(
    "svg",
    {
      class: "chart",
      viewBox: `0 0 ${PLOT.left + PLOT.width} ${base + 22}`,
      role: "img",
      "aria-label": "Rows of each request. The table below has the figures.",
    },
    [0, ...ticks].map((rows) => s("path", { d: `M${PLOT.left} ${base - heightOf(rows)}h${PLOT.width}` })),
    ticks.map((rows) => s("text", { class: "tick", x: PLOT.left - 8, y: base - heightOf(rows) + 4 }, number(rows))),
    requests.toReversed().map((request, i) => {
      const x = PLOT.left + i * slot;
      const height = heightOf(request.rows);
      return s(
        "g",
        { class: /init|full/.test(request.mode) ? "bar whole" : "bar" },
        s("title", `Request ${request.request}, ${request.mode}: ${count(request.rows, "row")} in ${took(request)}`),
        s("rect", { x: x + slot * 0.18, y: base - height, width: slot * 0.64, height, rx: 2 }),
        (request.request < 10_000 || i % 3 === 0) && s("text", { x: x + slot / 2, y: base + 16 }, request.request),
      );
    }),
  );
}

const COLUMNS = [
  ["Request", (request) => request.request, "number"],
  ["Mode", (request) => request.mode],
  ["Selection", (request) => request.selection || muted("all"), "long"],
  ["Rows", (request) => number(request.rows), "number"],
  ["Packages", (request) => number(request.packages), "number"],
  ["Size", (request) => bytes(request.bytes), "number"],
  ["Took", took, "number"],
  ["Ended", (request) => time(request.ended)],
];

export function requestsOf(app, feed) {
  const read = (before, limit) => get(`${pathOf(feed)}/requests?limit=${limit}${before ? `&before=${before}` : ""}`);
  const pages = cursorPages(app, PAGE, read, (request) => request.request);
  return {
    refresh: pages.refresh,
    render() {
      const requests = pages.entries();
      if (!requests) return empty("Reading…");
      return [
        requests.length
          ? [h("p", { class: "caption" }, "Rows in each request, on a logarithmic scale. Inits and full loads are grey."), chart(requests), table(COLUMNS, requests)]
          : empty("No request is retained."),
        pages.pager(),
      ];
    },
  };
}

export function subscribers({ status, outputs }, title) {
  const { head, bytes: size } = status.queue;
  const columns = [
    ["Subscriber", ({ to }) => (to.kind === "store" ? link(to) : to.name)],
    ["State", ({ to }) => badge(to.health)],
    ["Confirmed", ({ place }) => number(place?.position ?? 0), "number"],
    ["Lag", ({ place }) => lag([place]) ?? muted("none")],
  ];
  return card(
    [title, muted(`at request ${number(head)} · keeps ${bytes(size)}`)],
    outputs.length ? table(columns, outputs) : empty("Nothing reads it."),
  );
}
