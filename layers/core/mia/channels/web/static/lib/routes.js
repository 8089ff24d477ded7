// Addresses within the app. They hold ids alone, since the browser's history keeps them.

export function route() {
  try {
    return location.hash.slice(2).split("/").map(decodeURIComponent);
  } catch {
    return [];
  }
}

const isHere = (href) => `${location.hash}/`.startsWith(`${href}/`);

export const links = {
  chat: (id) => `#/chat/${encodeURIComponent(id)}`,
  temporary: "#/chat/-/temporary",
  to: (href) => ({ href, "aria-current": isHere(href) && "page" }),

  mark(root) {
    for (const link of root.querySelectorAll("nav a")) {
      link.ariaCurrent = isHere(link.getAttribute("href")) ? "page" : null;
    }
  },
};
