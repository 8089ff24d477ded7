// The list of facts, latest first.

import { api } from "../lib/api.js";
import { changed } from "../lib/changes.js";
import { ask } from "../lib/dialogs.js";
import { fill, h } from "../lib/dom.js";
import { count, named, when } from "../lib/format.js";
import { afterTyping, button, checkbox, field, searchBox } from "../lib/forms.js";
import { list } from "../lib/lists.js";
import { session } from "../lib/session.js";
import { empty, notice, toast } from "../lib/states.js";
import { dayFields, validity } from "./days.js";
import { openHit } from "./sources.js";
import { standing } from "./timeline.js";

const MOST_NAMED = 5;

export function tab() {
  const filter = {};
  function none() {
    if (filter.as_of && !filter.contains) return empty("fact", "No fact held on that day", "Try a later one.");
    return filter.contains
      ? empty("search", "No fact matches", "This filter looks for the very words. ", h("a", { href: "#/memory/search" }, "Search"), " also goes by meaning.")
      : empty("fact", "No facts yet", "Tell Mia something in the ", h("a", { href: "#/chat" }, "chat"), ", or ", h("a", { href: "#/memory/transfer" }, "import"), " what you have.");
  }
  const facts = factList(filter, none);
  const reloadSoon = afterTyping(facts.reload);
  const narrow = (change, reload = reloadSoon) => (Object.assign(filter, change), reload());
  const endOf = (day) => day && new Date(`${day}T23:59:59`).toISOString();
  return [
    h("div.toolbar",
      searchBox("Filter facts", { maxlength: 200, oninput: ({ target }) => narrow({ contains: target.value }) }),
      checkbox("Past values and plans", { onchange: ({ target }) => narrow({ history: target.checked }, facts.reload) }),
      h("label.check", "As of", h("input", {
        type: "date",
        // While a year is being typed, it passes through 0002, 0020 and 0202.
        min: "1000-01-01",
        max: "9998-12-31",
        onchange: ({ target }) => target.validity.rangeUnderflow || narrow({ as_of: endOf(target.value) }),
      })),
      session.may("write") && button("Add a fact", () => addFact(), { icon: "plus", kind: "primary" }),
    ),
    facts,
  ];
}

export const factList = (filter, none) =>
  list({
    fetch: (cursor) => api.get("/facts", { ...filter, order: "newest", total: "false", cursor }),
    heading: (page) => h("p.label", { role: "status" }, howMany(page, filter)),
    row: (fact) => factRow(fact, filter.as_of ? heldAt(fact, new Date(filter.as_of)) : fact.current),
    none,
  });

function howMany({ items, next }, { as_of: day, history }) {
  if (!items.length) return "None among the newest facts. The older ones have not been looked through yet.";
  const held = day ? (history ? " up to that day" : " held on that day") : "";
  return `${next ? "At least " : ""}${count(items.length, "fact")}${held}`;
}

const heldAt = ({ periods }, time) => periods.some(({ start, end }) => new Date(start) <= time && !(end && new Date(end) <= time));

export const factRow = (fact, holds = fact.current) =>
  h("button.fact", { class: !holds && "past", onclick: () => openFact(fact) },
    h("bdi.subject", named(fact.subject)),
    h("bdi.attribute", fact.attribute),
    h("span.value", h("bdi", fact.value), !holds && [" ", standing(fact)]),
    h("small", fact.space ? `in ${fact.space}` : when(fact.stated_at)),
  );

function openFact({ subject, attribute, value, stated_at: at, ...fact }) {
  openHit({ ...fact, kind: "fact", text: `${subject}, ${attribute}: ${value}`, at });
}

export function addFact(subject) {
  async function submit({ subject, attribute, value, many, ...days }, options) {
    const { current } = await api.post("/facts", { subject, attribute, value, many: Boolean(many), ...validity(days) }, options);
    toast(current ? "Saved." : "Saved. It doesn’t hold now, so it is listed under “Past values and plans”.");
    changed("memory");
  }

  const replaced = h("div.clash", { role: "status" });
  let looks = 0;
  async function showReplaced() {
    const { subject, attribute, many } = Object.fromEntries(new FormData(form));
    const look = ++looks;
    const replaces = subject.trim() && attribute.trim() && !many;
    const { items } = replaces ? await api.get("/facts", { subject, attribute }) : { items: [] };
    const values = items.slice(0, MOST_NAMED).map(({ value }) => `“${value}”`).join(", ");
    if (look !== looks) return;
    fill(replaced, items.length > 0 && notice(`This takes the place of ${values}${items.length > MOST_NAMED ? " and others" : ""}.`));
  }

  const lookSoon = afterTyping(() => showReplaced().catch(() => fill(replaced)));
  const form = ask("Add a fact", { action: "Save", submit },
    field("About", { name: "subject", value: subject, required: true, placeholder: "me, Tove, Project Heron", oninput: lookSoon }),
    field("Attribute", { name: "attribute", required: true, placeholder: "birthday", oninput: lookSoon }),
    field("Value", { name: "value", required: true, maxlength: 2000, placeholder: "3 May" }),
    dayFields("Without them, it holds from now on."),
    checkbox("Keep its other values too", { name: "many", oninput: lookSoon }),
    replaced,
  );
}
