// Lays the graph out as an outline: a column for each hop from the first node, and a row for each line.
// Lines keep to the gaps between columns, so none passes behind a name, and each has room for its label.

const ROW = 38;
const BETWEEN_PARTS = 24;
export const GAP = { trunk: 16, track: 12, arrow: 14 };

/**
 * Each of `boxes` gets an `x` (its left), a `y` (its middle) and the `labelsX` at which the labels before it begin.
 * Each of `lines` gets its `near` and `far` box, the `x` at which it runs up or down, and the `y` of its label.
 */
export function layOut(boxes, lines) {
  const order = breadthFirst(boxes, lines);
  for (const line of lines) {
    [line.near, line.far] = [line.from, line.to].sort((a, b) => order.indexOf(a) - order.indexOf(b));
    line.isBranch = line.far.parent === line.near;
  }

  function place(box, top) {
    const arriving = lines.filter(({ far }) => far === box).sort((a, b) => b.isBranch - a.isBranch);
    // A line to a box of the same column leaves by a row of its own.
    const leaving = lines.filter(({ near, far }) => near === box && far.depth === box.depth);
    box.y = top;
    arriving.forEach((line, row) => (line.y = top + row * ROW));
    leaving.forEach((line, row) => (line.nearY = top + (arriving.length + row) * ROW));
    const below = order.filter(({ parent }) => parent === box).reduce((y, child) => place(child, y), top);
    return Math.max(below, top + ROW * Math.max(1, arriving.length + leaving.length));
  }
  order.filter(({ parent }) => !parent).reduce((y, root) => place(root, y) + BETWEEN_PARTS, 0);

  let right = 0;
  for (const [depth, column] of Map.groupBy(order, (box) => box.depth)) {
    const arriving = lines.filter(({ far }) => far.depth === depth);
    const labelsX = giveTracks(arriving, right + GAP.trunk) + GAP.track;
    const x = depth ? labelsX + Math.max(...arriving.map(({ width }) => width)) + 2 * GAP.arrow : 0;
    column.forEach((box) => Object.assign(box, { x, labelsX }));
    right = x + Math.max(...column.map(({ width }) => width));
  }
}

/** A box's branches share a trunk. Other lines run side by side, so that each can be followed. Gives the last `x`. */
function giveTracks(lines, trunk) {
  const tracks = [];
  const span = ({ near, nearY = near.y, y }) => [Math.min(nearY, y), Math.max(nearY, y)];
  for (const line of lines.toSorted((a, b) => span(a)[0] - span(b)[0])) {
    line.x = trunk;
    if (line.isBranch) continue;
    const [top, bottom] = span(line);
    const free = [...tracks, -Infinity].findIndex((takenUntil) => takenUntil < top);
    tracks[free] = bottom;
    line.x += (free + 1) * GAP.track;
  }
  return trunk + tracks.length * GAP.track;
}

/** The boxes in the order reached, each with its `depth` and `parent`. */
function breadthFirst(boxes, lines) {
  const reached = new Set();
  for (const root of boxes) {
    if (reached.has(root)) continue;
    const part = new Set([Object.assign(root, { depth: 0 })]);
    for (const box of part) {
      reached.add(box);
      for (const { from, to } of lines) {
        const other = from === box ? to : to === box && from;
        if (other && !part.has(other)) part.add(Object.assign(other, { depth: box.depth + 1, parent: box }));
      }
    }
  }
  return [...reached];
}
