// Fields for the days between which a fact holds.

import { h } from "../lib/dom.js";
import { field } from "../lib/forms.js";

const midnight = (day, hour) => (day ? new Date(`${day}T${hour}:00`).toISOString() : null);

export const dayField = (label, name) => field(label, { name, type: "date", min: "1000-01-01", max: "9998-12-31" });

export const dayFields = (hint) =>
  h("div.days-held", dayField("Since", "since"), dayField("Until", "until"), h("small", hint));

/** Both days count. */
export function validity({ since, until }) {
  if (since && until && until < since) throw new Error("“Until” is earlier than “Since”.");
  return { valid_from: midnight(since, "00"), valid_until: midnight(until, "24") };
}
