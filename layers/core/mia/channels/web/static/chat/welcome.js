// What an empty conversation shows.

import { h } from "../lib/dom.js";
import { icon, logo } from "../lib/icons.js";
import { session } from "../lib/session.js";

const STARTERS = [
  ["fact", "Teach a fact", "My favourite tea is sencha"],
  ["search", "Ask, with sources", "What do you know about me?"],
  ["note", "Keep a note", "Write a note titled Trip: book trains"],
];

export function welcome({ temporary }, offer) {
  if (temporary) {
    return h("div.welcome",
      logo(),
      h("h2", "What is on your mind?"),
      h("p.muted", "I use what I remember, but learn nothing here. Leaving or reloading this page deletes the chat and its files."),
      session.me.model !== "offline" && h("small", "The model’s provider still sees it."),
    );
  }
  const starter = ([picture, title, text]) =>
    h("button.starter", { onclick: () => offer(text) }, icon(picture), h("strong", title), h("small", text));
  return h("div.welcome",
    logo(),
    h("h2", "What should I remember?"),
    h("p.muted", "Tell me things, correct them, and ask later. I show where each answer comes from."),
    session.may("write") && h("div.starters", STARTERS.map(starter)),
    session.me.model === "offline" && h("small",
      "No model is set up, so I understand only plain English statements and questions. ",
      "To connect one, run ", h("code", "mia setup"), " and restart Mia.",
    ),
  );
}
