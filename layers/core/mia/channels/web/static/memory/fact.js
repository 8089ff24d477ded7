// One fact: its value, the timeline of its slot, and the ways to put it right.

import { api, path } from "../lib/api.js";
import { changed } from "../lib/changes.js";
import { ask } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { dotted, named } from "../lib/format.js";
import { button, field } from "../lib/forms.js";
import { session } from "../lib/session.js";
import { dayField, dayFields, validity } from "./days.js";
import { forgetButton } from "./forget.js";
import { isToCome, standing, timeline } from "./timeline.js";

export const INSTRUCTION = "standing instruction";
export const isInstruction = (fact) => fact.attribute.toLowerCase().replace(/[_-]/, " ") === INSTRUCTION;

export async function show(id, moveTo, openRecord) {
  const fact = await api.get(path`/facts/${id}`);
  async function correct(correction, options) {
    moveTo((await api.post(path`/facts/${id}/correction`, correction, options)).id);
    changed("memory");
  }
  const planned = isToCome(fact);
  const stays = h("p.muted", `The ${planned ? "planned" : "present"} value stays in the timeline, as history.`);
  const save = async ({ value, ...days }, options) => correct({ value, ...validity(days) }, options);
  const replace = () =>
    ask("Correct this fact", { action: "Save", submit: save },
      field("New value", { name: "value", value: fact.value, required: true, maxlength: 2000 }),
      dayFields(planned ? "Without them, it keeps its dates." : "Without them, it holds from now, and keeps its end if it has one."),
      stays,
    );
  const [ending, action] = planned ? ["Not happening", "Call it off"] : ["No longer true", "End it"];
  const end = () =>
    ask(`${ending}?`, { action, submit: (days, options) => correct({ value: null, ...validity(days) }, options) },
      stays,
      !planned && dayField("Its last day, unless it ends now", "until"),
    );
  const pin = async () => (await api.patch(path`/facts/${id}`, { pinned: !fact.pinned }), changed("memory"));
  return [
    h("div.headline",
      h("p.muted", { dir: "auto" }, dotted(named(fact.subject), fact.attribute)),
      h("p.value", h("bdi", fact.value), " ", standing(fact), fact.pinned && [" ", h("span.badge", "Pinned")]),
    ),
    h("div.actions",
      session.may("write") && (fact.current || planned) && [button("Correct", replace, { icon: "edit" }), button(ending, end)],
      session.may("write") && (fact.current || planned) && !isInstruction(fact) && button(fact.pinned ? "Unpin" : "Pin", pin),
      forgetButton("fact", path`/facts/${id}`, {}),
    ),
    h("h3.label", "Timeline"),
    await timeline(fact, openRecord),
  ];
}
