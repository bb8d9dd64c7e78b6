// Turns a status into sources, stores and outside subscribers that know their neighbours and their health.

import { count, since } from "./format.js";

const TONES = {
  idle: "good",
  current: "good",
  active: "good",
  loading: "busy",
  applying: "busy",
  paused: "warn",
  retrying: "warn",
  waiting: "quiet",
  failed: "bad",
  ended: "bad",
};

const stateOf = (word) => ({ word, tone: TONES[word] ?? "quiet" });

export const differences = (report) => report.missing + report.extra + report.different;

/** 2 for a failure, 1 for what else needs a person, and otherwise 0. */
export const urgency = (node) => ({ bad: 2, warn: 1 })[node.health.tone] ?? 0;

function health(status) {
  const state = stateOf(status.state);
  if (state.tone !== "good") return state;
  if (status.quarantined) return { tone: "warn", word: count(status.quarantined, "error") };
  if (status.verified && !status.verified.repaired && differences(status.verified)) return { tone: "warn", word: "differs" };
  return status.state === "idle" && !status.lastLoad && !status.queue.head ? { tone: "quiet", word: "new" } : state;
}

/** How far the given places in queues are behind, in words, or nothing if they are not. */
export function lag(places) {
  const behind = places.filter((place) => place?.lagRequests);
  if (!behind.length) return undefined;
  const rows = behind.reduce((sum, place) => sum + place.lagRows, 0);
  const oldest = behind.flatMap((place) => place.lagSince ?? []).sort()[0];
  return `${count(rows, "row")} behind${oldest ? ` · ${since(oldest)}` : ""}`;
}

export function graphOf(status) {
  const nodeOf = (kind) => (own) => ({ kind, name: own.name, status: own, health: health(own), inputs: [], outputs: [] });
  const sources = status.sources.map(nodeOf("source"));
  const stores = status.stores.map(nodeOf("store"));
  const byName = new Map([...sources, ...stores].map((node) => [`${node.kind}/${node.name}`, node]));
  const find = ({ kind, name }) => byName.get(`${kind}/${name}`);
  const join = (from, to, place) => {
    const edge = { from, to, place };
    from.outputs.push(edge);
    to.inputs.push(edge);
  };
  for (const store of stores) {
    for (const feed of store.status.from.flatMap((name) => find(name) ?? [])) {
      join(feed, store, feed.status.queue.subscribers.find((place) => place.store && place.name === store.name));
    }
  }
  const subscribers = [];
  for (const feed of byName.values()) {
    for (const place of feed.status.queue.subscribers.filter((place) => !place.store)) {
      subscribers.push(nodeOf("subscriber")(place));
      join(feed, subscribers.at(-1), place);
    }
  }
  return { sources, stores, subscribers, nodes: status.nodes, find };
}

/** The node and all that it feeds, directly or not. */
export function downstream(node) {
  const found = new Set([node]);
  for (const next of found) next.outputs.forEach((edge) => found.add(edge.to));
  return [...found];
}
