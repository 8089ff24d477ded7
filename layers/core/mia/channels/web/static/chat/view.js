import { path, randomId } from "../lib/api.js";
import { follows } from "../lib/changes.js";
import { sheet } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { button } from "../lib/forms.js";
import { icon } from "../lib/icons.js";
import { links } from "../lib/routes.js";
import { loaded } from "../lib/states.js";
import { forgetButton } from "../memory/forget.js";
import { composer } from "./composer.js";
import { conversations } from "./conversations.js";
import { thread } from "./thread.js";
import { welcome } from "./welcome.js";

export function view(existing) {
  const id = existing || randomId();
  let isNew = !existing;
  const node = loaded(async () => {
    const takeBack = (text) => typing.offer(text);
    const { log, send } = await thread(id, { isNew, takeBack });
    // The scroller lays out from the bottom, so it follows a growing reply and stays put as history is added.
    const scroller = h("div.scroller", { tabindex: 0, role: "region", "aria-label": "This conversation" }, log, welcome(takeBack));
    const typing = composer(() => (isNew ? "" : id), (body) => {
      if (isNew) history.replaceState(null, "", links.chat(id));
      isNew = false;
      send(body);
      scroller.scrollTop = 0;
    });
    return h("div.chat", bar(id), scroller, typing);
  });
  return follows(node, "erasure", node.reload);
}

const bar = (id) =>
  h("header.bar",
    button("Conversations", () => sheet("Conversations", conversations()), { icon: "list", bare: true, kind: "narrow" }),
    h("h1", "Chat"),
    forgetButton("conversation", path`/conversations/-?exact=${id}`, {
      bare: true,
      loses: "Notes stay, and so do facts that were also stated elsewhere.",
      after: () => location.replace("#/chat"),
    }),
    h("a.button", { href: "#/chat" }, icon("plus"), "New chat"),
  );
