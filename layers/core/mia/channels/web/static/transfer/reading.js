// The offer to have the model read what only patterns have read.

import { api } from "../lib/api.js";
import { ask } from "../lib/dialogs.js";
import { fill, h } from "../lib/dom.js";
import { count, dollars } from "../lib/format.js";
import { button } from "../lib/forms.js";
import { session } from "../lib/session.js";
import { toast } from "../lib/states.js";

// Few, since these calls share a lane with new messages and would delay them.
const CALLS_AT_ONCE = 50;

const costOf = ({ model, calls, input_tokens: tokens, price }) =>
  `${count(calls, "call")} to ${model}, with about ${count(tokens, "input token")}. ` +
  (price == null ? "Its price is not known." : `That costs about ${dollars(price)} at list prices, and the answers more.`);

export async function askToRead(after) {
  const cost = await api.get("/extraction");
  async function submit(_, options) {
    toast(`${count((await api.post("/extraction", { calls: CALLS_AT_ONCE }, options)).queued, "call")} queued.`);
    after();
  }
  ask("Have the model read them?", { action: "Start", submit },
    h("p", `Reading all of it takes ${costOf(cost)}`),
    cost.calls > CALLS_AT_ONCE && h("p.muted", `This starts the next ${CALLS_AT_ONCE}. Come back here for the rest.`),
  );
}

/** Fills the node with the offer, or empties it if there is nothing to read. */
export async function offerToRead(node) {
  const cost = session.me.model !== "offline" && (await api.get("/extraction").catch(() => null));
  const start = () => askToRead(() => cost.calls <= CALLS_AT_ONCE && fill(node));
  fill(node, cost?.calls > 0 && [
    h("p.muted", `Only plain statements were learned as facts. Reading the rest takes ${costOf(cost)}`),
    h("div.actions", button("Have the model read", start)),
  ]);
}
