// A reply while its turn runs: the steps, the draft so far, and what holds it up.

import { isRetryable, pause } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { markdown, plain } from "../lib/markdown.js";
import { session } from "../lib/session.js";
import { failure, notice, spinner } from "../lib/states.js";
import { eventsOf, steps } from "./steps.js";

// In milliseconds. The server stores a draft's first words at once, and then four times a second.
const PAUSE = { beforeWords: 100, betweenWords: 250, whenQuiet: 1000 };
const QUIET_AFTER = 15_000;

export const working = () => h("div.working", spinner());

/** Fills in by itself for as long as it is on the page, and then calls `ended`. */
export function live(id, ended) {
  const [progress, status, trouble] = [h("div"), h("div.status", { role: "status" }, spinner()), h("div")];
  // A screen reader would start the draft over each time that it grows.
  const text = h("div.draft", { "aria-live": "off" });
  const node = h("div.working", progress, status, text, trouble);
  const drawn = new Map();
  let changedAt = Date.now();

  async function draw(part, value, content) {
    if (drawn.get(part) === JSON.stringify(value)) return;
    fill(part, await content());
    drawn.set(part, JSON.stringify(value));
    changedAt = Date.now();
  }

  async function look() {
    const { items, status: state, draft, waiting } = await eventsOf(id);
    if (state !== "running") return ended().then(() => true);
    const note = waiting ?? (draft && "Draft, not checked yet");
    await draw(progress, !draft && items, () => !draft && items.length > 0 && steps(items));
    await draw(status, note, () => [spinner(), note]);
    // The first words don't wait for the request that parses Markdown.
    if (draft && !text.firstChild) fill(text, plain(draft));
    await draw(text, draft, () => draft && (session.me.model === "offline" ? plain : markdown)(draft));
    await draw(trouble, null, () => null);
  }

  async function follow() {
    // It is put on the page only once the messages around it have loaded.
    while (!node.isConnected && Date.now() - changedAt < QUIET_AFTER * 4) await pause(PAUSE.beforeWords / 4);
    while (node.isConnected) {
      try {
        if (await look()) return;
      } catch (error) {
        if (!isRetryable(error)) return fill(node, failure(error, () => node.replaceWith(live(id, ended))));
        await draw(trouble, error.message, () => notice(error.message, " Still trying…"));
      }
      const isQuiet = trouble.firstChild || document.hidden || Date.now() - changedAt > QUIET_AFTER;
      await pause(isQuiet ? PAUSE.whenQuiet : text.firstChild ? PAUSE.betweenWords : PAUSE.beforeWords);
    }
  }

  follow();
  return node;
}
