// Draws the answer of /graph/picture.

import { h, svg } from "../lib/dom.js";
import { named } from "../lib/format.js";
import { GAP, layOut } from "./layout.js";

const FONTS = { name: "600 13px", label: "11.5px" };
const LONGEST_NAME = 24;
const HEIGHT = 30;
const MARGIN = 8;
const CORNER = 8;

const short = (text) => ([...text].length > LONGEST_NAME ? `${[...text].slice(0, LONGEST_NAME - 1).join("")}…` : text);

/** `explore` gets the name of a node that is pressed. */
export function drawing({ nodes, edges }, { centred, explore }) {
  const ruler = h("canvas").getContext("2d");
  function widthOf(text, font) {
    ruler.font = `${font} ${getComputedStyle(document.body).fontFamily}`;
    return ruler.measureText(short(text)).width;
  }
  const boxes = nodes.map((node) => ({ ...node, width: widthOf(named(node.name), FONTS.name) + 26 }));
  const box = (key) => boxes.find((each) => each.key === key);
  const lines = [...Map.groupBy(edges, (edge) => JSON.stringify([edge.source, edge.target])).values()].map((facts) => {
    const label = facts.map((fact) => fact.attribute).join(", ");
    return { from: box(facts[0].source), to: box(facts[0].target), label, width: widthOf(label, FONTS.label) };
  });
  layOut(boxes, lines);

  const drawn = lines.map(edge);
  const pills = boxes.map((box, index) => {
    const touching = drawn.filter((_, each) => [lines[each].from, lines[each].to].includes(box));
    const kind = centred && index === 0 ? "centre" : touching.length > 2 && "hub";
    return pill(box, kind, touching, () => explore(box.name));
  });
  const width = Math.max(...boxes.map((box) => box.x + box.width)) + 2 * MARGIN;
  const height = Math.max(...[...boxes, ...lines].map(({ y }) => y)) + HEIGHT + 2 * MARGIN;
  const viewBox = `${-MARGIN} ${-MARGIN - HEIGHT / 2} ${width} ${height}`;
  return svg("svg.graph", { viewBox, "--width": `${width}px`, role: "group", "aria-label": "Graph" }, drawn, pills);
}

/** The way from the near box to the start of the line's label. */
function approach({ near, far, x, y, nearY }) {
  const isAlongside = nearY !== undefined;
  const out = isAlongside
    ? `M${near.x + CORNER} ${near.y + HEIGHT / 2}Q${near.x + CORNER} ${nearY} ${near.x - CORNER} ${nearY}`
    : `M${near.x + near.width} ${near.y}`;
  const [dx, dy] = [isAlongside ? -CORNER : CORNER, CORNER * Math.sign(y - (nearY ?? near.y))];
  return `${out}H${x - dx}q${dx} 0 ${dx} ${dy}V${y - dy}q0 ${dy} ${CORNER} ${dy}H${far.labelsX}`;
}

function edge(line) {
  const { from, to, far, y, label, isBranch } = line;
  const [left, right] = [far.labelsX, far.x - GAP.arrow / 2];
  const arrival = y === far.y ? `H${far.x}` : `H${right}Q${far.x + CORNER} ${y} ${far.x + CORNER} ${far.y + HEIGHT / 2}`;
  const arrow = to === far ? `M${right + 3} ${y}l-7 -4v8z` : `M${left + 2} ${y}l7 -4v8z`;
  return svg("g.edge", { class: !isBranch && "across" },
    svg("title", `${named(from.name)}, ${label}: ${named(to.name)}`),
    svg("path.line", { d: approach(line) + arrival }),
    svg("path.arrow", { d: arrow }),
    svg("text", { x: (left + far.x) / 2, y: y - 9 }, short(label)),
  );
}

function pill({ x, y, width, name }, kind, edges, press) {
  const light = (on) => () => edges.forEach((edge) => edge.classList.toggle("lit", on));
  const onkeydown = (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), press());
  const lighting = { onpointerenter: light(true), onpointerleave: light(false), onfocus: light(true), onblur: light(false) };
  return svg("g.node", { class: kind, role: "button", tabindex: 0, "aria-label": named(name), onclick: press, onkeydown, ...lighting },
    svg("title", name),
    svg("rect", { x, y: y - HEIGHT / 2, width, height: HEIGHT, rx: HEIGHT / 2 }),
    svg("text", { x: x + width / 2, y }, short(named(name))),
  );
}
