// Starts the app: signs in, and then shows the shell.

import { api } from "./lib/api.js";
import { fill } from "./lib/dom.js";
import { session } from "./lib/session.js";
import { failure, toast, unfetched } from "./lib/states.js";
import { applyTheme } from "./lib/theme.js";

const root = document.getElementById("app");
const linkToken = () => location.hash.match(/^#sign-in=(.*)/)?.[1];
const consentRequest = () => location.hash.match(/^#consent=(.+)/)?.[1];

async function useLink(token) {
  history.replaceState(null, "", "/");
  try {
    session.begin((await api.post("/sign-in", { token })).key, { lasting: true });
  } catch (error) {
    return error.message;
  }
}

// A deployment's search sleeps when idle, and can wake while the first question is typed.
function wakeSearch() {
  if (session.me && !document.hidden) api.post("/search/wake").catch(() => {});
}

async function start() {
  const token = linkToken();
  const refusal = token === undefined ? session.takeReason() : await useLink(token);
  if (!session.key) {
    const { signIn } = await import("./sign-in.js").catch(unfetched);
    return fill(root, signIn(refusal)).querySelector("input").focus();
  }
  if (consentRequest()) {
    const { consent } = await import("./consent.js").catch(unfetched);
    return fill(root, await consent(consentRequest()));
  }
  const [me, { shell }] = await Promise.all([api.get("/me"), import("./shell.js").catch(unfetched)]);
  session.me = me;
  shell(root);
  wakeSearch();
  if (refusal) toast(`${refusal} You are still signed in as ${me.user}.`);
}

applyTheme();
addEventListener("hashchange", () => (linkToken() ?? consentRequest()) !== undefined && location.reload());
document.addEventListener("visibilitychange", wakeSearch);
start().catch((error) => fill(root, failure(error, () => location.reload())));
