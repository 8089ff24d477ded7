// Each period in which a slot held a value, latest first, with who said so.

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, dotted, named, when } from "../lib/format.js";

const MOST_VALUES = 200;

const isAhead = (time) => new Date(time) > new Date();

export const isToCome = ({ current, periods }) => !current && periods.some(({ start }) => isAhead(start));

const isCalledOff = ({ periods, valid_from: from, stated_at: at }) => !periods.length && new Date(from) > new Date(at);

export function standing(fact) {
  if (fact.current) return h("span.badge.good", "Current");
  return h("span.badge", isToCome(fact) ? "To come" : isCalledOff(fact) ? "Called off" : "Past");
}

export async function timeline({ subject, attribute }, openRecord) {
  const query = { subject, attribute, history: true, order: "newest", limit: MOST_VALUES };
  const { items, total } = await api.page("/facts", query);
  const spans = items.flatMap(spansOf).sort((a, b) => new Date(b.start) - new Date(a.start));
  return [
    h("ol.timeline", { "aria-label": "Timeline" }, spans.map((each) => span(each, openRecord))),
    total > items.length && h("small", `These are the latest ${items.length} of ${count(total, "value")}.`),
  ];
}

/** A statement stands with the last period that had begun by then, or else with the first. */
function spansOf(fact) {
  const never = isCalledOff(fact) ? "Called off before it began" : "Replaced as soon as it was said";
  const periods = fact.periods.length ? fact.periods : [{ start: fact.stated_at, never }];
  const home = ({ at }) => periods.findLast(({ start }) => new Date(start) <= new Date(at)) ?? periods[0];
  const holding = fact.current && (periods.findLast(({ start }) => !isAhead(start)) ?? periods[0]);
  return periods.map((period) => ({
    ...period,
    value: fact.value,
    inferred: fact.inferred,
    holds: period === holding,
    sources: fact.sources.filter((source) => home(source) === period).reverse(),
  }));
}

function span({ value, start, end, never, holds, inferred, sources }, openRecord) {
  const held = end ? ["From ", when(start), " until ", when(end)] : [holds ? "Since " : "From ", when(start)];
  return h("li", { class: holds && "holds" },
    h("strong", { dir: "auto" }, value),
    h("small", never ?? held),
    inferred && sources.some((each) => each.quote) && h("small", "Worked out from these words, which don't state it"),
    sources.map((each) => statement(each, openRecord)),
  );
}

function statement({ id, speaker, at, conversation_id: conversation, quote }, openRecord) {
  const kind = conversation ? "message" : speaker === "document" && "document";
  const who = kind === "document" ? "A document" : named(speaker);
  const parts = [
    quote && h("q", { dir: "auto" }, quote),
    h("small", dotted(kind ? who : `${who} entered or imported this`, when(at))),
  ];
  return kind ? h("button.statement", { onclick: () => openRecord(kind, id) }, parts) : h("div.statement", parts);
}
