import { api } from "../lib/api.js";
import { closeDialogs } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { dotted, isMe, when } from "../lib/format.js";
import { afterTyping, searchBox } from "../lib/forms.js";
import { list } from "../lib/lists.js";
import { links } from "../lib/routes.js";

export function conversations() {
  const box = searchBox("Search conversations", { maxlength: 200, oninput: afterTyping(() => found.reload()) });
  const query = () => box.control.value.trim();
  const found = list({
    topics: "conversations erasure",
    fetch: (cursor) => api.get("/conversations", { q: query(), cursor, limit: 30 }),
    none: () => h("p.muted.none", { role: "status" }, query() ? "No conversation matches." : "No conversations yet."),
    row: ({ id, title, started_by, updated, match }) =>
      // Choosing the open conversation changes no address, and must still close the sheet.
      h("a.conversation", { ...links.to(links.chat(id)), onclick: closeDialogs },
        h("span", { dir: "auto" }, title || "Untitled"),
        match && match !== title && h("small.match", { dir: "auto" }, match),
        h("small", dotted(!isMe(started_by) && started_by, when(updated))),
      ),
  });
  return [box, found];
}
