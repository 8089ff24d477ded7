import { h, svg } from "./dom.js";

const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const PATHS = {
  chat: "M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-6l-5 4v-4H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z",
  memory: "M12 3l9 5-9 5-9-5zM3 12.5l9 5 9-5M3 16.5l9 5 9-5",
  reminders: "M4 17h16l-2-3v-4a6 6 0 0 0-12 0v4zM10 20.5h4",
  usage: "M5 20v-8M12 20V4M19 20V9",
  fact: "M12 3l2.4 6.6L21 12l-6.6 2.4L12 21l-2.4-6.6L3 12l6.6-2.4z",
  note: "M5 4h14v10l-6 6H5zM19 14h-6v6M9 9h6",
  document: "M6 3h8l5 5v13H6zM14 3v5h5M9.5 13h6M9.5 17h6",
  page: `${ring(12, 12, 9)}M3 12h18M12 3c-5 5-5 13 0 18M12 3c5 5 5 13 0 18`,
  tool: "M5 7l5 5-5 5M13 17h6",
  person: `${ring(12, 8, 4)}M4 21c1-8 15-8 16 0`,
  graph: `${ring(6, 17, 3)}${ring(18, 17, 3)}${ring(12, 6, 3)}M10.5 8.7l-3 5.6M13.5 8.7l3 5.6`,
  search: `${ring(11, 11, 7)}M16 16l5 5`,
  theme: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z",
  leave: "M10 4H5v16h5M15 8l4 4-4 4M19 12H10",
  list: "M4 7h16M4 12h16M4 17h10",
  plus: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 12.5l4.5 4.5L19 7.5",
  warning: `${ring(12, 12, 9)}M12 7.5V13M12 16.5v.01`,
  send: "M12 19V5M6 11l6-6 6 6",
  stop: "M7 7h10v10H7z",
  retry: "M20 12a8 8 0 1 1-2.6-5.9L20 8.5M20 3.5v5h-5",
  attach: "M16.5 7v9a4.5 4.5 0 0 1-9 0V6a3 3 0 0 1 6 0v10a1.5 1.5 0 0 1-3 0V8",
  temporary: "M6 3h12M6 21h12M7.5 3v3.5L12 12l-4.5 5.5V21M16.5 3v3.5L12 12l4.5 5.5V21",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  erase: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  upload: "M12 15V4M7 9l5-5 5 5M4 15v5h16v-5",
  download: "M12 4v11M7 10l5 5 5-5M4 15v5h16v-5",
};
PATHS.message = PATHS.chat;

export const icon = (name) =>
  svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));

export const logo = () => h("img.logo", { src: new URL("../icon.svg", import.meta.url), alt: "" });
