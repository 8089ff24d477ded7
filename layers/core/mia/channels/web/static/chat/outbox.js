// Messages that the server has not acknowledged. They outlast a reload, and are then sent under the same key.

import { api, randomId } from "../lib/api.js";
import { changed } from "../lib/changes.js";
import { keptAs, tab } from "../lib/session.js";

const all = () => tab.get(keptAs("outbox")) ?? [];
const keep = (entries) => tab.set(keptAs("outbox"), entries.length && entries);

// One at a time, so that they are stored in the order in which they were typed.
let earlier = Promise.resolve();

export const outbox = {
  of: (conversation) => all().filter((entry) => entry.body.conversation_id === conversation),

  add(body) {
    const entry = { once: randomId(), body };
    keep([...all(), entry]);
    return entry;
  },

  remove: (entry) => keep(all().filter((each) => each.once !== entry.once)),

  /** Resolves to its turn. */
  async send(entry) {
    const options = { once: entry.once, headers: { Prefer: "respond-async" } };
    const post = () => api.post("/chat", entry.body, options);
    const turn = await (earlier = earlier.then(post, post));
    outbox.remove(entry);
    changed("conversations");
    return turn;
  },
};
