// Mia's answer, with its evidence.

import { api, path } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { logo } from "../lib/icons.js";
import { markdown, plain } from "../lib/markdown.js";
import { session } from "../lib/session.js";
import { failure, notice } from "../lib/states.js";
import { hitSummary, openHit } from "../memory/sources.js";
import { record } from "./steps.js";

const WARNING = "⚠ ";

export const fromMia = (...content) => h("article.reply", { "aria-label": "Mia" }, logo(), h("div.content", content));

export const turnOf = (id) => api.get(path`/turns/${id}`);

/** `buttons` answer the question with which it may end. */
export async function answer(turn, buttons) {
  const { response, citations } = turn;
  // Without a model the reply is made of people's own text, in which * and \ mean themselves.
  const show = turn.usage.model_calls || (turn.stopped && session.me.model !== "offline") ? markdown : plain;
  // Warnings stand in the response too, for callers that show nothing else.
  const remarks = turn.remarks.filter(({ kind }) => ["failure", "warning", "info"].includes(kind));
  const text = remarks.reduce((rest, remark) => rest.replace(WARNING + remark.text, ""), response).trim();
  // The buttons stand under what they would erase, and not under what would stay.
  const staying = buttons ? whatStays(turn) : "";
  const body = text.slice(0, text.length - staying.length).trim();
  return [
    turn.status === "failed" ? failure({ message: text }) : body && await show(body, (run) => cited(run, citations)),
    buttons?.answering,
    staying && [await show(staying, (run) => [run]), buttons.adding],
    remarks.map(({ kind, text }) => (kind === "info" ? h("p.info", text) : notice(text))),
    turn.notices.map((text) => notice(text)),
    citations.length > 0 && h("ol.citations", { "aria-label": "Sources" }, citations.map(citation)),
    record(turn),
  ];
}

/** An erasure's question ends the reply. It is a sentence and a list, and then perhaps the same for the mentions. */
function whatStays({ approval, remarks }) {
  const question = approval.tool === "forget" && remarks.find(({ kind }) => kind === "question");
  return question ? question.text.split("\n\n").slice(2).join("\n\n") : "";
}

const cited = (run, citations) =>
  run.split(/(\[\d+\])/).map((piece, place) => {
    const number = place % 2 ? Number(piece.slice(1, -1)) : 0;
    const hit = citations[number - 1];
    if (!hit) return piece;
    return h("button.cite", { class: hit.outdated && "outdated", "aria-label": `Source ${number}`, title: hit.text, onclick: () => openHit(hit) }, number);
  });

const citation = (hit, place) =>
  h("li", h("button.citation", { class: hit.outdated && "outdated", onclick: () => openHit(hit) },
    h("span.cite", place + 1),
    h("span", h("span.title", { dir: "auto" }, hit.text), h("small", hitSummary(hit))),
  ));
