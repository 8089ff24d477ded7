// What is in every prompt: standing instructions, pinned facts and the space's instructions.

import { api, path } from "../lib/api.js";
import { changed, follows } from "../lib/changes.js";
import { ask } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { isMe } from "../lib/format.js";
import { button, field } from "../lib/forms.js";
import { plain } from "../lib/markdown.js";
import { session } from "../lib/session.js";
import { loaded } from "../lib/states.js";
import { INSTRUCTION, isInstruction } from "./fact.js";
import { factRow } from "./facts.js";

export function tab() {
  const node = loaded(async () => {
    const address = path`/spaces/${session.me.space}`;
    const [facts, space] = await Promise.all([allPinned(), api.get(address)]);
    return [
      instructions(facts.filter((fact) => isInstruction(fact) && isMe(fact.subject))),
      pins(facts.filter((fact) => !isInstruction(fact))),
      spaceInstructions(space, address),
    ];
  });
  return [
    h("p.muted", "Mia has these in mind in every reply, however much else it knows."),
    follows(node, "memory", node.reload),
  ];
}

async function allPinned(cursor) {
  const { items, next } = await api.get("/facts", { pinned: true, cursor });
  return next ? [...items, ...(await allPinned(next))] : items;
}

const section = (title, ...content) => h("section.card", { "aria-label": title }, h("h2", title), content);

const saving = (send) => async (values, options) => (await send(values, options), changed("memory"));

function instructions(facts) {
  const text = (value) =>
    field("Instruction", { name: "value", value, rows: 3, required: true, maxlength: 2000, placeholder: "Always answer briefly" });
  const add = () =>
    ask("Add an instruction", {
      action: "Save",
      submit: saving(({ value }, options) => api.post("/facts", { subject: "me", attribute: INSTRUCTION, value }, options)),
    }, text());
  function row({ id, value }) {
    const correct = saving(({ value = null }, options) => api.post(path`/facts/${id}/correction`, { value }, options));
    const edit = () => ask("Edit this instruction", { action: "Save", submit: correct }, text(value));
    const end = () =>
      ask("End this instruction?", { action: "End it", submit: correct }, plain(value), h("p.muted", "It stays as history, under Facts."));
    return h("div.toolbar", { role: "group", "aria-label": value },
      plain(value),
      session.may("write") && h("div.actions", button("Edit", edit, { icon: "edit" }), button("End", end)),
    );
  }
  return section("Your instructions",
    facts.length ? facts.map(row) : h("p.muted", "You have none. They count for you alone."),
    session.may("write") && button("Add an instruction", add, { icon: "plus" }),
  );
}

const pins = (facts) =>
  section("Pinned facts",
    facts.length
      ? h("ul.rows", facts.map((fact) => h("li", factRow(fact))))
      : h("p.muted", "None yet. Open one under ", h("a", { href: "#/memory/facts" }, "Facts"), " to pin it."),
  );

function spaceInstructions({ instructions: value }, address) {
  const submit = saving(({ instructions }, options) => api.patch(address, { instructions: instructions.trim() || null }, options));
  const edit = () =>
    ask("The space’s instructions", { action: "Save", submit },
      field("Instructions", { name: "instructions", value, rows: 8, maxlength: 8000, hint: "They hold for everyone in this space." }),
    );
  return section("The space’s instructions",
    value ? plain(value) : h("p.muted", "There are none."),
    session.may("admin") ? button("Edit", edit, { icon: "edit" }) : h("small", "Changing them takes an admin key."),
  );
}
