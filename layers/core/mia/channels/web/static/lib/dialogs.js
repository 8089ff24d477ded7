// Sheets, which show a record, and questions, which change one.

import { randomId } from "./api.js";
import { h } from "./dom.js";
import { button, form } from "./forms.js";

export function sheet(title, content) {
  const dialog = open("sheet", title, h("div.body", { tabindex: -1, autofocus: true }, content));
  dialog.addEventListener("mousedown", (event) => event.target === dialog && dialog.close());
  return dialog;
}

/** A form, which closes once `submit` has succeeded. That and Cancel call `settled`; merely closing it does not. */
export function ask(title, { submit, settled, ...options }, ...fields) {
  const cancel = () => (settled?.(), dialog.close());
  const body = form({ ...options, cancel, submit: (...sent) => submit(...sent).then(cancel) }, fields);
  const dialog = open("question", title, h("div.body", body));
  body.querySelector("input, textarea, button").focus();
  if (body.querySelectorAll("input:not([type=date])").length === 1) body.querySelector("input").select();
  // A slip of the finger must not cost a long text.
  const keep = () => dialog.addEventListener("cancel", (event) => event.preventDefault());
  body.querySelector("textarea")?.addEventListener("input", keep, { once: true });
  return body;
}

export function closeDialogs() {
  for (const dialog of [...document.querySelectorAll("dialog")].reverse()) {
    dialog.close();
    // Its close event comes later, by when it might have asked for a record that was just erased.
    dialog.remove();
  }
}

function open(kind, title, body) {
  const id = randomId();
  const close = button("Close", () => dialog.close(), { icon: "close", bare: true });
  const dialog = h(`dialog.${kind}`, { "aria-labelledby": id, onclose }, h("header", h("h2", { id }, title), close), body);
  function onclose() {
    dialog.remove();
    // What opened it may have been redrawn meanwhile.
    if (document.activeElement === document.body) document.querySelector("main").focus({ preventScroll: true });
  }
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
