// Erasing: the preview before it, and the report after.

import { api } from "../lib/api.js";
import { changed } from "../lib/changes.js";
import { ask, closeDialogs, sheet } from "../lib/dialogs.js";
import { fill, h } from "../lib/dom.js";
import { dotted, named, tally } from "../lib/format.js";
import { button, checkbox } from "../lib/forms.js";
import { session } from "../lib/session.js";
import { notice, toast } from "../lib/states.js";

const KINDS = {
  fact: "Fact",
  message: "Message",
  reply: "Mia’s reply",
  details: "Only the quotations under this reply",
  passage: "Passage",
  note: "Note",
  version: "Earlier text of a note",
  document: "Document",
  reminder: "Reminder",
};

const withQuery = (address, query) => `${address}${address.includes("?") ? "&" : "?"}${new URLSearchParams(query)}`;

export const previewOf = (address, query) => api.delete(withQuery(address, { ...query, preview: true }));

/** `loses` says what else to know: a sentence, or a function that resolves to elements. */
export function forgetButton(thing, address, { loses, bare, after }) {
  const label = bare ? `Forget this ${thing}` : "Forget";
  const act = () => question(thing, address, loses, after);
  return session.may("write") && button(label, act, { icon: "erase", bare, kind: "forget" });
}

async function question(thing, address, loses, after) {
  let seen = await previewOf(address);
  const warning = typeof loses === "function" ? await loses() : loses && h("p", loses);
  let options = {};
  let looks = 0;
  const going = h("div.preview", { "aria-live": "polite" });
  const show = () =>
    fill(going,
      h("p", `This erases ${tally(seen.removed) || "nothing that you can see"}:`),
      h("ul", { "aria-label": "What goes" }, seen.items.map((item) => h("li", described(item)))),
      seen.notices.map((text) => notice(text)),
    );

  // Confirming erases what is listed, even while a new preview for the checkboxes is still loading.
  async function lookAgain() {
    const [look, boxes] = [++looks, new FormData(body)];
    const chosen = { also: boxes.getAll("also").join(), thorough: boxes.has("thorough") };
    const next = await previewOf(address, chosen);
    if (look !== looks) return;
    [seen, options] = [next, chosen];
    show();
  }

  async function submit(_, sending) {
    try {
      await erase(withQuery(address, { ...options, ...(seen.shown && { shown: seen.shown }) }), sending);
    } catch (error) {
      if (error.status === 409) await lookAgain();
      throw error;
    }
    after?.();
  }

  const onchange = () => lookAgain().catch((error) => toast(error.message));
  const mention = ({ item }) => h("li", checkbox(described(item), { name: "also", value: item.ref, onchange }));
  const body = ask(`Forget this ${thing}?`, { action: "Forget for good", kind: "danger", submit },
    warning,
    show(),
    seen.still_mentioned_in.length > 0 && h("div.preview",
      h("p", "These hold the same words, and stay unless you add them:"),
      h("ul", { "aria-label": "Mentions" }, seen.still_mentioned_in.map(mention)),
    ),
    checkbox("Also erase every reply that saw it", { name: "thorough", onchange }),
    h("p.muted", "This can’t be undone."),
  );
}

function described({ kind, text, whole, speaker, title, space }) {
  const whose = speaker && (["reply", "details"].includes(kind) ? `to ${named(speaker)}` : named(speaker));
  const about = dotted(KINDS[kind], title, whose, space && `in ${space}`, !whole && "the rest of it stays");
  return h("span", h("small", about), text && h("span.words", { dir: "auto" }, text));
}

export async function erase(address, options) {
  const { status, removed, notices } = await api.delete(address, options);
  const summary = {
    gone: `Erased ${tally(removed) || "nothing"}.`,
    unreadable: `Erased ${tally(removed) || "nothing"}. The search index is still being cleared.`,
    running: "Erasing has begun, and goes on in the background.",
  }[status];
  closeDialogs();
  changed("memory");
  changed("erasure");
  if (!notices.length) return toast(summary);
  sheet("Erased", [h("p", summary), notices.map((text) => notice(text))]);
}
