// Numbers, times and names, as people read them.

import { h } from "./dom.js";
import { session } from "./session.js";

export const number = (value) => value.toLocaleString();
export const compact = (value) => value.toLocaleString([], { notation: "compact", maximumFractionDigits: 1 });
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const dotted = (...parts) => parts.filter(Boolean).flatMap((part) => [" · ", part]).slice(1);

export const dollars = (value) =>
  value.toLocaleString([], { style: "currency", currency: "USD", maximumFractionDigits: value < 0.1 ? 4 : 2 });

/** `{facts: 1, already_stored: 2}` is "1 fact, 2 already stored". */
export const tally = (counts) =>
  Object.entries(counts)
    .filter(([, value]) => value)
    .map(([name, value]) => `${number(value)} ${name.replace("assertions", "facts").replace("_", " ").replace(/s$/, value === 1 ? "" : "s")}`)
    .join(", ");

export const isMe = (name) => name.toLowerCase() === session.me.user.toLowerCase();
/** An imported answer is ChatGPT's or a bot's. */
export const assistant = (speaker) => (!speaker || speaker === "assistant" ? "Mia" : speaker);
export const named = (name) => (isMe(name) ? "You" : name);

const DAY = new Intl.DateTimeFormat([], { dateStyle: "medium" });
const HOUR = new Intl.DateTimeFormat([], { timeStyle: "short" });

export function when(iso) {
  const moment = new Date(iso);
  const [day, hour] = [DAY.format(moment), HOUR.format(moment)];
  return h("time", { datetime: iso, title: `${day}, ${hour}` }, day === DAY.format() ? `today, ${hour}` : day);
}
