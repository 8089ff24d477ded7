// The user's reminders and routines.

import { api, path } from "../lib/api.js";
import { changed } from "../lib/changes.js";
import { ask } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { dotted, when } from "../lib/format.js";
import { button, checkbox, choice, field } from "../lib/forms.js";
import { list } from "../lib/lists.js";
import { session } from "../lib/session.js";
import { empty } from "../lib/states.js";

const RULES = {
  "": "Once",
  "FREQ=DAILY": "Daily",
  "FREQ=WEEKLY": "Weekly",
  "FREQ=MONTHLY": "Monthly",
};
const HERE = Intl.DateTimeFormat().resolvedOptions().timeZone;

const zoneOf = (reminder) => reminder.time_zone ?? "UTC";
const inZone = (iso, timeZone, locale, style) => new Date(iso).toLocaleString(locale, { timeZone, ...style });

export const view = async () =>
  h("div.page",
    h("h1", "Reminders"),
    h("div.toolbar",
      h("p.muted", "On a laptop they arrive only while Mia runs."),
      session.may("write") && button("New reminder", () => edit(), { icon: "plus", kind: "primary" }),
    ),
    list({
      fetch: (cursor) => api.get("/reminders", { cursor }),
      row,
      none: () => empty("reminders", "No reminders yet", "Add one here, or say “Remind me on Friday to…” in the chat."),
      topics: "reminders erasure",
    }),
  );

function row(reminder) {
  const { text, due, rrule, last_delivery: last } = reminder;
  const next = due && `${inZone(due, zoneOf(reminder), [], { dateStyle: "full", timeStyle: "short" })} (${zoneOf(reminder)})`;
  const delivered = last?.status === "delivered" && h("span", last.late ? "delivered late, " : "delivered ", when(last.at));
  return h("div.reminder",
    h("span",
      h("span.title", { dir: "auto" }, text),
      h("small", dotted(next || "Ended", due && rrule && (RULES[rrule] ?? rrule), reminder.ask && "Routine", delivered)),
      last?.error && h("small.failed", `The last delivery failed. ${last.error}`),
    ),
    session.may("write") && [
      button("Change", () => edit(reminder), { icon: "edit", bare: true }),
      button("Delete", () => remove(reminder), { icon: "erase", bare: true }),
    ],
  );
}

function edit(old) {
  const zone = old ? zoneOf(old) : HERE;
  // Swedish times are written as a datetime-local field takes them.
  const time = old?.due ? inZone(old.due, zone, "sv-SE").replace(" ", "T").slice(0, 16) : "";
  let rrule = old?.rrule ?? "";
  async function submit({ text, at, time_zone, routine }, options) {
    // A time that is sent again would start the rule's count afresh.
    const body = { text, rrule, time_zone, ask: Boolean(routine), ...(at !== time && { at }) };
    await (old ? api.patch(path`/reminders/${old.id}`, body, options) : api.post("/reminders", body, options));
    changed("reminders");
  }
  ask(old ? "Change the reminder" : "New reminder", { action: "Save", submit },
    field("Text", { name: "text", value: old?.text, required: true, maxlength: 2000 }),
    field("When", { name: "at", type: "datetime-local", value: time, required: true }),
    field("Time zone", { name: "time_zone", value: zone, required: true }),
    choice("Repeats", Object.entries({ ...RULES, [rrule]: RULES[rrule] ?? "As now" }), rrule, (value) => (rrule = value)),
    checkbox("A routine: Mia answers the text, as if you had sent it", { name: "routine", checked: old?.ask }),
  );
}

function remove({ id, text }) {
  const submit = () => api.delete(path`/reminders/${id}`).then(() => changed("reminders"));
  ask("Delete this reminder?", { action: "Delete", kind: "danger", submit }, h("p", { dir: "auto" }, text));
}
