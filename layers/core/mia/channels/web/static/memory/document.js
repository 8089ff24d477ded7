// One document, opened at the passage that was cited if `id` is a passage's.

import { api, path } from "../lib/api.js";
import { changed } from "../lib/changes.js";
import { ask, closeDialogs } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { dotted, when } from "../lib/format.js";
import { button } from "../lib/forms.js";
import { session } from "../lib/session.js";
import { toast } from "../lib/states.js";
import { forgetButton } from "./forget.js";

const PASSAGES = 30;

export async function show(id) {
  const read = (query) => api.get(path`/documents/${id}`, { limit: PASSAGES, ...query });
  const first = await read({ around: true });
  const passages = (page) =>
    page.passages.map((each) => h(each.id === id ? "mark" : "span", { "data-cited": each.id === id }, each.text));
  const text = h("div.plain", { dir: "auto" }, passages(first));
  let next = first.next;
  async function add(cursor) {
    const page = await read({ cursor });
    if (!cursor) text.replaceChildren();
    text.append(...passages(page));
    next = page.next;
    more.hidden = !next;
  }
  const more = button("Show more", () => add(next), { kind: "more" });
  const fromStart = button("Read from the start", () => add().then(() => fromStart.remove()), { kind: "more" });
  more.hidden = !next;
  return [
    h("div.headline",
      h("p.value", { dir: "auto" }, first.title),
      h("small", dotted(first.source, `added by ${first.added_by}`, when(first.at))),
    ),
    h("div.actions",
      session.may("write") && button("Remove", () => askToRemove(first)),
      forgetButton("document", path`/documents/${first.id}`, {
        loses: "A file of this name can’t be imported again. To allow that, cancel and choose Remove.",
      }),
    ),
    first.passages[1]?.id === id && fromStart,
    text,
    more,
  ];
}

function askToRemove({ id, title }) {
  async function submit(_, options) {
    await api.post(path`/documents/${id}/drop`, undefined, options);
    closeDialogs();
    changed("memory");
    toast("Removed the document.");
  }
  ask("Remove this document?", { action: "Remove it", kind: "danger", submit },
    h("p", `Mia will no longer search or quote “${title}”. The facts that only it states end, and stay in their history.`),
    h("p.muted", "You can upload a file of this name again."),
  );
}
