// Mia's side of an exchange: live while its turn runs, and then the answer with its evidence.

import { api, isRetryable, path, pause } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { logo } from "../lib/icons.js";
import { markdown, plain } from "../lib/markdown.js";
import { failure, notice, spinner } from "../lib/states.js";
import { hitSummary, openHit } from "../memory/sources.js";
import { eventsOf, record, steps } from "./steps.js";

const WARNING = "⚠ ";
const FIRST_PAUSE = 100;
const LONGEST_PAUSE = 1000;

export const fromMia = (...content) => h("article.reply", { "aria-label": "Mia" }, logo(), h("div.content", content));

export const working = (events = []) => h("div.working", steps(events), spinner());

export const turnOf = (id) => api.get(path`/turns/${id}`);

/** Resolves at once for a turn that runs. Its reply then fills in by itself, and calls `ended`. */
export async function reply(turn, ended) {
  if (turn.status !== "running") return fromMia(await answer(turn));
  const node = fromMia(working());
  const content = node.lastChild;
  const watch = () => follow(turn.id, content, ended).catch((error) => fill(content, failure(error, watch)));
  watch();
  return node;
}

async function follow(id, content, ended) {
  let shown = "[]";
  let wasConnected = false;
  for (let wait = FIRST_PAUSE; ; wait = Math.min(wait * 1.4, LONGEST_PAUSE)) {
    await pause(wait);
    if (wasConnected && !content.isConnected) return;
    wasConnected = content.isConnected;
    try {
      const { items, status } = await eventsOf(id);
      if (status !== "running") {
        const turn = await turnOf(id);
        fill(content, await answer(turn));
        return ended(turn);
      }
      // A screen reader would repeat the list each time that it is drawn.
      if (shown !== (shown = JSON.stringify(items))) fill(content, working(items));
    } catch (error) {
      if (!isRetryable(error)) throw error;
      if (shown !== (shown = error.message)) fill(content, notice(error.message, " Still trying…"));
    }
  }
}

async function answer(turn) {
  const { response, citations } = turn;
  // Without a model the reply is made of people's own text, in which * and \ mean themselves.
  const show = turn.usage.model_calls ? markdown : plain;
  // Warnings stand in the response too, for callers that show nothing else.
  const remarks = turn.remarks.filter(({ kind }) => ["failure", "warning", "info"].includes(kind));
  const text = remarks.reduce((rest, remark) => rest.replace(WARNING + remark.text, ""), response).trim();
  return [
    turn.status === "failed" ? failure({ message: text }) : text && await show(text, (run) => cited(run, citations)),
    remarks.map((remark) => notice(remark.text)),
    turn.notices.map((text) => notice(text)),
    citations.length > 0 && h("ol.citations", { "aria-label": "Sources" }, citations.map(citation)),
    record(turn),
  ];
}

const cited = (run, citations) =>
  run.split(/(\[\d+\])/).map((piece, place) => {
    const number = place % 2 ? Number(piece.slice(1, -1)) : 0;
    const hit = citations[number - 1];
    if (!hit) return piece;
    return h("button.cite", { "aria-label": `Source ${number}`, title: hit.text, onclick: () => openHit(hit) }, number);
  });

const citation = (hit, place) =>
  h("li", h("button.citation", { onclick: () => openHit(hit) },
    h("span.cite", place + 1),
    h("span", h("span.title", { dir: "auto" }, hit.text), h("small", hitSummary(hit))),
  ));
