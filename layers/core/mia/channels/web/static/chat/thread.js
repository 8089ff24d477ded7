// A conversation's messages, from its end backwards, and those that are sent to it.

import { api } from "../lib/api.js";
import { changed } from "../lib/changes.js";
import { fill, h } from "../lib/dom.js";
import { assistant, isMe } from "../lib/format.js";
import { button } from "../lib/forms.js";
import { markdown } from "../lib/markdown.js";
import { failure } from "../lib/states.js";
import { outbox } from "./outbox.js";
import { fromMia, reply, turnOf, working } from "./reply.js";

const PAGE = 16;

const unlessMissing = (error) => (error.status === 404 ? null : Promise.reject(error));

/** `takeBack` gets the text of a message that could not be sent, if its writer would rather edit it. */
export async function thread(id, { isNew, takeBack }) {
  const log = h("div.log", { role: "log", "aria-label": "Messages" });
  const turns = new Map();
  const ended = (turn) => changed(turn.steps.includes("forget") ? "erasure" : "conversations");

  // A turn's answer stands under its question, wherever it was stored, and also once it has been erased.
  async function shown({ role, speaker, text, turn: turnId }) {
    if (turnId && !turns.has(turnId)) turns.set(turnId, turnOf(turnId).catch(unlessMissing));
    const turn = await turns.get(turnId);
    if (role === "assistant" && assistant(speaker) !== "Mia") {
      return h("article.said.other", { "aria-label": speaker, dir: "auto" }, h("small", speaker), await markdown(text));
    }
    if (role === "assistant") return turn ? [] : fromMia(await markdown(text));
    return [said(text, speaker), turn && (await reply(turn, ended))];
  }

  async function addEarlier(cursor) {
    if (cursor) turns.clear();
    const query = { exact: id, first: "newest", limit: PAGE, cursor };
    const page = await api.get("/conversations/-/messages", query).catch(unlessMissing);
    if (!page) return;
    const more = button("Show earlier messages", () => addEarlier(page.next).then(() => more.remove()), { kind: "more" });
    const nodes = await Promise.all(page.items.reverse().map(shown));
    log.prepend(...[page.next && more, nodes].flat(2).filter(Boolean));
  }

  function send(entry) {
    const [question, outcome] = [said(entry.body.message), h("div", { tabindex: -1 })];
    const withdraw = () => [question, outcome].forEach((node) => node.remove());
    const edit = () => (outbox.remove(entry), withdraw(), takeBack(entry.body.message));
    async function attempt() {
      if (outcome.contains(document.activeElement)) outcome.focus();
      fill(outcome, fromMia(working()));
      try {
        const turn = await outbox.send(entry);
        // The server had stored this message before the reload, so it is already shown.
        if (turns.has(turn.id)) return withdraw();
        fill(outcome, await reply(turn, ended));
        if (turn.status !== "running") ended(turn);
      } catch (error) {
        fill(outcome, failure(error, attempt)).firstChild.append(button("Edit", edit));
      }
    }
    log.append(question, outcome);
    attempt();
  }

  if (!isNew) await addEarlier();
  outbox.of(id).forEach(send);
  return { log, send: (body) => send(outbox.add({ ...body, conversation_id: id })) };
}

const said = (text, speaker) =>
  !speaker || isMe(speaker)
    ? h("article.said", { "aria-label": "You", dir: "auto" }, text)
    : h("article.said.other", { dir: "auto" }, h("small", speaker), text);
