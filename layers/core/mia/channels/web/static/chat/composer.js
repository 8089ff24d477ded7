// Where a message is typed, and a reply is stopped.

import { h } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { button, choice } from "../lib/forms.js";
import { icon } from "../lib/icons.js";
import { keptAs, session, tab } from "../lib/session.js";
import { toast } from "../lib/states.js";
import { tray } from "./attachments.js";

const MOST_CHARACTERS = 80_000;
const MODES = [
  ["assistant", "Assistant", "Talks naturally, and may use general knowledge"],
  ["strict", "Strict", "Answers only from memory and tools"],
];
// On a touch screen Enter is the only way to break a line, and focus would raise the keyboard.
export const hasKeyboard = () => matchMedia("(pointer: fine)").matches;

export const isSendKey = (event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && hasKeyboard();

addEventListener("keydown", ({ key, isComposing, target }) => {
  const isTaken = isComposing || target.closest(".editing, .search-box") || document.querySelector("dialog");
  if (key === "Escape" && !isTaken) document.querySelector(".chat:has(.running) .stop")?.click();
});

export function composer(chat, { send, stop }) {
  if (!session.may("write")) return h("p.composer.muted", "This key can read the space, but not talk in it.");
  const draft = () => keptAs(`draft.${chat.hasBegun ? chat.id : ""}`);
  const mode = () => tab.get(keptAs("mode"));
  const input = h("textarea", {
    rows: 1,
    dir: "auto",
    placeholder: chat.temporary ? "Ask Mia" : "Tell Mia something, or ask",
    "aria-label": "Message",
    "data-focus": hasKeyboard(),
    oninput: () => chat.drafts.set(draft(), input.value),
    onkeydown: (event) => isSendKey(event) && onsubmit(event),
    // A spreadsheet puts a picture of its cells beside their text.
    onpaste: ({ clipboardData: data }) => data.getData("text") || files.add(data.files),
  });
  input.value = chat.drafts.get(draft()) ?? "";
  const files = tray(() => input.focus());
  const picker = h("input", { type: "file", multiple: true, hidden: true, onchange: () => (files.add(picker.files), (picker.value = "")) });

  async function onsubmit(event) {
    event.preventDefault();
    const attachments = await files.ready();
    const message = input.value.trim();
    if (!message) return attachments.length && toast("Write a message to go with the files.");
    if ([...message].length > MOST_CHARACTERS) {
      return toast(`A message may have ${number(MOST_CHARACTERS)} characters. Shorten this one, or attach it as a file.`);
    }
    input.value = "";
    chat.drafts.set(draft(), null);
    files.clear();
    send({ message, mode: mode(), ...(attachments.length && { attachments }) });
    input.focus();
  }

  const node = h("form.composer", { onsubmit },
    files.node,
    input,
    h("div.controls",
      picker,
      button("Attach files", () => picker.click(), { icon: "attach", bare: true }),
      choice("Mode", MODES, mode() ?? session.me.mode, (value) => tab.set(keptAs("mode"), value)),
      button("Stop", () => (node.resume(), stop()), { icon: "stop", kind: "stop" }),
      h("button.send", { "aria-label": "Send" }, icon("send")),
    ),
  );
  return Object.assign(node, {
    attach: files.add,
    resume: () => hasKeyboard() && input.focus(),
    offer(text, attachments = []) {
      input.value = [input.value, text].filter(Boolean).join("\n");
      chat.drafts.set(draft(), input.value);
      files.restore(attachments);
      input.focus();
    },
  });
}
