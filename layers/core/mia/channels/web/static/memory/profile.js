import { api } from "../lib/api.js";
import { follows } from "../lib/changes.js";
import { h } from "../lib/dom.js";
import { button } from "../lib/forms.js";
import { session } from "../lib/session.js";
import { empty, loaded } from "../lib/states.js";
import { addFact, factList } from "./facts.js";

const FIELDS = { name: "Name", location: "Location", time_zone: "Time zone", language: "Language", role: "Role" };

export function tab() {
  const card = loaded(async () => fields((await api.get("/memory", { limit: 1 })).profile));
  return [
    h("div.toolbar",
      h("p.muted", "What Mia has in mind whenever it answers you. To change it, correct the facts below."),
      session.may("write") && button("Add a fact", () => addFact("me"), { icon: "plus", kind: "primary" }),
    ),
    follows(card, "memory return", card.reload),
    factList({ subject: "me" }, () => empty("person", "Mia knows nothing of you yet", "Try “My name is…” or “I live in…” in the chat.")),
  ];
}

function fields(profile) {
  const item = (label, value) => h("div", h("dt", label), value ? h("dd", { dir: "auto" }, value) : h("dd.muted", "Not known"));
  const preferences = profile.preferences.map((each) => [h("span.badge", each), " "]);
  if (profile.more_preferences) preferences.push(`and ${profile.more_preferences} more`);
  return h("dl.card.profile",
    Object.entries(FIELDS).map(([name, label]) => item(label, profile[name])),
    item("Preferences", preferences.length && preferences),
  );
}
