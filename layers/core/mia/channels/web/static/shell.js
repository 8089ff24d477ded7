// The frame around every view, and which view an address shows.

import { conversations } from "./chat/conversations.js";
import { outbox } from "./chat/outbox.js";
import { leaveTemporary } from "./chat/temporary.js";
import { api } from "./lib/api.js";
import { ask, closeDialogs } from "./lib/dialogs.js";
import { fill, h } from "./lib/dom.js";
import { count } from "./lib/format.js";
import { button } from "./lib/forms.js";
import { icon, logo } from "./lib/icons.js";
import { links, route } from "./lib/routes.js";
import { session } from "./lib/session.js";
import { loaded, unfetched } from "./lib/states.js";
import { toggleTheme } from "./lib/theme.js";
import { arrivals } from "./reminders/arrivals.js";

// Each is fetched when first shown, so that the app starts with few requests.
const VIEWS = {
  chat: { title: "Chat", module: () => import("./chat/view.js") },
  memory: { title: "Memory", module: () => import("./memory/view.js") },
  reminders: { title: "Reminders", module: () => import("./reminders/view.js") },
  usage: { title: "Usage", module: () => import("./usage/view.js") },
};

export function shell(root) {
  const main = h("main", { tabindex: -1 });
  const sections = Object.entries(VIEWS).map(([name, { title }]) =>
    h("a", { href: `#/${name}` }, icon(name), title),
  );
  fill(root, h("div.shell",
    h("button.skip", { onclick: () => main.focus() }, "Skip to the content"),
    h("header.side",
      h("a.brand", { href: "#/chat" }, logo(), "Mia"),
      h("nav.sections", { "aria-label": "Sections" }, sections),
      h("nav.recent", { "aria-label": "Conversations" }, conversations()),
      account(),
    ),
    main,
    arrivals(),
  ));

  function show() {
    const [name, ...details] = route();
    leaveTemporary();
    if (!Object.hasOwn(VIEWS, name)) return location.replace("#/chat");
    closeDialogs();
    // History keeps titles, and erasure can't reach it. So they hold nothing that was said.
    document.title = `${VIEWS[name].title} · Mia`;
    fill(main, loaded(async () => (await VIEWS[name].module().catch(unfetched)).view(...details)));
    links.mark(root);
  }
  addEventListener("hashchange", show);
  show();
}

function account() {
  const { user, space, scope } = session.me;
  return h("div.account",
    h("span.avatar", { "aria-hidden": "true" }, [...user][0].toUpperCase()),
    h("div.who", h("strong", user), h("small", scope === "read" ? `${space} · read only` : space)),
    button("Switch between light and dark", toggleTheme, { icon: "theme", bare: true }),
    button("Sign out", signOut, { icon: "leave", bare: true }),
  );
}

function signOut() {
  const unsent = outbox.all().filter(({ body }) => !body.temporary).length;
  if (!unsent) return leave();
  ask("Sign out?", { action: "Discard and sign out", kind: "danger", submit: leave },
    h("p", `Signing out discards ${count(unsent, "message")} that Mia has not received.`),
  );
}

const signOuts = new BroadcastChannel("mia.sign-out");
signOuts.onmessage = ({ data: key }) => key === session.key && leaveTemporary().then(() => end("You signed out in another tab."));

async function leave() {
  const unrevoked = (error) => `This browser is signed out, but its key may still work. ${error.message}`;
  signOuts.postMessage(session.key);
  await leaveTemporary();
  end(await api.post("/sign-out").catch(unrevoked));
}

function end(reason) {
  sessionStorage.clear();
  history.replaceState(null, "", "/");
  session.end(reason);
}
