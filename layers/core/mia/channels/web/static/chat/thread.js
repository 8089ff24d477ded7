// A conversation's messages, from its end backwards, and those that are being sent to it.

import { api, path, unlessMissing } from "../lib/api.js";
import { changed } from "../lib/changes.js";
import { fill, h } from "../lib/dom.js";
import { button } from "../lib/forms.js";
import { empty, failure } from "../lib/states.js";
import { exchange, said } from "./exchange.js";
import { working } from "./live.js";
import { outbox, startTurn } from "./outbox.js";
import { fromMia, turnOf } from "./reply.js";
import { scroller } from "./scroller.js";

const PAGE = 16;
const LONGEST_PAGE = 1000;

/**
 * `takeBack` gets the text and files of a message that could not be sent, if its writer would rather edit it.
 * `resume` is called when a button has begun a turn, and is about to go.
 */
export function thread(chat, { welcome, takeBack, resume }) {
  const log = h("div.log", { role: "log", "aria-label": "Messages" });
  const blank = h("div.blank", welcome);
  const node = scroller(log, blank);
  const more = button("Show earlier messages", () => sync({ earlier: true }), { kind: "more" });
  const [unsent, sending] = [new Set(), new Set()];
  let shown = new Map();
  let first = Infinity;
  let mustExist = chat.hasBegun && !outbox.of(chat.id).length;
  let syncing = Promise.resolve();

  /** The messages from the `first` that is shown, and `extra` before them. */
  async function listed(extra) {
    const query = { exact: chat.id, first: "newest", limit: Math.min(2 * shown.size + PAGE + 1, LONGEST_PAGE) };
    const found = [];
    const older = () => found.filter(({ position }) => position < first).length;
    do {
      const page = await api.get("/conversations/-/messages", query).catch(unlessMissing);
      found.push(...(page?.items ?? []));
      query.cursor = page?.next;
    } while (query.cursor && older() <= extra);
    const count = found.length - older() + extra;
    return { messages: found.slice(0, count).reverse(), hasEarlier: found.length > count };
  }

  /** Shows what the server holds. Only the exchange of `turn` and those that differ are drawn, unless `afresh`. */
  function sync(options = {}) {
    const run = () => chat.hasBegun && update(options);
    return (syncing = syncing.then(run, run));
  }

  async function update({ turn, afresh, earlier, replacing }) {
    const { messages, hasEarlier } = await listed(earlier || first === Infinity ? PAGE : 0);
    // A turn's answer stands under its question, wherever it was stored.
    const pairs = [...Map.groupBy(messages, (each) => each.turn ?? each.id)];
    const next = new Map(await Promise.all(pairs.map(async ([key, pair]) => {
      const [question, response] = ["user", "assistant"].map((role) => pair.find((each) => each.role === role));
      const [words, known] = [JSON.stringify(pair), key === turn?.id ? turn : undefined];
      if (shown.get(key)?.words === words && !known && !afresh) return [key, shown.get(key)];
      // The reply may have been stored since the turn was read.
      const current = response && known?.status === "running" ? undefined : known;
      const drawn = await exchange({ question, response, turn: current }, { ...chat, start, ended });
      return [key, { words, node: drawn, isAnswered: Boolean(response) }];
    })));
    unsent.delete(replacing);
    const draw = () => arrange(log, [hasEarlier && more, ...[...next.values()].map((each) => each.node), ...unsent]);
    if (earlier) node.keepingPlace(draw);
    else draw();
    if (mustExist && !messages.length && !chat.temporary) fill(blank, notFound());
    mustExist ||= messages.length > 0;
    [shown, first] = [next, messages[0]?.position ?? Infinity];
  }

  async function show(turn, replacing) {
    await sync({ turn, replacing });
    // A quick turn ends before anything watches it.
    const now = turn.status === "running" && shown.get(turn.id)?.isAnswered ? await turnOf(turn.id) : turn;
    if (now.status !== "running") changed(now.steps.includes("forget") ? "erasure" : "conversations");
  }

  const ended = async (id) => show(await turnOf(id));

  async function start(...request) {
    const turn = await startTurn(...request);
    resume();
    await show(turn);
    node.follow();
  }

  function send(entry) {
    const { message: text, attachments } = entry.body;
    const outcome = h("div", { tabindex: -1 });
    const pending = h("div.exchange", said({ text, attachments }), outcome);
    const edit = () => (outbox.remove(entry), unsent.delete(pending), pending.remove(), takeBack(text, attachments));
    function attempt() {
      if (outcome.contains(document.activeElement)) resume();
      fill(outcome, fromMia(working()));
      pending.classList.add("running");
      const sent = outbox.send(entry).then((turn) => show(turn, pending)).catch((error) => {
        pending.classList.remove("running");
        const problem = failure(error, error.status !== 422 && attempt);
        if (outbox.all().includes(entry)) problem.append(button("Edit", edit));
        fill(outcome, problem);
      });
      sending.add(sent);
      sent.then(() => sending.delete(sent));
    }
    unsent.add(log.appendChild(pending));
    attempt();
    node.follow();
  }

  async function stop() {
    await Promise.all(sending);
    // The latest first, or it would begin as the one before it ends.
    for (const { dataset } of [...log.querySelectorAll(".running[data-turn]")].reverse()) {
      await show(await api.post(path`/turns/${dataset.turn}/stop`));
    }
  }

  return { node, sync, send, stop };
}

/** Leaves those that stay untouched, with their focus and selection. */
function arrange(parent, children) {
  const wanted = new Set(children.filter(Boolean));
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  [...wanted].forEach((child, place) => parent.children[place] === child || parent.insertBefore(child, parent.children[place]));
}

const notFound = () =>
  empty("search", "Conversation not found", "It may have been erased, or belong to another space. A message here begins a new one.");
