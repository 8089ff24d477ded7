// What stands in for content: while it loads, when there is none, and when it fails.

import { fill, h } from "./dom.js";
import { icon } from "./icons.js";

const TOAST_MILLISECONDS = 7000;

export const spinner = () => h("span.spinner", { role: "img", "aria-label": "Loading" });

export const empty = (picture, title, ...advice) => h("div.empty", icon(picture), h("h2", title), h("p", advice));

export const notice = (...text) => h("p.notice", icon("warning"), h("span", text));

export const failure = (error, retry) =>
  h("div.notice.bad", { role: "alert" },
    icon("warning"),
    h("span", error.message),
    retry && h("button.button", { type: "button", onclick: error.remedy ?? retry }, "Try again"),
  );

/** For a module that failed to load, which a browser may not ask for again until the page is reloaded. */
export function unfetched(cause) {
  const message = "This part of the app could not be fetched. Mia may be unreachable, or newly upgraded.";
  throw Object.assign(new Error(message, { cause }), { remedy: () => location.reload() });
}

/** An element that shows what `make` resolves to. Its `reload` keeps the old content until there is new. */
export function loaded(make) {
  const node = h("div.loaded", { tabindex: -1 }, h("div.waiting", spinner()));
  let latest = 0;
  node.reload = async () => {
    const attempt = ++latest;
    node.ariaBusy = "true";
    const content = await make().catch((error) => failure(error, node.reload));
    if (attempt !== latest) return;
    node.ariaBusy = null;
    keepingFocus(node, () => fill(node, content));
    node.querySelector("[data-focus]")?.focus();
    node.querySelector("[data-cited]")?.scrollIntoView({ block: "center" });
  };
  node.reload();
  return node;
}

/** After the redraw, focus moves to the control of the same name, or else to the node. */
function keepingFocus(node, redraw) {
  const focused = node.contains(document.activeElement) && document.activeElement;
  redraw();
  if (!focused || focused.isConnected) return;
  const name = (control) => control.ariaLabel ?? control.textContent;
  const twin = [...node.querySelectorAll("a, button")].find((each) => name(each) === name(focused));
  (twin ?? node).focus({ preventScroll: true });
}

export function toast(text) {
  const toasts = document.getElementById("toasts");
  const node = toasts.appendChild(h("p", text));
  // Only as the latest popover does it stand above an open dialog.
  toasts.popover = "manual";
  toasts.togglePopover(false);
  toasts.togglePopover(true);
  setTimeout(() => node.remove(), TOAST_MILLISECONDS);
}
