// The temporary conversation that is open, if any. The browser stores nothing of it.

import { api, path, randomId } from "../lib/api.js";
import { outbox } from "./outbox.js";

let open;

export function beginTemporary() {
  open = { id: randomId(), temporary: true, drafts: new Map() };
  return open;
}

/** If this fails, the server deletes the conversation an hour after its last message. */
export async function leaveTemporary() {
  const left = open;
  open = undefined;
  if (!left?.hasBegun) return;
  const unsent = outbox.of(left.id);
  const discard = () => api.delete(path`/conversations/-?exact=${left.id}`, { keepalive: true }).catch(() => {});
  unsent.forEach(outbox.remove);
  await discard();
  // A message that was on its way may have begun it anew.
  if (unsent.length) await outbox.settled().then(discard);
}

addEventListener("pagehide", leaveTemporary);
// Back may restore a page from memory, with the conversation that it has deleted.
addEventListener("pageshow", ({ persisted }) => persisted && document.querySelector(".temporary") && location.reload());
