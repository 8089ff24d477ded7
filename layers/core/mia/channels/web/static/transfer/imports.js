// The list of uploads. The server keeps each one's state for a day, so a reload loses nothing.

import { api } from "../lib/api.js";
import { changed, follows } from "../lib/changes.js";
import { h } from "../lib/dom.js";
import { number, tally } from "../lib/format.js";
import { button, field, form } from "../lib/forms.js";
import { failure, notice, toast } from "../lib/states.js";
import { done, job, outcome } from "./job.js";
import { offerToRead } from "./reading.js";
import { upload } from "./upload.js";

// At module level, so that an upload goes on while another view is shown.
const rows = h("ul.jobs", { "aria-label": "Uploads" });
const offer = h("div");
let ready;

/** A row that has ended is drawn anew, since it may quote what has been erased. */
export function imports() {
  async function refresh() {
    const { items } = await api.get("/imports");
    const busy = [...rows.children].filter((row) => row.querySelector("progress"));
    const others = items.filter(({ id }) => !busy.some((row) => row.dataset.id === id));
    rows.replaceChildren(...busy, ...others.map((state) => job("document", state.name || "A file", following(async () => state))));
    if (others.some(({ status }) => status === "completed")) await offerToRead(offer);
  }
  const redraw = () => refresh().catch((error) => toast(error.message));
  ready = redraw();
  return follows(h("div", rows, offer), "erasure", redraw);
}

export async function add(files) {
  const chosen = [...files];
  await ready;
  const send = (file) => (report, row) => upload(file, report, (id) => (row.dataset.id = id));
  rows.prepend(...chosen.map((file) => job("document", file.name, following(send(file)))));
}

/** Work for a row: `begin` resolves to an import's state, which is followed until it stops. */
const following = (begin) => async (report, row) => {
  const first = await begin(report, row);
  row.dataset.id = first.id;
  const state = await outcome(first, report);
  if (state.status === "completed" && state !== first) {
    changed("memory");
    changed("conversations");
    offerToRead(offer);
  }
  const answer = async (body) => void row.run(following(() => api.post(`/imports/${state.id}/start`, body)));
  const remove = (label) => button(label, () => api.delete(`/imports/${state.id}`).then(() => row.remove()));
  return (QUESTIONS[state.needs] ?? ENDINGS[state.status])(state, answer, remove);
};

const ENDINGS = {
  waiting: (state, answer, remove) => [
    notice("The upload was cut short. Choose the file again."),
    h("div.actions", remove("Dismiss")),
  ],
  failed: ({ error, stage }, answer, remove) => [
    failure({ message: error }, stage === "storing" && (() => answer({}))),
    h("div.actions", remove("Dismiss")),
  ],
  completed: ({ counts, notices }, answer, remove) => [
    Object.keys(counts).some((kind) => !["skipped", "already_stored"].includes(kind))
      ? done(`Imported: ${tally(counts)}`)
      : notice(`Nothing new was imported. ${tally(counts)}`),
    notices.map((text) => h("small", { dir: "auto" }, text)),
    h("div.actions", remove("Dismiss")),
  ],
};

const QUESTIONS = {
  me: ({ error }, answer, remove) => [
    notice(error),
    form({ action: "Import", submit: ({ me }) => answer({ me }) }, field("Who are you in the file?", { name: "me", required: true })),
    h("div.actions", remove("Cancel")),
  ],
  day_first: ({ error }, answer, remove) => [
    notice(error),
    h("div.actions",
      button("Day first", () => answer({ day_first: true })),
      button("Month first", () => answer({ day_first: false })),
      remove("Cancel"),
    ),
  ],
  existing: ({ name, replaces, replacing }, answer, remove) => [
    notice("Nothing is stored yet. This file would replace or end:"),
    replaces.map(({ text }) => h("small", { dir: "auto" }, text)),
    replacing > replaces.length && h("small", `${number(replacing - replaces.length)} that are not listed`),
    h("div.actions",
      button("Replace", () => answer({ existing: "replace" })),
      replaces.some(({ kind, id }) => kind === "document" && id.startsWith(name)) && button("Keep both", () => answer({ existing: "keep" })),
      remove("Cancel"),
    ),
  ],
};
