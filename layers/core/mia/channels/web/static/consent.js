// Asks whether an MCP client may use this memory.

import { api } from "./lib/api.js";
import { h } from "./lib/dom.js";
import { button, choice, form } from "./lib/forms.js";
import { logo } from "./lib/icons.js";
import { session } from "./lib/session.js";
import { notice } from "./lib/states.js";

const MAY = {
  read: "search and read everything in it, and in the spaces shared with it",
  write: "search and read everything in it and in the spaces shared with it, and store or change facts and notes",
};

export async function consent(request) {
  document.title = "Connect an application · Mia";
  const asked = await api.get("/oauth/consent", { request });
  let scope = asked.scope;
  const may = h("span", MAY[scope]);
  const choose = (value) => (may.textContent = MAY[(scope = value)]);
  const answer = async (scope) => location.replace((await api.post("/oauth/consent", { request, scope })).url);
  return h("main.gate", h("div.card",
    logo(),
    h("h1", "Connect ", h("bdi", asked.client), "?"),
    h("p", "It would use the space ", h("strong", asked.space), " as ", h("strong", h("bdi", asked.user)),
      ". It could ", may, ".",
    ),
    notice(
      "The access goes to ", h("strong", asked.destination),
      ". An application can give itself any name, so allow it only if you have just asked to connect it.",
    ),
    form({ action: "Allow", submit: () => answer(scope), cancel: () => answer(null) },
      asked.scope === "write" && choice("Scope", [["write", "Read and write"], ["read", "Read only"]], scope, choose),
    ),
    button("Use another space’s key", anotherKey),
  ));
}

async function anotherKey() {
  await api.post("/sign-out");
  session.end();
}
