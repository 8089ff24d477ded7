// A row that shows the progress of an import or an export.

import { api, isRetryable, pause } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { capital, count, number } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { failure, notice } from "../lib/states.js";

const POLL_MILLISECONDS = 500;

/**
 * `work` gets a function that reports progress, and resolves to what is shown in the end.
 * The row's `run` does other work in its place.
 */
export function job(picture, title, work) {
  const [label, bar, trouble] = [h("small"), h("progress", { "aria-label": title }), h("div.problems")];
  const status = h("div.status", { "aria-live": "polite" });
  const row = h("li.job", icon(picture), h("div", h("strong", { dir: "auto" }, title), status));
  function report(text, share, error) {
    label.textContent = text;
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
    fill(trouble, error && notice(error, " Still trying…"));
  }
  row.run = async (next) => {
    fill(status, bar, label, trouble);
    report("Waiting");
    fill(status, await next(report, row).catch((error) => failure(error, () => row.run(next))));
  };
  row.run(work);
  return row;
}

export const done = (text) => h("span.mark", icon("check"), text);

/** Resolves to the transfer's last state, once it has stopped running. */
export async function outcome(state, report) {
  const address = `/${state.kind}s/${state.id}`;
  while (state.status === "running") {
    const { stage, done, total, error } = state;
    const amount = total ? `${number(done)} of ${count(total, "record")}` : count(done, "record");
    report(`${capital(stage)}: ${amount}`, total ? done / total : undefined, error);
    await pause(POLL_MILLISECONDS);
    state = await api.get(address).catch((error) => (isRetryable(error) ? { ...state, error: error.message } : Promise.reject(error)));
  }
  return state;
}
