// A message with Mia's reply to it, and what its writer can do with the two.

import { path, randomId, unlessMissing } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { assistant, isMe } from "../lib/format.js";
import { button, form } from "../lib/forms.js";
import { markdown } from "../lib/markdown.js";
import { keptAs, session } from "../lib/session.js";
import { approval } from "./approval.js";
import { attached } from "./attachments.js";
import { isSendKey } from "./composer.js";
import { live } from "./live.js";
import { answer, fromMia, turnOf } from "./reply.js";

/**
 * Either of the two messages may be missing, and `turn` is fetched unless it is given.
 * `start` begins another turn, and `ended` gets the id of one that was watched to its end.
 */
export async function exchange({ question, response, turn }, { drafts, start, ended }) {
  const id = (question ?? response).turn;
  turn ??= id && (await turnOf(id).catch(unlessMissing));
  const asked = question && said(question);
  if (!turn) return h("div.exchange", asked, response && (await stored(response)));
  const isMine = question && isMe(question.speaker) && session.may("write");
  if (turn.status === "running") {
    return h("div.exchange", { class: isMine && "running", "data-turn": id }, asked, fromMia(live(id, () => ended(id))));
  }
  const retry = (body, options) => start(path`/turns/${id}/retry`, body, options);
  const content = await answer(turn, isMine && turn.approval && approval(turn, start));
  if (!isMine) return h("div.exchange", asked, fromMia(content));
  const once = randomId();
  const editor = editable(asked, question, { drafts, retry, closed: () => edit.focus() });
  const edit = button("Edit", editor.open, { icon: "edit" });
  const again = h("div.again", button("Try again", () => retry({}, { once }), { icon: "retry" }), edit);
  return h("div.exchange", editor.node, fromMia(content, again));
}

export const said = ({ text, speaker, attachments }) =>
  !speaker || isMe(speaker)
    ? h("article.said", { "aria-label": "You", dir: "auto" }, text, attached(attachments))
    : h("article.said.other", { dir: "auto" }, h("small", speaker), text, attached(attachments));

async function stored({ speaker, text }) {
  const content = await markdown(text);
  if (assistant(speaker) === "Mia") return fromMia(content);
  return h("article.said.other", { "aria-label": speaker, dir: "auto" }, h("small", speaker), content);
}

/** `node` is the message, or its editor if an edit was left unsent. */
function editable(asked, { turn, text }, { drafts, retry, closed }) {
  const draft = keptAs(`edit.${turn}`);
  const input = h("textarea", {
    name: "message",
    dir: "auto",
    required: true,
    "aria-label": "Edited message",
    oninput: () => drafts.set(draft, input.value),
    onkeydown(event) {
      if (event.key === "Escape" && input.value === text) cancel();
      if (isSendKey(event)) (event.preventDefault(), editor.requestSubmit());
    },
  });
  input.value = drafts.get(draft) ?? text;
  const submit = (body, options) => retry(body, options).then(() => drafts.set(draft, null));
  const editor = form({ action: "Save and send", submit, cancel }, input,
    h("small", "This replaces the message and its reply. What Mia has done is not undone."),
  );
  editor.classList.add("editing");
  function cancel() {
    drafts.set(draft, null);
    input.value = text;
    editor.replaceWith(asked);
    closed();
  }
  return { node: drafts.get(draft) ? editor : asked, open: () => (asked.replaceWith(editor), input.focus()) };
}
