// One source: its pointer, its guarantee, its queue and its requests.

import { action, steering } from "./actions.js";
import { h } from "./dom.js";
import { count, time, until } from "./format.js";
import { ago, card, facts, heading, listed, muted, problem } from "./parts.js";
import { requestsOf, subscribers } from "./requests.js";

export function sourcePage(app, name) {
  const feed = { kind: "source", name };
  const requests = requestsOf(app, feed);
  let outline;

  function about({ origin, observation, sees, state, rowsRead, lastLoad, nextLoad, node }) {
    return facts(
      ["Reads", origin],
      ["Key", outline?.key.join(", ")],
      ["Figures", outline?.figures.join(", ")],
      ["Sees", listed(sees)],
      ["Guarantee", observation?.guarantee ?? muted("known after the next load")],
      ["Floor held by", observation?.heldBy],
      ["Notes", observation?.notes.join("\n")],
      ["Under way", state === "loading" && `${count(rowsRead, "row")} read`],
      ["Last load", lastLoad && ago(lastLoad)],
      ["Next load", nextLoad ? `in ${until(nextLoad)}, at ${time(nextLoad)}` : !outline?.push && "on demand"],
      ["Node", node],
    );
  }

  function pointer(values) {
    const entries = Object.entries(values).map(([part, text]) => [part, h("code", text)]);
    return card("Pointer", entries.length ? facts(...entries) : h("p", { class: "caption" }, "None is set."));
  }

  return {
    title: name,
    async refresh() {
      [outline] = await Promise.all([outline ?? app.outlineOf(feed), requests.refresh()]);
    },
    render(graph) {
      const source = graph.find(feed);
      if (!source) return heading("Source", name);
      const { status } = source;
      return [
        heading(
          "Source",
          name,
          source.health,
          outline && !outline.push && action(app, "Load", source, "primary"),
          outline && steering(app, source),
          status.state === "loading" && action(app, "Cancel", source),
        ),
        problem(status.problem),
        h("div", { class: "columns" }, card("About", about(status)), h("div", pointer(status.pointer), subscribers(source, "Queue"))),
        card("Requests", requests.render()),
      ];
    },
  };
}
