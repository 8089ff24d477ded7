// Follows the last reply as it grows, until its start reaches the top or the reader scrolls away.

import { h } from "../lib/dom.js";

// In pixels.
const OF_THE_QUESTION = 84;
const NEAR = 24;

export function scroller(log, ...below) {
  const node = h("div.scroller", { tabindex: 0, role: "region", "aria-label": "This conversation" }, log, below);
  let isFollowing = true;
  let placed = 0;

  function target() {
    const last = log.lastChild?.querySelector(".reply") ?? log.lastChild;
    return Math.max(0, Math.min((last?.offsetTop ?? 0) - OF_THE_QUESTION, node.scrollHeight - node.clientHeight));
  }
  function follow() {
    isFollowing = true;
    node.scrollTop = target();
    placed = node.scrollTop;
  }

  const sizes = new ResizeObserver(() => isFollowing && follow());
  [node, log].forEach((each) => sizes.observe(each));
  node.addEventListener("scroll", () => {
    if (node.scrollTop !== placed) isFollowing = Math.abs(node.scrollTop - target()) < NEAR;
  });
  // What is opened further up must not move away under the pointer.
  log.addEventListener("click", ({ target }) => (isFollowing &&= log.lastChild.contains(target)), true);

  /** Keeps what is in view there, while `change` adds content above it. */
  function keepingPlace(change) {
    const fromEnd = node.scrollHeight - node.scrollTop;
    change();
    node.scrollTop = node.scrollHeight - fromEnd;
  }
  return Object.assign(node, { follow, keepingPlace });
}
