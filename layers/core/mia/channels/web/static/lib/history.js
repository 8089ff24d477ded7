// Lets Back close a dialog, and retrace steps within one address. Entries hold ids alone.

import { randomId } from "./api.js";
import { changed } from "./changes.js";

// What a step shows may be someone's words, so it stays out of the browser's history.
const steps = new Map();

const dialogsAddress = () => (history.state?.dialog ? location.href : undefined);
let entryOfDialog = dialogsAddress();

function write(how, state, address) {
  history[how](state, "", address);
  entryOfDialog = dialogsAddress();
}

export const replaceAddress = (address) => write("replaceState", null, address);

/** One entry serves all dialogs. It is left in place when they close, since going back would race with a link. */
export const addDialogEntry = () => entryOfDialog || write("pushState", { ...history.state, dialog: true });

export function addStep(value) {
  const step = randomId();
  steps.set(step, value);
  write(entryOfDialog ? "replaceState" : "pushState", { step });
}

export const currentStep = () => steps.get(history.state?.step);

addEventListener("popstate", () => {
  const left = entryOfDialog;
  entryOfDialog = dialogsAddress();
  if (left !== location.href || entryOfDialog) return changed("step");
  const open = [...document.querySelectorAll("dialog[open]")];
  if (!open.length) return history.back();
  open.pop().close();
  if (open.length) addDialogEntry();
});
