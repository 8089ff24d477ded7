// The note editor. Text survives both a reload and someone else's save.

import { api, path } from "../lib/api.js";
import { changed } from "../lib/changes.js";
import { ask } from "../lib/dialogs.js";
import { fill, h } from "../lib/dom.js";
import { isMe } from "../lib/format.js";
import { field } from "../lib/forms.js";
import { plain } from "../lib/markdown.js";
import { keptAs, tab } from "../lib/session.js";
import { notice, toast } from "../lib/states.js";

const draftOf = (note) => keptAs(`note.${note?.id ?? ""}`);

export const dropDraft = (note) => tab.set(draftOf(note), null);

/** `saved` gets the id of the note that holds the text. */
export function editNote(note, saved) {
  const draft = tab.get(draftOf(note));
  const stored = { ...note, tags: note?.tags.join(", ") };
  const start = draft ?? stored;
  // The latest version that the writer has seen.
  let { version } = start;
  const clash = h("div.clash");

  async function submit({ title, content, tags, apart }, { once }) {
    // Unedited tags are kept as stored, since a tag may hold a comma.
    const parted = tags === stored.tags ? note.tags : tags.split(",").map((tag) => tag.trim()).filter(Boolean);
    const body = { title, content, tags: parted };
    const { id } = await (note && !apart
      ? api.put(path`/notes/${note.id}`, { ...body, version }, { once: `${once}.${version}` }).catch(refused)
      : api.post("/notes", body, { once }));
    if (apart) toast("Saved as a new note.");
    saved?.(id);
    changed("memory");
  }

  async function refused(error) {
    if (![404, 409].includes(error.status)) throw error;
    if (error.status === 404) {
      fill(clash);
      offer("Save as a new note");
      throw new Error("This note has been erased meanwhile. Your text is not saved yet.");
    }
    const theirs = await api.get(path`/notes/${note.id}`);
    version = theirs.version;
    changed("memory");
    fill(clash,
      h("h3.label", "The note as it now stands"),
      h("div.theirs", { tabindex: 0 },
        h("strong", { dir: "auto" }, theirs.title),
        plain(theirs.content),
        h("small", theirs.tags.join(", ")),
      ),
    );
    offer("Keep both", h("button.button", "Replace it with mine"));
    const who = theirs.author && !isMe(theirs.author) ? `${theirs.author} changed this note` : "This note was changed elsewhere";
    throw new Error(`${who} while you were editing. Your text is not saved yet.`);
  }

  // The harmless choice comes first, since Enter presses that.
  function offer(label, other) {
    const actions = form.querySelector(".actions");
    const apart = h("button.button.primary", { name: "apart", value: "yes" }, label);
    fill(actions, actions.firstChild, apart, other);
    apart.focus();
  }

  const form = ask(note ? "Edit the note" : "New note", { action: "Save", submit, settled: () => dropDraft(note) },
    draft && notice("This is the text that you left unsaved. Cancel discards it."),
    field("Title", { name: "title", value: start.title, required: true }),
    field("Text", { name: "content", value: start.content, required: true, rows: 10, placeholder: "Markdown works here" }),
    field("Tags", { name: "tags", value: start.tags, placeholder: "travel, family" }),
    clash,
  );
  // The draft keeps the version first read, so that the conflict is detected again after a reload.
  form.addEventListener("input", () => {
    tab.set(draftOf(note), { ...Object.fromEntries(new FormData(form)), version: start.version });
  });
}
