// A turn's steps: as they happen, and afterwards as the record of what was done and checked.

import { api, path } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { capital, count, dotted } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { loaded } from "../lib/states.js";

const GOALS = {
  wait: "Waiting for the turn before",
  recall: "Recalling",
  think: "Thinking",
  iterator: "Researching",
  consolidator: "Weighing the evidence",
  verify: "Checking",
  forget: "Erasing",
};
const TOOLS = {
  store_knowledge: "Save to memory",
  set_reminder: "Set a reminder",
  list_reminders: "Look at reminders",
  cancel_reminder: "Cancel a reminder",
  answer_from_knowledge: "Search memory",
  forget: "Propose to forget",
  web_search: "Search the web",
  node_search: "Look up a name",
  relationship_query: "Look up connections",
  node_properties: "Look up facts",
  path_query: "Look for a link",
  summarize: "Sum up what is known",
};
const MOST_ARGUMENTS = 3;
const STAGES = { rules: "Rules", profile: "Your profile", judge: "Judge" };

export const eventsOf = (id) => api.get(path`/turns/${id}/events`);

export function steps(events) {
  const shown = events.filter(({ kind, text }) => (kind === "goal" ? GOALS[text] : kind !== "done"));
  return h("ol.steps", shown.map(({ kind, text }) => h("li", { class: kind }, inWords(kind, text))));
}

/** The events of a tool begin with its name. */
function inWords(kind, text) {
  const [, name, rest] = text.match(/^(\S*)(.*)/s);
  if (kind === "goal") return GOALS[text];
  if (kind === "call") return [toolName(name), valuesIn(rest).join(" · ")].filter(Boolean).join(": ");
  if (kind === "retry") return toolName(name) + rest.replace(/, retry (\d+) of (\d+)/, ". Trying again ($1 of $2)");
  if (kind === "source") return `Found${name === "tool:" ? ":" : ` a ${name}`}${rest}`;
  return kind === "failed" ? toolName(name) + rest : text;
}

// The arguments are JSON that may be cut short, so they can't be parsed whole.
const valuesIn = (json) =>
  [...json.matchAll(/": \[?(?:"((?:[^"\\]|\\["\\bfnrt]|\\u\w{4})*)|([\d.-]+))/g)]
    .slice(0, MOST_ARGUMENTS)
    .map(([, text, number]) => number ?? JSON.parse(`"${text}"`));

export function record(turn) {
  const { actions, verification, usage } = turn;
  const checked = verification.passed !== null;
  const tokens = usage.input_tokens + usage.output_tokens;
  if (!turn.steps.length) return null;
  const details = turn.remarks.map(({ detail }) => detail).filter(Boolean);
  const unchecked = turn.remarks.find(({ kind }) => kind === "unchecked");
  const tools = new Map(actions.filter((action) => !action.put_right).map((action) => [`${action.tool} ${action.ok}`, action]));
  const ontoggle = (event) => event.target.append(h("div.detail",
    h("h3.label", "Steps"),
    loaded(async () => steps((await eventsOf(turn.id)).items)),
    details.length > 0 && [h("h3.label", "Causes"), h("ul.checks", details.map((detail) => h("li", detail)))],
    checked && [h("h3.label", "Checks"), checks(verification)],
    tokens > 0 && h("small", dotted(count(usage.model_calls, "model call"), count(tokens, "token"))),
  ));
  const node = h("details.record", h("summary",
    [...tools.values()].map(({ tool, ok }) => mark(ok, `${toolName(tool)}${ok ? "" : " failed"}`)),
    unchecked ? h("span", unchecked.text) : checked && verdict(verification),
    h("span.toggle", "Details"),
  ));
  node.addEventListener("toggle", ontoggle, { once: true });
  return node;
}

const toolName = (tool) => (Object.hasOwn(TOOLS, tool) ? TOOLS[tool] : capital(tool.replaceAll("__", ": ").replaceAll("_", " ")));

const mark = (ok, text) => h("span.mark", { class: !ok && "bad" }, icon(ok ? "check" : "warning"), text);

function verdict({ passed, stages }) {
  if (!passed) return mark(false, "Draft rejected");
  const isSettled = stages.some(({ name, result }) => name === "judge" && result === "passed");
  const isInDoubt = !isSettled && stages.some(({ result }) => result === "unsure");
  return isInDoubt ? h("span", "Partly checked") : mark(true, "Checks passed");
}

const checks = ({ stages, rejected }) =>
  h("ul.checks",
    stages.map(({ name, result, findings }) =>
      h("li", `${STAGES[name]}: ${result}`, findings.map((finding) => h("small", finding))),
    ),
    rejected.map((problems) => h("li", "A draft was rejected", problems.map((problem) => h("small", problem)))),
  );
