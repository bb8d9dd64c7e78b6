// The first page: totals, and the drawing of the flow.

import { h } from "./dom.js";
import { drawing } from "./drawing.js";
import { count, number } from "./format.js";
import { downstream, urgency } from "./graph.js";
import { card, empty, pager } from "./parts.js";

const SOURCES_ON_A_PAGE = 25;

// Outside the page, so that it is as it was left when the user comes back from a source.
const view = { filter: "", troubled: false, page: 0 };

function tiles({ sources, stores, subscribers, nodes }) {
  const all = [...sources, ...stores, ...subscribers];
  const troubled = all.filter(urgency);
  const waiting = all.flatMap((node) => node.inputs).reduce((sum, edge) => sum + (edge.place?.lagRows ?? 0), 0);
  const up = nodes.filter((node) => node.status === "Up" && node.reachable).length;
  const tile = (label, figure, tone = "") => h("div", { class: `card tile ${tone}` }, h("span", label), h("strong", figure));
  return h(
    "div",
    { class: "tiles" },
    tile("Sources", number(sources.length)),
    tile("Stores", number(stores.length)),
    tile("Need attention", number(troubled.length), ["", "warn", "bad"][Math.max(0, ...troubled.map(urgency))]),
    tile("Rows waiting", number(waiting)),
    tile("Nodes up", `${up} of ${nodes.length}`, up < nodes.length ? "bad" : ""),
  );
}

/** The sources whose flows pass the filter. Where they need several pages, those in trouble come first. */
function chosen(sources) {
  const wanted = view.filter.trim().toLowerCase();
  const flows = sources
    .map((source) => {
      const nodes = downstream(source);
      return { source, nodes, worst: Math.max(...nodes.map(urgency)) };
    })
    .filter(({ nodes }) => nodes.some((node) => node.name.toLowerCase().includes(wanted)))
    .filter(({ worst }) => worst || !view.troubled);
  if (flows.length > SOURCES_ON_A_PAGE) flows.sort((a, b) => b.worst - a.worst);
  return flows.map((flow) => flow.source);
}

export function flowPage(app) {
  const set = (change) => {
    Object.assign(view, { page: 0 }, change);
    app.render();
  };
  const toolbar = () =>
    h(
      "div",
      { class: "toolbar" },
      h("h1", "Flow"),
      h(
        "label",
        h("input", { type: "checkbox", checked: view.troubled, onchange: (event) => set({ troubled: event.target.checked }) }),
        "Only what needs attention",
      ),
      h("input", {
        type: "search",
        value: view.filter,
        placeholder: "Filter by name",
        "aria-label": "Filter by name",
        oninput: (event) => set({ filter: event.target.value }),
      }),
    );

  function content(all) {
    if (!all.length) {
      return empty("Nothing is defined yet. ", h("code", "tidemark discover"), " proposes a configuration, and ", h("code", "tidemark apply"), " applies it.");
    }
    const sources = chosen(all);
    if (!sources.length) return empty("Nothing matches.");
    const size = SOURCES_ON_A_PAGE;
    const last = Math.ceil(sources.length / size) - 1;
    const page = Math.min(view.page, last);
    const shown = sources.slice(page * size, (page + 1) * size);
    const turn = (to) => set({ page: to });
    return [
      h("div", { class: "scroll canvas" }, drawing(shown)),
      last > 0 && pager({ page, size, shown: shown.length, more: page < last, of: count(sources.length, "source"), turn }),
    ];
  }

  return { title: "Flow", render: (graph) => [tiles(graph), card(null, toolbar(), content(graph.sources))] };
}
