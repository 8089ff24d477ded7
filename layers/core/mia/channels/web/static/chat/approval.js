// The buttons under a reply that asks before acting.

import { path, randomId } from "../lib/api.js";
import { follows } from "../lib/changes.js";
import { h } from "../lib/dom.js";
import { button } from "../lib/forms.js";
import { turnOf } from "./reply.js";

// In milliseconds. This device's clock may be wrong, so the server says when the time is up.
const [SOONEST, LATEST] = [2000, 3_600_000];

export function approval(turn, start) {
  const { id, tool, expires } = turn.approval;
  const [yes, no, kind] = tool === "forget" ? ["Forget for good", "Keep it", "danger"] : ["Approve", "Decline", "primary"];
  const choice = (label, approve, kind) => {
    const once = randomId();
    return button(label, () => start(path`/approvals/${id}`, { approve }, { once }).finally(dropIfClosed), { kind });
  };
  const node = h("div.actions", { role: "group", "aria-label": "Approval" }, choice(yes, true, kind), choice(no, false));
  const adding = h("div.actions", choice("Add these to the list", "all"));

  async function dropIfClosed() {
    if (node.isConnected && !(await turnOf(turn.id).catch(() => turn)).approval) (node.remove(), adding.remove());
  }
  function awaitExpiry() {
    const wait = Math.min(Math.max(new Date(expires) - Date.now(), SOONEST), LATEST);
    setTimeout(() => dropIfClosed().then(() => node.isConnected && awaitExpiry()), wait);
  }
  awaitExpiry();
  return { answering: follows(node, "conversations return", dropIfClosed), adding };
}
