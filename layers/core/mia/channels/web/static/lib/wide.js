// What may be wider than the screen: it scrolls sideways, and says so.

import { h } from "./dom.js";

export function wide(content, { hint = "Scroll for more columns", kind } = {}) {
  const more = h("small.sideways", { "aria-hidden": "true", hidden: true }, `${hint} →`);
  const frame = h("div.wide", { onscroll: look }, content);
  function look() {
    more.hidden = frame.scrollWidth <= frame.clientWidth + 1;
    frame.classList.toggle("cut", Math.abs(frame.scrollLeft) + frame.clientWidth < frame.scrollWidth - 1);
  }
  // Showing the hint may resize what is observed, which must wait for the next frame.
  new ResizeObserver(() => requestAnimationFrame(look)).observe(frame);
  return h("div", { class: kind }, more, frame);
}
