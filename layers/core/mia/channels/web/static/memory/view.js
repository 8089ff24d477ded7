import { h } from "../lib/dom.js";
import { links } from "../lib/routes.js";
import { unfetched } from "../lib/states.js";

const TABS = {
  facts: ["Facts", () => import("./facts.js")],
  search: ["Search", () => import("./search.js")],
  profile: ["Profile", () => import("./profile.js")],
  pinned: ["Always in mind", () => import("./pinned.js")],
  notes: ["Notes", () => import("./notes.js")],
  documents: ["Documents", () => import("./documents.js")],
  graph: ["Graph", () => import("../graph/tab.js")],
  transfer: ["Import and export", () => import("../transfer/tab.js")],
};

// The tabs are drawn anew, and the keyboard must not lose its place among them.
let byKeyboard = false;

export async function view(name) {
  if (!Object.hasOwn(TABS, name)) return location.replace("#/memory/facts");
  const onclick = (event) => (byKeyboard = event.detail === 0);
  const link = ([each, [title]]) =>
    h("a", { ...links.to(`#/memory/${each}`), onclick, "data-focus": byKeyboard && each === name }, title);
  const content = (await TABS[name][1]().catch(unfetched)).tab();
  return h("div.page",
    h("h1", "Memory"),
    h("nav.tabs", { "aria-label": "Memory" }, Object.entries(TABS).map(link)),
    content,
  );
}
