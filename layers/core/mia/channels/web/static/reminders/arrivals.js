// A notice for each reminder that has arrived. It stays until it is opened or dismissed, here or elsewhere.

import { api, path } from "../lib/api.js";
import { changed, follows } from "../lib/changes.js";
import { fill, h } from "../lib/dom.js";
import { button } from "../lib/forms.js";
import { icon } from "../lib/icons.js";
import { links } from "../lib/routes.js";
import { session } from "../lib/session.js";

const POLL_MILLISECONDS = 20_000;
const MOST_SHOWN = 3;

const isNew = ({ last_delivery: last }) => last && !last.seen && last.status !== "running";

export function arrivals() {
  const node = h("div.arrivals", { role: "region", "aria-label": "Reminders that have arrived", "aria-live": "polite" });
  let shown = "[]";
  async function look() {
    // After a failure the next look will do.
    const page = document.hidden ? null : await api.get("/reminders", { limit: 1000 }).catch(() => null);
    const arrived = page?.items.filter(isNew).slice(0, MOST_SHOWN);
    if (!arrived || JSON.stringify(arrived) === shown) return;
    shown = JSON.stringify(arrived);
    fill(node, arrived.map((reminder) => notice(reminder, look)));
    changed("conversations");
    changed("reminders");
  }
  // A key that only reads could not dismiss one.
  if (!session.may("write")) return null;
  look();
  setInterval(look, POLL_MILLISECONDS);
  document.addEventListener("visibilitychange", look);
  return follows(node, "erasure reminders", look);
}

function notice({ id, text, conversation_id: conversation, last_delivery: last }, look) {
  const dismiss = () => api.patch(path`/reminders/${id}`, { seen: true }).then(look);
  function open() {
    if (location.hash === links.chat(conversation)) dispatchEvent(new Event("hashchange"));
    else location.hash = links.chat(conversation);
    return dismiss();
  }
  return h("div.reminder",
    icon("reminders"),
    h("span", h("span.title", { dir: "auto" }, text), (last.error || last.late) && h("small", last.error ?? "This is late.")),
    button("Open", open),
    button("Dismiss", dismiss, { icon: "close", bare: true }),
  );
}
