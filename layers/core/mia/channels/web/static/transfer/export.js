// Has the space written to an archive, and saves that.

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { tally } from "../lib/format.js";
import { session } from "../lib/session.js";
import { done, outcome } from "./job.js";

const SAVING_MILLISECONDS = 60_000;

export async function download(report) {
  const { id, url, counts, status, error } = await outcome(await api.post("/exports"), report);
  if (status === "failed") throw new Error(error);
  const save = (href) => h("a", { href, download: `mia-${session.me.space}.zip` }).click();
  if (url.startsWith("/")) {
    report("Downloading");
    const copy = URL.createObjectURL(await api.blob(url));
    save(copy);
    setTimeout(() => URL.revokeObjectURL(copy), SAVING_MILLISECONDS);
    await api.delete(`/exports/${id}`);
  } else {
    save(url);
  }
  return done(`Exported: ${tally(counts) || "an empty memory"}`);
}
