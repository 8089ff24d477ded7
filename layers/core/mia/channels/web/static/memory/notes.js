import { api } from "../lib/api.js";
import { follows } from "../lib/changes.js";
import { fill, h } from "../lib/dom.js";
import { button } from "../lib/forms.js";
import { entry, list } from "../lib/lists.js";
import { session } from "../lib/session.js";
import { empty, notice } from "../lib/states.js";
import { drafts, editNote, resume } from "./editor.js";
import { noteSummary } from "./note.js";
import { openRecord } from "./sources.js";

export const tab = () => [
  h("div.toolbar",
    h("p.muted", "Longer texts, written by you or by Mia."),
    session.may("write") && button("New note", () => editNote(), { icon: "plus", kind: "primary" }),
  ),
  unsaved(),
  list({
    fetch: (cursor) => api.get("/notes", { cursor }),
    row: (note) => entry("note", note.title, noteSummary(note), () => openRecord("note", note.id)),
    none: () => empty("note", "No notes yet", "Write one here, or say “Write a note: …” in the chat."),
  }),
];

function unsaved() {
  const node = h("div.clash");
  function row(draft) {
    const said = notice("Not saved yet: ", h("bdi", draft.title || "a note without a title"));
    said.append(button("Continue", () => resume(draft)));
    return said;
  }
  const draw = () => fill(node, drafts().map(row));
  return follows(draw(), "drafts", draw);
}
