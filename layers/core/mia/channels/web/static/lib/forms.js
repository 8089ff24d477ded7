// Controls.

import { randomId } from "./api.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { failure, toast } from "./states.js";

const TYPING_PAUSE = 250;

/** A button that ignores presses while `act` runs, and shows its failure. With `bare`, only the icon shows. */
export function button(label, act, { icon: picture, bare, kind } = {}) {
  const naming = bare && { "aria-label": label, title: label };
  const node = h(bare ? "button.bare" : "button.button",
    { type: "button", class: kind, ...naming, onclick: () => busy(node, act).catch((error) => toast(error.message)) },
    picture && icon(picture),
    !bare && label,
  );
  return node;
}

export function field(label, { value, hint, ...attributes }) {
  const input = h(attributes.rows ? "textarea" : "input", { dir: "auto", ...attributes });
  input.value = value ?? "";
  return h("label.field", h("span", label), input, hint && h("small", hint));
}

export const checkbox = (label, attributes) =>
  h("label.check", h("input", { type: "checkbox", ...attributes }), label);

/** One of a few options, each `[value, label, hint]`. */
export function choice(label, options, chosen, choose) {
  const name = randomId();
  const option = ([value, text, hint]) =>
    h("label", { title: hint },
      h("input", { type: "radio", name, checked: value === chosen, onchange: () => choose(value) }),
      text,
    );
  return h("div.choice", { role: "radiogroup", "aria-label": label }, options.map(option));
}

export const searchBox = (label, attributes) =>
  h("label.search-box",
    icon("search"),
    h("input", { type: "search", placeholder: label, "aria-label": label, autocomplete: "off", ...attributes }),
  );

export function afterTyping(act) {
  let timer;
  return () => (clearTimeout(timer), (timer = setTimeout(act, TYPING_PAUSE)));
}

/**
 * `submit` gets the values, the name of the button if it has one, and options under which sending
 * the same ones again writes nothing twice.
 */
export function form({ action, kind = "primary", submit, cancel }, ...fields) {
  const problems = h("div.problems");
  const send = h("button.button", { class: kind }, action);
  let once = randomId();
  async function onsubmit(event) {
    event.preventDefault();
    fill(problems);
    const values = Object.fromEntries(new FormData(event.target, event.submitter));
    await busy(send, () => submit(values, { once })).catch((error) => {
      fill(problems, failure(inOwnWords(error, event.target))).nextSibling.scrollIntoView({ block: "center" });
    });
  }
  return h("form.form", { onsubmit, oninput: () => (once = randomId()), autocomplete: "off" },
    fields,
    problems,
    h("div.actions", cancel && button("Cancel", cancel), send),
  );
}

/** The server names fields as the API does, and the form may label them otherwise. */
function inOwnWords(error, { elements }) {
  const sentence = ({ field, detail }) => {
    const label = elements.namedItem(field.split(".")[0])?.labels[0]?.firstChild.textContent ?? field;
    return `${label}: ${detail.replace(/^(String|List) /, "")}`;
  };
  return error.fields ? new Error(error.fields.map(sentence).join("\n")) : error;
}

// `disabled` would take the keyboard's focus away.
async function busy(node, act) {
  if (node.ariaDisabled) return;
  node.ariaDisabled = "true";
  try {
    await act();
  } finally {
    node.ariaDisabled = null;
  }
}
