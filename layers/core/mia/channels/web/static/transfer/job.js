// A row that shows the progress of an import or an export.

import { api, isRetryable, pause } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { capital, count, number } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { failure, notice } from "../lib/states.js";

const POLL_MILLISECONDS = 500;

/** `work` gets a function that reports progress, and resolves to what is shown in the end. */
export function job(picture, title, work) {
  const [label, bar, trouble] = [h("small"), h("progress", { "aria-label": title }), h("div.problems")];
  const status = h("div.status", { "aria-live": "polite" });
  function report(text, share, error) {
    label.textContent = text;
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
    fill(trouble, error && notice(error, " Still trying…"));
  }
  async function run() {
    fill(status, bar, label, trouble);
    report("Waiting");
    fill(status, await work(report).catch((error) => failure(error, run)));
  }
  run();
  return h("li.job", icon(picture), h("div", h("strong", { dir: "auto" }, title), status));
}

export const done = (text) => h("span.mark", icon("check"), text);

/** Resolves to the transfer's last state, once it has completed. */
export async function completion(state, report) {
  const address = `/${state.kind}s/${state.id}`;
  while (state.status === "running") {
    const { stage, done, total, error } = state;
    const amount = total ? `${number(done)} of ${count(total, "record")}` : count(done, "record");
    report(`${capital(stage)}: ${amount}`, total ? done / total : undefined, error);
    await pause(POLL_MILLISECONDS);
    state = await api.get(address).catch((error) => (isRetryable(error) ? { ...state, error: error.message } : Promise.reject(error)));
  }
  if (state.status === "failed") throw new Error(state.error);
  return state;
}
