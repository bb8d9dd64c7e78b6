// Signs in, chooses the page by the address, and keeps it fresh.

import { get, Problem, session } from "./api.js";
import { h, update } from "./dom.js";
import { errorsPage } from "./errors.js";
import { flowPage } from "./flow-page.js";
import { brand, notice, signInForm, topBar } from "./frame.js";
import { graphOf } from "./graph.js";
import { nodesPage } from "./nodes-page.js";
import { empty, problem } from "./parts.js";
import { sourcePage } from "./source-page.js";
import { storePage } from "./store-page.js";

const PAUSE_MILLISECONDS = 2000;
const PAGES = new Map([["sources", sourcePage], ["stores", storePage], ["errors", errorsPage], ["nodes", nodesPage]]);

const header = document.querySelector("header");
const main = document.querySelector("main");
let identity, graph, failure, page, place, section, timer;
let round = 0;

/** What pages may use. A page has a `title`, a `render(graph)` and perhaps a `refresh()`. */
const app = {
  render,
  refresh,
  graph: () => graph,
  isAdmin: () => identity.scopes.includes("admin"),
  outlineOf: async ({ kind, name }) => (await get("v1/definitions"))[`${kind}s`].find((entry) => entry.name === name),
  tell: (sentence) => notice("busy", sentence),
  complain: (found) => notice("bad", h("strong", found.cause ?? String(found)), "\n", found.remedy),
};

function render() {
  document.title = `${session.token() ? page.title : "Sign in"} · Tidemark`;
  if (session.token()) {
    update(header, topBar({ section, graph, identity, live: failure?.status !== 0, signOut: () => signOut() }));
    update(main, problem(failure), h("div", { id: `page:${place}` }, graph ? page.render(graph) : !failure && empty("Reading…")));
  } else {
    update(header, brand());
    update(main, signInForm(failure, signIn));
    main.querySelector("input").focus();
  }
}

async function refresh() {
  clearTimeout(timer);
  const own = ++round;
  if (!session.token()) return;
  const began = performance.now();
  let met;
  try {
    const [caller, status] = await Promise.all([identity ?? get("v1/identity"), get("v1/status")]);
    if (own !== round) return;
    [identity, graph] = [caller, graphOf(status)];
    render();
    await page.refresh?.();
  } catch (thrown) {
    met = thrown instanceof Problem ? thrown : new Problem(500, String(thrown), "Load the page again.");
  }
  if (own !== round) return;
  if (met?.status === 401 || met?.status === 403) {
    signOut(met.status === 401 ? { cause: met.cause } : met);
    return;
  }
  failure = met;
  // A node that is slow to answer is asked less often, and a hidden tab asks nothing.
  const pause = Math.min(Math.max(PAUSE_MILLISECONDS, 2 * (performance.now() - began)), 5 * PAUSE_MILLISECONDS);
  timer = setTimeout(() => document.hidden || refresh(), pause);
  render();
}

function signIn(token) {
  session.begin(token);
  open();
}

function signOut(reason) {
  session.end();
  round++;
  [identity, graph, failure] = [undefined, undefined, reason];
  document.getElementById("notices").replaceChildren();
  render();
}

function open() {
  const [first, name = "", tab] = location.hash.slice(2).split("/");
  const moved = place !== `${first}/${name}`;
  place = `${first}/${name}`;
  section = first === "errors" || first === "nodes" ? first : "";
  page = (PAGES.get(first) ?? flowPage)(app, new URLSearchParams(`name=${name}`).get("name"), tab);
  failure = undefined;
  if (moved) {
    main.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  render();
  refresh();
}

addEventListener("hashchange", open);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
open();
