// The tab for importing files, exporting an archive and erasing the whole space.

import { ask } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { tally } from "../lib/format.js";
import { button, field } from "../lib/forms.js";
import { icon } from "../lib/icons.js";
import { session } from "../lib/session.js";
import { notice } from "../lib/states.js";
import { erase, previewOf } from "../memory/forget.js";
import { download } from "./export.js";
import { add, imports } from "./imports.js";
import { job } from "./job.js";

// At module level, so that an export goes on while another view is shown.
const exported = h("ul.jobs", { "aria-label": "Exports" });

export const tab = () => [
  section("Import", "write",
    "Documents, tables of facts, and exports of ChatGPT, Claude, Slack, mem0 or Mia. An old file never displaces a newer fact.",
    dropZone(),
    session.may("write") && imports(),
  ),
  section("Export", "admin",
    "All that this space holds, as a zip file that you can read, keep or import elsewhere.",
    button("Export everything", () => exported.replaceChildren(job("download", "Archive", download)), { icon: "download" }),
    exported,
  ),
  section("Erase", "admin",
    "Remove every fact, message, note and document of this space. Its keys stay.",
    button("Erase everything", eraseEverything, { icon: "erase", kind: "forget" }),
  ),
];

const section = (title, scope, purpose, ...content) =>
  h("section.card",
    h("h2", title),
    h("p.muted", purpose),
    session.may(scope) ? content : h("small", "This takes a wider key: ", h("code", `mia keys link --scope ${scope}`)),
  );

function dropZone() {
  const hover = (on) => (event) => (event.preventDefault(), zone.classList.toggle("over", on));
  const onchange = ({ target }) => (add(target.files), (target.value = ""));
  const ondrop = (event) => (hover(false)(event), add(event.dataTransfer.files));
  const zone = h("label.drop", { ondragover: hover(true), ondragleave: hover(false), ondrop },
    icon("upload"),
    h("strong", "Choose files, or drop them here"),
    h("small", "md, txt, html, docx, xlsx, pptx, pdf, csv, json, jsonl or zip, up to 2 GB"),
    h("input", { type: "file", multiple: true, onchange }),
  );
  return zone;
}

async function eraseEverything() {
  const { removed, notices } = await previewOf("/memory");
  const { space } = session.me;
  async function submit({ name }, options) {
    if (name.trim() !== space) throw new Error(`That is not “${space}”, so nothing was erased.`);
    await erase("/memory", options);
  }
  ask("Erase everything?", { action: "Erase for good", kind: "danger", submit },
    h("p", `This erases ${tally(removed) || "nothing"}.`),
    notices.map((text) => notice(text)),
    h("p", "This can’t be undone. Export first if you may want any of it again."),
    field(`Type “${space}” to confirm`, { name: "name", required: true }),
  );
}
