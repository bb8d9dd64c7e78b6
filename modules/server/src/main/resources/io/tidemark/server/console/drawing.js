// Draws the flow from sources through queues to stores.

import { s } from "./dom.js";
import { bytes, count, number, shortened, since } from "./format.js";
import { lag } from "./graph.js";
import { layout } from "./layout.js";
import { hrefOf } from "./parts.js";

const BOX = { width: 256, height: 68 };
const QUEUE = { gap: 16, width: 76, height: 38 };
const PITCH = { x: 420, y: 88 };
const MARGIN = 4;

const left = (cell) => MARGIN + cell.column * PITCH.x;
const middle = (cell) => MARGIN + cell.row * PITCH.y + BOX.height / 2;
const queueLeft = (cell) => left(cell) + BOX.width + QUEUE.gap;

function activity({ kind, status, inputs }) {
  if (kind !== "source") {
    return lag(inputs.map((edge) => edge.place)) ?? (status.state === "waiting" ? "waits for a load" : "no lag");
  }
  if (status.state === "loading") return `${count(status.rowsRead, "row")} read`;
  if (status.lastLoad) return `loaded ${since(status.lastLoad)} ago`;
  return status.queue.head ? count(status.queue.head, "request") : "no data yet";
}

function box(node, cell) {
  const { kind, name, status, health } = node;
  const what = { source: status.origin, store: `${status.kind} · ${status.table}`, subscriber: "outside subscriber" }[kind];
  const text = (style, x, y, content) => s("text", { class: style, x, y }, content);
  return s(
    "a",
    {
      href: hrefOf(kind === "subscriber" ? node.inputs[0].from : node),
      class: `node ${kind} ${health.tone}`,
      transform: `translate(${left(cell)} ${middle(cell) - BOX.height / 2})`,
      "aria-label": `${kind} ${name}: ${health.word}, ${activity(node)}`,
    },
    s("title", [name, what, status.problem?.cause].filter(Boolean).join("\n")),
    s("rect", { ...BOX, rx: 8 }),
    s("circle", { cx: 17, cy: 52, r: 4 }),
    text("name", 13, 21, shortened(name, 26)),
    text("what", 13, 38, shortened(what, 37)),
    s("text", { x: 27, y: 56 }, s("tspan", { class: "state" }, health.word), shortened(` · ${activity(node)}`, 37 - health.word.length)),
  );
}

function queue({ kind, status }, cell) {
  const { head, bytes: size } = status.queue;
  const title = kind === "source" ? "queue" : "change log";
  return s(
    "g",
    { class: "queue", transform: `translate(${queueLeft(cell)} ${middle(cell)})` },
    s("title", `The ${title} is at request ${number(head)} and keeps ${bytes(size)}.`),
    s("path", { class: "line", d: `M${-QUEUE.gap} 0H0` }),
    s("rect", { y: -QUEUE.height / 2, width: QUEUE.width, height: QUEUE.height, rx: 12 }),
    s("text", { x: QUEUE.width / 2, y: -3 }, title),
    s("text", { class: "head", x: QUEUE.width / 2, y: 11 }, `#${head}`),
  );
}

function line({ edge, path }) {
  const steps = path.slice(1).map((cell, i) => {
    const start = queueLeft(path[i]) + QUEUE.width;
    const end = left(cell) - 8;
    const bend = (start + end) / 2;
    return `${i ? "L" : "M"}${start} ${middle(path[i])}C${bend} ${middle(path[i])} ${bend} ${middle(cell)} ${end} ${middle(cell)}`;
  });
  const behind = lag([edge.place]);
  return s(
    "g",
    { class: behind && "behind" },
    s("title", `${edge.from.name} → ${edge.to.name}: ${behind ?? "no lag"}`),
    s("path", { class: "line", d: steps.join("") }),
    s("path", { class: "arrow", d: `M${left(path.at(-1))} ${middle(path.at(-1))}l-8-4.5v9z` }),
  );
}

/** The sources with all that they feed. */
export function drawing(sources) {
  const { cells, lines, rows } = layout(sources);
  const width = Math.max(...[...cells.values()].map(left)) + BOX.width + MARGIN;
  const height = (rows - 1) * PITCH.y + BOX.height + 2 * MARGIN;
  return s(
    "svg",
    { class: "flow", width, height, role: "group", "aria-label": "Flow from sources through queues to stores" },
    s("g", lines.map(line)),
    s("g", [...cells].map(([node, cell]) => node.outputs.length > 0 && queue(node, cell))),
    s("g", [...cells].map(([node, cell]) => box(node, cell))),
  );
}
