// Sheets, which show a record, and questions, which change one.

import { randomId } from "./api.js";
import { h } from "./dom.js";
import { button, form } from "./forms.js";
import { addDialogEntry } from "./history.js";

/** What `submit` resolves to if its question is to stay. */
export const STAY = Symbol();

export function sheet(title, content) {
  const dialog = open("sheet", title, h("div.body", { tabindex: -1, autofocus: true }, content));
  dialog.addEventListener("mousedown", (event) => event.target === dialog && dialog.close());
  return dialog;
}

/** A form that closes once `submit` succeeds. Success and Cancel call `settled`; Close and Escape don't. */
export function ask(title, { submit, settled, ...options }, ...fields) {
  const cancel = () => (settled?.(), dialog.close());
  const body = form({ ...options, cancel, submit: (...sent) => submit(...sent).then((result) => result === STAY || cancel()) }, fields);
  const dialog = open("question", title, h("div.body", body));
  body.querySelector("input, textarea, button").focus();
  if (body.querySelectorAll("input:not([type=date])").length === 1) body.querySelector("input").select();
  // Once text has been typed, Escape must not discard it.
  const keep = () => dialog.addEventListener("cancel", (event) => event.preventDefault());
  body.querySelector("textarea")?.addEventListener("input", keep, { once: true });
  return body;
}

export function closeDialogs() {
  for (const dialog of [...document.querySelectorAll("dialog")].reverse()) {
    dialog.close();
    // Removed at once: before its close event, the dialog might fetch a record that was just erased.
    dialog.remove();
  }
}

function open(kind, title, body) {
  const id = randomId();
  const close = button("Close", () => dialog.close(), { icon: "close", bare: true });
  const dialog = h(`dialog.${kind}`, { "aria-labelledby": id, onclose }, h("header", h("h2", { id }, title), close), body);
  function onclose() {
    dialog.remove();
    // The control that opened the dialog may have been redrawn, and so have lost the focus.
    if (document.activeElement === document.body) document.querySelector("main").focus({ preventScroll: true });
  }
  document.body.append(dialog);
  dialog.showModal();
  addDialogEntry();
  return dialog;
}
