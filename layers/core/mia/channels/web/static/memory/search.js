// Searches the memory in the same way as a turn's recall.

import { api } from "../lib/api.js";
import { follows } from "../lib/changes.js";
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { choice, searchBox } from "../lib/forms.js";
import { entry } from "../lib/lists.js";
import { session } from "../lib/session.js";
import { empty, loaded, notice } from "../lib/states.js";
import { hitSummary, openHit } from "./sources.js";

const KINDS = [["", "All"], ["fact", "Facts"], ["message", "Messages"], ["note", "Notes"], ["document", "Documents"]];

export function tab() {
  let kind = "";
  const box = searchBox("Search the memory", { "data-focus": true });
  const results = loaded(() => found(box.control.value.trim(), kind));
  return [
    h("form.toolbar", { role: "search", onsubmit: (event) => (event.preventDefault(), results.reload()) },
      box,
      h("button.button.primary", "Search"),
      choice("Kind", KINDS, kind, (value) => ((kind = value), results.reload())),
    ),
    follows(results, "memory", results.reload),
  ];
}

async function found(query, kind) {
  if (!query) {
    const shared = session.me.reads.length ? `, here and in ${session.me.reads.join(", ")}` : "";
    return empty("search", "See what Mia would recall", `Ask in your own words. It searches facts, messages, notes and documents${shared}.`);
  }
  const { items, degraded, notices } = await api.post("/search", { query, k: 30, kinds: kind ? [kind] : null });
  const warnings = degraded && !notices.length ? ["Only part of the memory could be searched. Try again shortly."] : notices;
  const words = query.toLowerCase().split(/\s+/);
  const bears = (hit) => hit.close || words.every((word) => `${hit.title ?? ""} ${hit.text}`.toLowerCase().includes(word));
  const [matching, nearest] = [items.filter(bears), items.filter((hit) => !bears(hit))];
  return [
    warnings.map((text) => notice(text)),
    matching.length ? rows(matching) : !degraded && empty("search", "Nothing found", "Try other words, or another kind."),
    nearest.length > 0 && h("details.distant", h("summary", count(nearest.length, "distant result")), rows(nearest)),
  ];
}

const rows = (hits) => h("ul.rows", hits.map((hit) => h("li", entry(hit.kind, hit.text, hitSummary(hit), () => openHit(hit)))));
