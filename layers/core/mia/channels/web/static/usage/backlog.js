// Background work that is waiting or stuck.

import { api } from "../lib/api.js";
import { follows } from "../lib/changes.js";
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { button } from "../lib/forms.js";
import { icon } from "../lib/icons.js";
import { session } from "../lib/session.js";
import { loaded, toast } from "../lib/states.js";
import { askToRead } from "../transfer/reading.js";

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
    const { items } = await api.get("/pending", { jobs: 500 });
    const waits = (test) => session.may("write") && items.some(test);
    return [
      items.length ? h("ul.jobs", items.map(lane)) : h("span.mark", icon("check"), "Nothing is waiting."),
      h("div.actions",
        waits(({ error }) => error) && button("Retry now", retry, { kind: "primary" }),
        waits(({ lane }) => lane === "unread") && session.me.model !== "offline" && button("Have the model read", () => askToRead(lanes.reload)),
      ),
    ];
  });

  async function retry() {
    toast(`${count((await api.post("/pending/retry")).queued, "job")} will be tried again.`);
    await lanes.reload();
  }

  return h("section.card", h("h2", "Background work"), follows(lanes, "return", lanes.reload));
}

const lane = ({ lane, records, more, error }) =>
  h("li.job", { class: error && "bad" },
    icon(error ? "warning" : "memory"),
    h("div",
      h("strong", LANES[lane] ?? lane, error && [" ", h("span.badge.bad", "Stuck")]),
      h("small", more && "At least ", count(records, "record")),
      error && h("span", error),
    ),
  );
