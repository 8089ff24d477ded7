import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { dotted, when } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { entry, list } from "../lib/lists.js";
import { session } from "../lib/session.js";
import { empty } from "../lib/states.js";
import { openRecord } from "./sources.js";

export const tab = () => [
  h("div.toolbar",
    h("p.muted", "Files that Mia can search and quote."),
    session.may("write") && h("a.button.primary", { href: "#/memory/transfer" }, icon("upload"), "Upload"),
  ),
  list({
    fetch: (cursor) => api.get("/documents", { cursor }),
    row: ({ id, title, source, at }) => entry("document", title, dotted(source, when(at)), () => openRecord("document", id)),
    none: () => empty("document", "No documents yet", "Upload Markdown, text, HTML, Word, Excel, PowerPoint, CSV or PDF files."),
  }),
];
