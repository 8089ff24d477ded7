// The note editor. Text survives both a reload and someone else's save.

import { api, path, unlessMissing } from "../lib/api.js";
import { changed } from "../lib/changes.js";
import { ask, STAY } from "../lib/dialogs.js";
import { fill, h } from "../lib/dom.js";
import { isMe } from "../lib/format.js";
import { field } from "../lib/forms.js";
import { plain } from "../lib/markdown.js";
import { keptAs, tab } from "../lib/session.js";
import { notice, toast } from "../lib/states.js";

const draftOf = (note) => keptAs(`note.${note?.id ?? ""}`);

export const dropDraft = (note) => (tab.set(draftOf(note), null), changed("drafts"));

/** The texts left unsaved in this tab, each with the `id` of its note if it has one. */
export const drafts = () => tab.under(draftOf()).map((id) => ({ ...tab.get(draftOf({ id })), id }));

/** The draft of a note that has been erased meanwhile becomes a new note. */
export async function resume({ id }) {
  const note = id && (await api.get(path`/notes/${id}`).catch(unlessMissing));
  editNote(note || undefined, undefined, { id });
}

/** `saved` gets the id of the note that holds the text. */
export function editNote(note, saved, drafted = note) {
  const draft = tab.get(draftOf(drafted));
  const asTyped = (note) => ({ ...note, tags: note?.tags.join(", ") });
  const start = draft ?? asTyped(note);
  // The version that the text was begun from, and the latest that its writer has seen.
  let [base, version] = [start.version, start.version];
  const clash = h("div.clash");
  const typed = () => Object.fromEntries(new FormData(form));
  // The draft keeps its base, so that a conflict is detected again after a reload.
  const keepDraft = () => (tab.set(draftOf(drafted), { ...typed(), version: base }), changed("drafts"));

  async function submit({ title, content, tags, apart }, { once }) {
    // Unedited tags are kept as stored, since a tag may hold a comma.
    const parted = tags === asTyped(note).tags ? note.tags : tags.split(",").map((tag) => tag.trim()).filter(Boolean);
    const [body, sent] = [{ title, content, tags: parted }, JSON.stringify(typed())];
    note = await (note && !apart
      ? api.put(path`/notes/${note.id}`, { ...body, version }, { once: `${once}.${version}` }).catch(refused)
      : api.post("/notes", body, { once }));
    if (apart) toast("Saved as a new note.");
    saved?.(note.id);
    changed("memory");
    if (JSON.stringify(typed()) === sent) return;
    dropDraft(drafted);
    [drafted, base, version] = [note, note.version, note.version];
    keepDraft();
    fill(clash, notice("Saved, but without what you have typed since. Save again to keep that too."));
    fill(actions, usual);
    return STAY;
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
    const apart = h("button.button.primary", { name: "apart", value: "yes" }, label);
    fill(actions, actions.firstChild, apart, other);
    apart.focus();
  }

  const form = ask(note ? "Edit the note" : "New note", { action: "Save", submit, settled: () => dropDraft(drafted) },
    draft && notice("This is the text that you left unsaved. Cancel discards it."),
    !note && Boolean(drafted?.id) && notice("Its note has been erased meanwhile, so it is saved as a new one."),
    field("Title", { name: "title", value: start.title, required: true }),
    field("Text", { name: "content", value: start.content, required: true, rows: 10, placeholder: "Markdown works here" }),
    field("Tags", { name: "tags", value: start.tags, placeholder: "travel, family" }),
    clash,
  );
  const actions = form.querySelector(".actions");
  const usual = [...actions.children];
  form.addEventListener("input", keepDraft);
}
