import { api, path } from "../lib/api.js";
import { closeDialogs } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { assistant, dotted, named, when } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { plain } from "../lib/markdown.js";
import { links } from "../lib/routes.js";

export async function show(id) {
  const { role, speaker, at, text, added_by: adder, conversation_id: conversation } = await api.get(path`/messages/-?exact=${id}`);
  return [
    h("small", dotted(role === "assistant" ? assistant(speaker) : named(speaker), when(at), adder && `added by ${adder}`)),
    plain(text),
    h("div.actions",
      h("a.button", { href: links.chat(conversation), onclick: closeDialogs }, icon("chat"), "Open the conversation"),
    ),
  ];
}
