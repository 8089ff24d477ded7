// Above a conversation: its name, and what can be done with the whole of it.

import { api, path, unlessMissing } from "../lib/api.js";
import { changed, follows } from "../lib/changes.js";
import { ask, sheet } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { isMe } from "../lib/format.js";
import { button, field } from "../lib/forms.js";
import { icon } from "../lib/icons.js";
import { links } from "../lib/routes.js";
import { session } from "../lib/session.js";
import { notice } from "../lib/states.js";
import { forgetButton } from "../memory/forget.js";
import { conversations } from "./conversations.js";

export function bar(chat) {
  const address = path`/conversations/-?exact=${chat.id}`;
  const heading = h("h1", { dir: "auto" }, chat.temporary ? "Temporary chat" : "Chat");

  async function name() {
    if (!chat.hasBegun || chat.temporary) return;
    heading.textContent = (await api.get(address).catch(unlessMissing))?.title || "Chat";
  }

  async function rename() {
    const { title: value } = await api.get(address);
    // Saved unchanged, its first words would become a name, which outlasts an edit of them.
    const submit = async ({ title }) => title === value || (await api.patch(address, { title }), changed("conversations"));
    ask("Rename this conversation", { action: "Save", submit },
      field("Name", { name: "title", value, maxlength: 200, hint: "Without one, it is listed under its first words." }),
    );
  }

  async function loses() {
    const { started_by: starter } = await api.get(address);
    return [
      starter && !isMe(starter) && notice(h("bdi", starter), " began this conversation. It is erased for them, and for everyone else."),
      h("p", "Notes stay, and so do facts that were also stated elsewhere."),
    ];
  }

  const refresh = () => name().catch(() => {});
  refresh();
  return follows(h("header.bar",
    button("Conversations", () => sheet("Conversations", conversations()), { icon: "list", bare: true, kind: "narrow" }),
    heading,
    !chat.temporary && session.may("write") && [
      h("div.if-begun",
        button("Rename this conversation", rename, { icon: "edit", bare: true }),
        forgetButton("conversation", address, { bare: true, loses, after: () => location.replace("#/chat") }),
      ),
      h("a.button.if-empty", { href: links.temporary }, icon("temporary"), "Temporary chat"),
    ],
    h("a.button", { href: "#/chat", class: !chat.hasBegun && !chat.temporary && "if-begun" }, icon("plus"), "New chat"),
  ), "conversations erasure return", refresh);
}
