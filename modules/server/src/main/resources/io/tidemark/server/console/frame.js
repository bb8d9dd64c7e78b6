// What surrounds the pages: the top bar, the notices, and the sign-in form.

import { h } from "./dom.js";
import { inTrouble } from "./errors.js";
import { badge, button, problem } from "./parts.js";

const NOTICE_MILLISECONDS = 8000;

export const brand = () => h("a", { class: "brand", href: "#/" }, h("img", { src: "console/icon.svg", alt: "" }), "Tidemark");

export function topBar({ section, graph, identity, live, signOut }) {
  const errors = graph ? inTrouble(graph).length : 0;
  const entry = (name, ...label) => h("a", { href: `#/${name}`, "aria-current": name === section && "page" }, label);
  return [
    brand(),
    h(
      "nav",
      { class: "tabs", "aria-label": "Main" },
      entry("", "Flow"),
      entry("errors", "Errors", errors > 0 && badge({ tone: "bad", word: errors })),
      entry("nodes", "Nodes"),
    ),
    badge(live ? { tone: "good", word: "live" } : { tone: "bad", word: "offline" }),
    h("span", { class: "muted" }, identity?.name),
    button("Sign out", signOut),
  ];
}

/** An outcome goes by itself, or with the next one. A failure stays until it is dismissed. */
export function notice(tone, ...content) {
  const element = h("div", { class: `notice ${tone}` }, h("p", content), button("×", () => element.remove(), { "aria-label": "Dismiss" }));
  document.querySelector(".notice.busy")?.remove();
  document.getElementById("notices").append(element);
  if (tone === "busy") setTimeout(() => element.remove(), NOTICE_MILLISECONDS);
}

export function signInForm(refusal, signIn) {
  function submit(event) {
    event.preventDefault();
    signIn(event.target.elements.token.value.trim());
  }
  return h(
    "form",
    { id: "sign-in", class: "card", onsubmit: submit },
    h("h1", "Sign in"),
    h("p", "Give ", h("code", "TIDEMARK_TOKEN"), ", the content of the file ", h("code", "token"), " in the node's data folder, or a token from ", h("code", "tidemark token create"), "."),
    h("label", "Token", h("input", { name: "token", type: "password", required: true, pattern: "[ -~]+", autocomplete: "current-password" })),
    problem(refusal),
    h("button", { class: "primary" }, "Sign in"),
  );
}
