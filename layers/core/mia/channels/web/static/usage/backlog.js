// Background work that is waiting or stuck.

import { api } from "../lib/api.js";
import { ask } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { button } from "../lib/forms.js";
import { icon } from "../lib/icons.js";
import { session } from "../lib/session.js";
import { loaded, toast } from "../lib/states.js";

// Few, since these calls share a lane with new messages and would delay them.
const CALLS_AT_ONCE = 50;
const LANES = {
  erase: "Erasing everything",
  forget: "Erasing",
  purge: "Clearing erased records from the index",
  index: "Indexing",
  extract: "Learning from messages",
  "bulk-index": "Indexing imports",
  skim: "Skimming imports",
  render: "Writing the readable files",
  embed: "Embedding",
  transfer: "Importing or exporting",
  slack: "Answering in Slack",
  webhook: "Sending webhooks",
  maintenance: "Upgrading or tidying stored records",
  unread: "Read by patterns, but not yet by a model",
  parked: "Set aside after failing",
};

export function backlog() {
  const lanes = loaded(async () => {
    const { items } = await api.get("/pending");
    const waits = (test) => session.may("write") && items.some(test);
    return [
      items.length ? h("ul.jobs", items.map(lane)) : h("span.mark", icon("check"), "Nothing is waiting."),
      h("div.actions",
        waits(({ error }) => error) && button("Retry now", retry, { kind: "primary" }),
        waits(({ lane }) => lane === "unread") && session.me.model !== "offline" && button("Have the model read", extract),
        button("Refresh", lanes.reload),
      ),
    ];
  });

  async function retry() {
    toast(`${count((await api.post("/pending/retry")).queued, "job")} will be tried again.`);
    await lanes.reload();
  }

  async function extract() {
    const { model, calls, input_tokens: tokens } = await api.get("/extraction");
    async function submit(_, options) {
      toast(`${count((await api.post("/extraction", { calls: CALLS_AT_ONCE }, options)).queued, "call")} queued.`);
      lanes.reload();
    }
    ask("Have the model read them?", { action: "Start", submit },
      h("p", `Reading all of it takes ${count(calls, "call")} to ${model}, with about ${count(tokens, "input token")}.`),
      calls > CALLS_AT_ONCE && h("p.muted", `This starts the next ${CALLS_AT_ONCE}. `, h("code", "mia extract"), " does them all."),
    );
  }

  return h("section.card", h("h2", "Background work"), lanes);
}

const lane = ({ lane, records, error }) =>
  h("li.job", { class: error && "bad" },
    icon(error ? "warning" : "memory"),
    h("div",
      h("strong", LANES[lane] ?? lane, error && [" ", h("span.badge.bad", "Stuck")]),
      h("small", count(records, "record")),
      error && h("span", error),
    ),
  );
