// The list of facts, latest first.

import { api } from "../lib/api.js";
import { changed } from "../lib/changes.js";
import { ask } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { count, named, when } from "../lib/format.js";
import { button, checkbox, field, searchBox } from "../lib/forms.js";
import { list } from "../lib/lists.js";
import { session } from "../lib/session.js";
import { empty, toast } from "../lib/states.js";
import { openHit } from "./sources.js";
import { standing } from "./timeline.js";

const TYPING_PAUSE = 250;

export function tab() {
  const filter = {};
  function none() {
    if (filter.as_of && !filter.contains) return empty("fact", "No fact held on that day", "Try a later one.");
    return filter.contains
      ? empty("search", "No fact matches", "This filter looks for the very words. ", h("a", { href: "#/memory/search" }, "Search"), " also goes by meaning.")
      : empty("fact", "No facts yet", "Tell Mia something in the ", h("a", { href: "#/chat" }, "chat"), ", or ", h("a", { href: "#/memory/transfer" }, "import"), " what you have.");
  }
  const facts = factList(filter, none);
  let timer;
  function narrow(change, wait = 0) {
    Object.assign(filter, change);
    clearTimeout(timer);
    timer = setTimeout(facts.reload, wait);
  }
  const endOf = (day) => day && new Date(`${day}T23:59:59`).toISOString();
  return [
    h("div.toolbar",
      searchBox("Filter facts", { maxlength: 200, oninput: ({ target }) => narrow({ contains: target.value }, TYPING_PAUSE) }),
      checkbox("Past values and plans", { onchange: ({ target }) => narrow({ history: target.checked }) }),
      h("label.check", "As of", h("input", {
        type: "date",
        // While a year is being typed, it passes through 0002, 0020 and 0202.
        min: "1000-01-01",
        max: "9998-12-31",
        onchange: ({ target }) => target.validity.rangeUnderflow || narrow({ as_of: endOf(target.value) }, TYPING_PAUSE),
      })),
      session.may("write") && button("Add a fact", () => addFact(), { icon: "plus", kind: "primary" }),
    ),
    facts,
  ];
}

export const factList = (filter, none) =>
  list({
    fetch: (cursor) => api.page("/facts", { ...filter, order: "newest", cursor }),
    heading: ({ total }) => h("p.label", { role: "status" }, count(total, "fact")),
    row: factRow,
    none,
  });

export const factRow = (fact) =>
  h("button.fact", { class: !fact.current && "past", onclick: () => openFact(fact) },
    h("bdi.subject", named(fact.subject)),
    h("bdi.attribute", fact.attribute),
    h("span.value", h("bdi", fact.value), !fact.current && [" ", standing(fact)]),
    h("small", fact.space ? `in ${fact.space}` : when(fact.stated_at)),
  );

function openFact({ subject, attribute, value, stated_at: at, ...fact }) {
  openHit({ ...fact, kind: "fact", text: `${subject}, ${attribute}: ${value}`, at });
}

export function addFact(subject) {
  async function submit({ many, ...fact }, options) {
    await api.post("/facts", { ...fact, many: many ? true : null }, options);
    toast("Saved.");
    changed("memory");
  }
  ask("Add a fact", { action: "Save", submit },
    field("About", { name: "subject", value: subject, required: true, placeholder: "me, Tove, Project Heron" }),
    field("Attribute", { name: "attribute", required: true, placeholder: "birthday" }),
    field("Value", { name: "value", required: true, maxlength: 2000, placeholder: "3 May" }),
    checkbox("Keep its other values too", { name: "many" }),
  );
}
