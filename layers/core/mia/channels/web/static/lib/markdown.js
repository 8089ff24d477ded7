// Shows Markdown. The server parses it into a tree, so the page never parses HTML.

import { api } from "./api.js";
import { h, outsideLink } from "./dom.js";
import { wide } from "./wide.js";

const MOST_CHARACTERS = 100_000;
const TAGS = new Set("p ul ol li blockquote pre code em strong s hr table thead tbody tr th td".split(" "));

/** `decorate` may turn each run of text, outside code and links, into nodes. */
export async function markdown(text, decorate = (run) => run) {
  if (text.length > MOST_CHARACTERS) return plain(text, decorate);
  const [tree] = (await api.post("/markdown", { texts: [text] })).items;
  return h("div.prose", { dir: "auto" }, children(tree, decorate));
}

export const plain = (text, decorate = (run) => run) => h("div.plain", { dir: "auto" }, decorate(text));

const children = (element, decorate) =>
  (element.children ?? []).map((child) => (typeof child === "string" ? decorate(child) : node(child, decorate)));

function node(element, decorate) {
  const { tag, attributes: { href, start, align, checked } = {} } = element;
  const inside = children(element, tag === "a" || tag === "code" ? (run) => run : decorate);
  if (tag === "a") return outsideLink(href, inside);
  if (tag === "br") return h("br");
  if (tag === "input") return h("input", { type: "checkbox", disabled: true, checked, "aria-label": "Done" });
  // The page itself uses h1 and h2.
  if (/^h\d$/.test(tag)) return h(`h${Math.min(Number(tag[1]) + 2, 6)}`, inside);
  if (tag === "table") return wide(h("table", inside));
  return TAGS.has(tag) ? h(tag, { start, align }, inside) : inside;
}
