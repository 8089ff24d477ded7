// Lists that come a page at a time.

import { follows } from "./changes.js";
import { h } from "./dom.js";
import { button } from "./forms.js";
import { icon } from "./icons.js";
import { loaded } from "./states.js";

/**
 * `fetch` takes a cursor, and may give an empty page that is not the last.
 * When one of the `topics` changes, the list keeps its length; `reload` starts it afresh.
 */
export function list({ fetch, row, none, heading, topics = "memory" }) {
  let shown;
  let length = 0;
  const items = (page) => page.items.map((item) => h("li", row(item)));
  const joined = (page, following) => ({ ...following, items: [...page.items, ...following.items] });

  async function fetchAll() {
    let all = await fetch();
    while (all.next && all.items.length < length) all = joined(all, await fetch(all.next));
    return all;
  }

  const node = loaded(async () => {
    let all = (shown = await fetchAll());
    if (!all.items.length && !all.next) return none();
    const rows = h("ul.rows", items(all));
    let title = heading?.(all);
    const more = button("Show more", async () => {
      let page = await fetch(all.next);
      while (page.next && !page.items.length && more.isConnected) page = await fetch(page.next);
      if (!more.isConnected) return;
      const added = items(page);
      rows.append(...added);
      added[0]?.firstElementChild.focus({ preventScroll: true });
      shown = all = joined(all, page);
      length = all.items.length;
      title?.replaceWith((title = length ? heading(all) : none()));
      if (!all.next) more.remove();
    }, { kind: "more" });
    return [title, rows, all.next && more];
  });

  const refresh = node.reload;
  node.reload = () => ((length = 0), refresh());
  // A needless redraw would swallow the click that brought the window forward.
  follows(node, "return", async () => {
    const now = await fetchAll().catch(() => shown);
    if (JSON.stringify(now?.items) !== JSON.stringify(shown?.items)) refresh();
  });
  return follows(node, topics, refresh);
}

/** A row that opens a record. */
export const entry = (picture, title, details, onclick) =>
  h("button.entry", { onclick }, icon(picture), h("span", h("span.title", { dir: "auto" }, title), h("small", details)));
