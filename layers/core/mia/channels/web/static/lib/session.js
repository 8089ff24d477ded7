// The key, whom it stands for, and what this tab keeps across a reload.

const SCOPES = ["read", "write", "admin"];

export const tab = {
  /** What follows the prefix in each name that begins with it. */
  under: (prefix) => Object.keys(sessionStorage).flatMap((name) => (name.startsWith(`mia.${prefix}`) ? name.slice(`mia.${prefix}`.length) : [])),
  get: (name) => JSON.parse(sessionStorage.getItem(`mia.${name}`)),
  set: (name, value) =>
    value ? sessionStorage.setItem(`mia.${name}`, JSON.stringify(value)) : sessionStorage.removeItem(`mia.${name}`),
};

export const session = {
  // Read once: were another tab to sign in elsewhere, this one would write to a space that it doesn't show.
  key: sessionStorage.getItem("mia.key") ?? localStorage.getItem("mia.key"),
  me: null,

  may: (scope) => SCOPES.indexOf(session.me.scope) >= SCOPES.indexOf(scope),

  begin(key, { lasting }) {
    sessionStorage.removeItem("mia.key");
    (lasting ? localStorage : sessionStorage).setItem("mia.key", key);
    session.key = key;
  },

  /** Drafts stay, for whoever typed them. */
  end(reason) {
    if (localStorage.getItem("mia.key") === session.key) localStorage.removeItem("mia.key");
    sessionStorage.removeItem("mia.key");
    tab.set("reason", reason);
    location.reload();
  },

  takeReason() {
    const reason = tab.get("reason");
    tab.set("reason", null);
    return reason;
  },
};

// What is left unsent belongs to the space and the user that it was typed for.
export const keptAs = (name) => `${session.me.space}.${session.me.user}.${name}`;
