// A note's earlier texts, each of which can be had back.

import { api, path } from "../lib/api.js";
import { changed } from "../lib/changes.js";
import { h } from "../lib/dom.js";
import { when } from "../lib/format.js";
import { button } from "../lib/forms.js";
import { plain } from "../lib/markdown.js";
import { session } from "../lib/session.js";
import { toast } from "../lib/states.js";

export async function earlierTexts({ id, title, tags, version }) {
  const { items } = await api.get(path`/notes/${id}/versions`);
  async function restore(content) {
    await api.put(path`/notes/${id}`, { title, tags, content, version, keep: true });
    toast("Restored. The text that it replaced is among the earlier ones.");
    changed("memory");
  }
  const text = ({ content, updated }) =>
    h("details",
      h("summary", "Written ", when(updated)),
      h("section.card", plain(content), session.may("write") && button("Restore this text", () => restore(content), { icon: "retry" })),
    );
  return items.length > 0 && [h("h3.label", "Earlier texts"), items.map(text)];
}
