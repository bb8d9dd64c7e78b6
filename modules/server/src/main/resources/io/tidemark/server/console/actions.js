// What the buttons do. Each gives a sentence on its outcome, or throws a problem.

import { follow, pathOf, post } from "./api.js";
import { count, number } from "./format.js";
import { differences } from "./graph.js";
import { button } from "./parts.js";

async function load(source) {
  const report = await follow(`${pathOf(source)}/loads`, {}, ({ state }) => state === "done" || state === "failed");
  const failure = report.problem ?? report.stores.find((store) => store.problem)?.problem;
  if (failure) throw failure;
  const rows = report.requests.reduce((sum, request) => sum + request.rows, 0);
  const others = report.stores.filter(({ state }) => state !== "current").map(({ store, state }) => ` Store ${store} is ${state}.`);
  return `Loaded ${count(rows, "row")} from ${source.name}.${others.join("")}`;
}

export function verdict(report) {
  if (!differences(report)) return "no differences";
  const { missing, extra, different, repaired } = report;
  return `${number(missing)} missing, ${number(extra)} extra, ${number(different)} different${repaired ? ", all repaired" : ""}`;
}

async function verify(store, repair) {
  const { report, problem } = await follow(`${pathOf(store)}/verifications`, { repair }, (now) => now.report || now.problem);
  if (problem) throw problem;
  return `Verified ${store.name}: ${verdict(report)}.`;
}

const simple = (path, done, body) => async (feed) => {
  await post(`${pathOf(feed)}/${path}`, body?.(feed));
  return `${done} ${feed.name}.`;
};

const ACTIONS = {
  Load: load,
  Verify: (store) => verify(store, false),
  Repair: (store) => verify(store, true),
  Pause: simple("pause", "Paused"),
  Resume: simple("resume", "Resumed", (feed) => (feed.kind === "store" ? {} : undefined)),
  Cancel: async (source) =>
    (await post(`${pathOf(source)}/cancel`)).cancelled ? `Cancelled the load of ${source.name}.` : "No load was under way.",
  Replay: async (store) => `Replayed ${count((await post(`${pathOf(store)}/errors/replay`)).rows, "row")} into ${store.name}.`,
};

const running = new Set();

export function action(app, label, feed, style) {
  const key = `${label} ${pathOf(feed)}`;
  async function run() {
    running.add(key);
    app.render();
    await ACTIONS[label](feed).then(app.tell, app.complain);
    running.delete(key);
    app.refresh();
  }
  return button(label, run, {
    off: running.has(key) || !app.isAdmin(),
    class: style,
    "aria-busy": running.has(key) && "true",
    title: !app.isAdmin() && "This needs a token with the scope admin.",
  });
}

/** Pause, or Resume for what is stopped. */
export const steering = (app, node) => action(app, ["paused", "failed"].includes(node.status.state) ? "Resume" : "Pause", node);
