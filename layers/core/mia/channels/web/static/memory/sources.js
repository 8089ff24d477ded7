// Opens whatever a citation, a search hit or a fact's source leads to.

import { follows } from "../lib/changes.js";
import { sheet } from "../lib/dialogs.js";
import { h, outsideLink } from "../lib/dom.js";
import { assistant, capital, dotted, named, when } from "../lib/format.js";
import { plain } from "../lib/markdown.js";
import { links } from "../lib/routes.js";
import { loaded, notice, unfetched } from "../lib/states.js";

const RECORDS = {
  fact: () => import("./fact.js"),
  message: () => import("./message.js"),
  note: () => import("./note.js"),
  document: () => import("./document.js"),
};

export function openRecord(kind, id, ...above) {
  if (kind === "conversation") return location.assign(links.chat(id));
  // A correction leads on to the fact that took this one's place.
  const moveTo = (next) => (id = next);
  const body = loaded(async () => (await RECORDS[kind]().catch(unfetched)).show(id, moveTo, openRecord));
  sheet(capital(kind), [above, follows(body, "memory", body.reload)]);
}

export function openHit(hit) {
  const outdated = hit.outdated && hit.kind !== "fact" && notice("Something in this has since been replaced.");
  const isAttachedOnly = hit.kind === "document" && !hit.source;
  if (RECORDS[hit.kind] && !hit.space && !isAttachedOnly) return openRecord(hit.kind, hit.id, outdated);
  // No route leads to a web page, a tool's result, another space's record or a temporary conversation's file.
  sheet(capital(hit.kind), [
    outdated,
    h("small", hitSummary(hit)),
    plain(hit.text),
    hit.sources.map(({ quote }) => quote && h("blockquote", { dir: "auto" }, quote)),
    hit.url && h("p", outsideLink(hit.url, hit.url)),
  ]);
}

export const hitSummary = (hit) =>
  dotted(
    hit.outdated && h("span.badge", "Outdated"),
    hit.space ? `${capital(hit.kind)} in ${hit.space}` : capital(hit.kind),
    hit.title,
    hit.role === "assistant" ? assistant(hit.speaker) : hit.speaker && named(hit.speaker),
    when(hit.at),
  );
