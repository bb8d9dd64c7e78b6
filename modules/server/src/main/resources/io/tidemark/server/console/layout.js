// Places a flow on a grid: a column for each step away from the sources, and a row for each branch.

import { downstream } from "./graph.js";

/**
 * Gives `cells`, a map from each node to its `{column, row}`, and `lines`, each an edge with the cells that it joins.
 * An edge that skips columns takes a cell in each, so that it never runs behind a node.
 */
export function layout(sources) {
  const shown = new Set(sources.flatMap(downstream));
  const inputs = (node) => node.inputs.filter((edge) => shown.has(edge.from));
  const cells = new Map();
  const cellOf = (node) => {
    if (!cells.has(node)) {
      const column = Math.max(-1, ...inputs(node).map((edge) => cellOf(edge.from).column)) + 1;
      cells.set(node, { column, before: [], after: [] });
    }
    return cells.get(node);
  };
  const lines = [...shown].flatMap(inputs).map((edge) => {
    const path = [cellOf(edge.from)];
    const end = cellOf(edge.to);
    while (path.at(-1) !== end) {
      const last = path.at(-1);
      path.push(last.column + 1 === end.column ? end : { column: last.column + 1, before: [], after: [] });
      last.after.push(path.at(-1));
      path.at(-1).before.push(last);
    }
    return { edge, path };
  });
  let rows = 0;
  for (const first of sources.map(cellOf)) if (first.row === undefined) rows = place(connected(first), rows);
  return { cells, lines, rows };
}

function connected(first) {
  const found = new Set();
  const visit = (cell) => {
    if (found.has(cell)) return;
    found.add(cell);
    [...cell.after, ...cell.before].forEach(visit);
  };
  visit(first);
  return [...found];
}

/** Puts each cell as near to the middle of its inputs as is free, and gives the first row below them all. */
function place(cells, top) {
  const wish = ({ before }) => (before.length ? before.reduce((sum, cell) => sum + cell.row, 0) / before.length : top);
  let bottom = top;
  for (let column = 0; cells.some((cell) => cell.column === column); column++) {
    let free = top;
    for (const cell of cells.filter((cell) => cell.column === column).sort((a, b) => wish(a) - wish(b))) {
      cell.row = Math.max(free, wish(cell));
      free = cell.row + 1;
    }
    bottom = Math.max(bottom, free);
  }
  return bottom;
}
