// The SVG figures that the page itself draws on a grid. The shapes of a result come from the engine.

import { classes, svg } from "../lib/dom.js";
import { boundingBox, centreOf, perimeter, pitch, pointAt, sizeOf, square } from "../lib/geometry.js";
import { DEFAULT_COLOUR, partsOf } from "../model/notes.js";

/**
 * The sign of a clue or a mark, filling its cell.
 * @type {(lattice: Lattice, place: Place, value: string) => SVGElement[]}
 */
function sign(lattice, place, value) {
  const [[x, y], size] = [centreOf(lattice, place), pitch(lattice, place)];
  if (value === ".") return [];
  if (value === "#") return [svg("polygon", { class: "sign", points: square(lattice, place, 0.84) })];
  if (value === "o") return [svg("circle", { class: "sign", cx: x, cy: y, r: 0.11 * size })];
  return [svg("text", { x, y, "font-size": size * Math.min(0.58, 1.2 / value.length) }, value)];
}

/**
 * A typed puzzle, as it would be printed.
 * @type {(lattice: Lattice, values: string[][]) => SVGElement}
 */
export function cleanGrid(lattice, values) {
  const [rows, cols] = sizeOf(lattice);
  const [x, y, width, height] = boundingBox(perimeter(lattice), 100 * pitch(lattice));
  const across = lattice.map((line) => `M${line[0]} ${line[cols]}`);
  const down = lattice[0].map((top, col) => `M${top} ${lattice[rows][col]}`);
  return svg(
    "g",
    { class: "clean-grid" },
    svg("rect", { class: "paper", x, y, width, height }),
    svg("path", { class: "lines", d: [...across, ...down].join("") }),
    svg("polygon", { class: "border", points: perimeter(lattice) }),
    values.flatMap((line, row) => line.flatMap((value, col) => sign(lattice, { row, col }, value))),
  );
}

/**
 * The user's own value. It lies on a patch of paper, which hides what the picture has there.
 * @type {(lattice: Lattice, place: Place, value: string) => SVGElement}
 */
export function editFigure(lattice, place, value) {
  const patch = svg("polygon", { class: "paper", points: square(lattice, place, 0.92) });
  return svg("g", { class: classes({ edit: true, clue: /[\d?]/.test(value) }) }, patch, sign(lattice, place, value));
}

/**
 * What was read in a cell. It sits in the corner, so that the print shows beside it.
 * @type {(lattice: Lattice, cell: Cell) => SVGElement}
 */
export function badge(lattice, cell) {
  const { row, col, value, candidates } = cell;
  const [[x, y], size] = [pointAt(lattice, row + 0.84, col + 0.82), pitch(lattice, cell)];
  /** @type {(width: number, height: number, more: object) => SVGElement} */
  const box = (width, height, more) => svg("rect", { x: x - width / 2, y: y - height / 2, width, height, ...more });
  const mark = { "#": { side: 0.26 * size, rx: 0 }, o: { side: 0.13 * size, rx: size } }[value];
  return svg(
    "g",
    { class: classes({ badge: true, mark, doubt: candidates.length }) },
    box((0.2 + 0.21 * value.length) * size, 0.42 * size, { rx: 0.11 * size }),
    mark
      ? box(mark.side, mark.side, { class: "sign", rx: mark.rx })
      : svg("text", { x, y, "font-size": 0.35 * size }, value),
  );
}

/**
 * A dashed stand-in for a note: an arrow's line, or the outline of any other note's cells.
 * @type {(lattice: Lattice, note: Note) => SVGElement[]}
 */
export function noteSketch(lattice, note) {
  const { first, last, colour } = partsOf(note) ?? {};
  if (!first || !last) return [];
  const attributes = { class: "sketch", stroke: colour || DEFAULT_COLOUR };
  if (note.kind === "arrow" && (first.row !== last.row || first.col !== last.col)) {
    return [svg("polyline", { ...attributes, points: [centreOf(lattice, first), centreOf(lattice, last)] })];
  }
  const [top, bottom] = [Math.min(first.row, last.row), Math.max(first.row, last.row) + 1];
  const [left, right] = [Math.min(first.col, last.col), Math.max(first.col, last.col) + 1];
  const [rows, cols] = sizeOf(lattice);
  if (Math.min(top, left) < 0 || bottom > rows || right > cols) return [];
  const part = lattice.slice(top, bottom + 1).map((line) => line.slice(left, right + 1));
  return [svg("polygon", { ...attributes, points: perimeter(part) })];
}

/**
 * The numbers of the rows and columns.
 * @param {Lattice} lattice
 * @param {{every?: number, corner?: Point}} [options] With `every`, only each such number is shown, and larger. With
 *   `corner`, the top left of the view, the numbers slide along their rows and columns to stay in view.
 */
export function ruler(lattice, { every = 1, corner } = {}) {
  const MARGIN = -0.4; // In cells, from the grid's edge.
  const counts = sizeOf(lattice);
  /** @type {(axis: number, index: number) => SVGElement[]} Axis 0 numbers the rows, which run along x. */
  function number(axis, index) {
    if ((index + 1) % every) return [];
    const length = counts[1 - axis];
    const along = (/** @type {number} */ at) =>
      axis ? pointAt(lattice, at, index + 0.5) : pointAt(lattice, index + 0.5, at);
    const size = pitch(lattice, axis ? { row: 0, col: index } : { row: index, col: 0 }) * (every > 1 ? 1.8 : 1);
    const [from, to] = [along(MARGIN)[axis], along(length)[axis]];
    const share = corner ? Math.max(0, (corner[axis] + 0.28 * size - from) / (to - from)) : 0;
    const [x, y] = along(MARGIN + share * (length - MARGIN));
    return [
      svg("circle", { cx: x, cy: y, r: 0.26 * size }),
      svg("text", { x, y, "font-size": 0.32 * size }, `${index + 1}`),
    ];
  }
  return counts.flatMap((count, axis) => Array.from({ length: count }, (_, index) => number(axis, index)).flat());
}

/**
 * Fills an element with a small picture of one cell and its surroundings, `span` cells wide.
 * @type {(element: SVGElement, scene: import("./scene.js").Scene, place: Place, span: number) => SVGElement}
 */
export function closeUp(element, scene, place, span) {
  element.setAttribute("viewBox", boundingBox(square(scene.lattice, place, span)).join(" "));
  element.replaceChildren(scene.image());
  return element;
}
