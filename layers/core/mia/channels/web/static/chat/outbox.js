// Messages that the server has not acknowledged. They outlast a reload, and are then sent under the same key.

import { api, randomId } from "../lib/api.js";
import { changed } from "../lib/changes.js";
import { keptAs, tab } from "../lib/session.js";

const holdPage = (event) => event.preventDefault();

let entries;
const all = () => (entries ??= tab.get(keptAs("outbox")) ?? []);

function keep(next) {
  entries = next;
  const lasting = next.filter(({ body }) => !body.temporary);
  try {
    tab.set(keptAs("outbox"), lasting.length && lasting);
    removeEventListener("beforeunload", holdPage);
  } catch {
    // Attachments can exceed the room that a browser gives a tab.
    addEventListener("beforeunload", holdPage);
  }
  changed("outbox");
}

// One at a time, so that they are stored in the order in which they were typed.
let earlier = Promise.resolve();

export const outbox = {
  all,
  of: (conversation) => all().filter((entry) => entry.body.conversation_id === conversation),

  add(body) {
    const entry = { once: randomId(), body };
    keep([...all(), entry]);
    return entry;
  },

  remove: (entry) => keep(all().filter((each) => each.once !== entry.once)),

  /** Resolves to its turn. */
  async send(entry) {
    const post = () => startTurn("/chat", entry.body, entry);
    const turn = await (earlier = earlier.then(post, post));
    outbox.remove(entry);
    return turn;
  },

  /** Resolves once no message is on its way. */
  settled: () => earlier.catch(() => {}),
};

/** Resolves to the turn without waiting for its reply. */
export async function startTurn(address, body, { once }) {
  const turn = await api.post(address, body, { once, headers: { Prefer: "respond-async" } });
  changed("conversations");
  return turn;
}
