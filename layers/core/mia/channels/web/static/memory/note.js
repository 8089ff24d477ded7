// One note, to read.

import { api, path } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { dotted, named, when } from "../lib/format.js";
import { button } from "../lib/forms.js";
import { markdown } from "../lib/markdown.js";
import { session } from "../lib/session.js";
import { dropDraft, editNote } from "./editor.js";
import { forgetButton } from "./forget.js";
import { earlierTexts } from "./versions.js";

export const noteSummary = ({ author, updated, tags }) => [
  dotted(author && named(author), when(updated)),
  tags.map((tag) => [" ", h("span.badge", tag)]),
];

export async function show(id, moveTo) {
  const note = await api.get(path`/notes/${id}`);
  return [
    h("div.headline", h("p.value", { dir: "auto" }, note.title), h("small", noteSummary(note))),
    h("div.actions",
      session.may("write") && button("Edit", () => editNote(note, moveTo), { icon: "edit" }),
      forgetButton("note", path`/notes/${id}?version=${note.version}`, {
        loses: "It goes with every earlier version.",
        after: () => dropDraft(note),
      }),
    ),
    await markdown(note.content),
    await earlierTexts(note),
  ];
}
