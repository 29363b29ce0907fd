// Plane geometry on a lattice, which is laid out as in vision/lattice.py.

/** @type {(a: Point, b: Point, share: number) => Point} */
export const interpolate = (a, b, share) => [a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])];

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @type {(lattice: Lattice) => Size} */
export const sizeOf = (lattice) => [lattice.length - 1, lattice[0].length - 1];

/**
 * The point at a position that is counted in cells, and may lie outside the grid.
 * @type {(lattice: Lattice, row: number, col: number) => Point}
 */
export function pointAt(lattice, row, col) {
  const r = clamp(Math.floor(row), 0, lattice.length - 2);
  const c = clamp(Math.floor(col), 0, lattice[0].length - 2);
  const along = (/** @type {Point[]} */ line) => interpolate(line[c], line[c + 1], col - c);
  return interpolate(along(lattice[r]), along(lattice[r + 1]), row - r);
}

/** @type {(lattice: Lattice, place: Place) => Point} */
export const centreOf = (lattice, { row, col }) => pointAt(lattice, row + 0.5, col + 0.5);

/**
 * The corners of a square on a cell, `side` cells wide.
 * @type {(lattice: Lattice, place: Place, side?: number) => Point[]}
 */
export function square(lattice, { row, col }, side = 1) {
  const [top, left] = [row + 0.5 - side / 2, col + 0.5 - side / 2];
  const [bottom, right] = [top + side, left + side];
  return [
    pointAt(lattice, top, left),
    pointAt(lattice, top, right),
    pointAt(lattice, bottom, right),
    pointAt(lattice, bottom, left),
  ];
}

/**
 * The side of a square with the cell's area.
 * @type {(lattice: Lattice, place?: Place) => number}
 */
export function pitch(lattice, place = { row: 0, col: 0 }) {
  const [a, b, c, d] = square(lattice, place);
  return Math.sqrt(Math.abs((c[0] - a[0]) * (d[1] - b[1]) - (c[1] - a[1]) * (d[0] - b[0])) / 2);
}

/**
 * The points around the grid, clockwise.
 * @type {(lattice: Lattice) => Point[]}
 */
export function perimeter(lattice) {
  const [rows, cols] = sizeOf(lattice);
  const side = (/** @type {number} */ col) => lattice.map((line) => line[col]);
  return [...lattice[0], ...side(cols), ...[...lattice[rows]].reverse(), ...side(0).reverse()];
}

/**
 * Whether each cell of one lattice is the same cell of the other.
 * @type {(one: Lattice, other: Lattice) => boolean}
 */
export const coincide = (one, other) =>
  String(sizeOf(one)) === String(sizeOf(other)) && distance(one[0][0], other[0][0]) < pitch(one) / 2;

/**
 * The cell of lattice `to` that lies where a cell of `from` does, if there is one.
 * @type {(place: Place, from: Lattice, to: Lattice) => Place | null}
 */
export function samePlace(place, from, to) {
  const centre = centreOf(from, place);
  const places = to.slice(1).flatMap((line, row) => line.slice(1).map((_, col) => ({ row, col })));
  const cellsAway = (/** @type {Place} */ other) => distance(centre, centreOf(to, other)) / pitch(to, other);
  const nearest = places.reduce((best, other) => (cellsAway(other) < cellsAway(best) ? other : best));
  return cellsAway(nearest) < Math.SQRT1_2 ? nearest : null;
}

/** @type {(points: Point[], margin?: number) => Box} */
export function boundingBox(points, margin = 0) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return [left, top, Math.max(...xs) + margin - left, Math.max(...ys) + margin - top];
}

/** @type {(box: Box) => Point[]} */
export const cornersOf = ([left, top, width, height]) => [
  [left, top],
  [left + width, top],
  [left + width, top + height],
  [left, top + height],
];

/** @type {(point: Point, degrees: number) => Point} */
export function rotate([x, y], degrees) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return [x * cos - y * sin, x * sin + y * cos];
}

/**
 * The homography from the unit square onto four corners.
 * @type {(corners: Point[]) => (u: number, v: number) => Point}
 */
export function homography([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const determinant = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (skewX * (y3 - y2) - (x3 - x2) * skewY) / determinant;
  const h = ((x1 - x2) * skewY - skewX * (y1 - y2)) / determinant;
  return (u, v) => {
    const axis = (/** @type {number[]} */ [p0, p1, p3]) =>
      ((p1 - p0 + g * p1) * u + (p3 - p0 + h * p3) * v + p0) / (g * u + h * v + 1);
    return [axis([x0, x1, x3]), axis([y0, y1, y3])];
  };
}

/**
 * Positive if the path from a through b to c turns clockwise.
 * @type {(a: Point, b: Point, c: Point) => number}
 */
const turn = (a, b, c) => (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]);

/**
 * How a quadrilateral turns at each corner. Positive is clockwise.
 * @param {Point[]} corners
 */
export const turns = (corners) => corners.map((corner, i) => turn(corners[(i + 3) % 4], corner, corners[(i + 1) % 4]));

/**
 * Whether a convex quadrilateral contains a point.
 * @type {(corners: Point[], point: Point) => boolean}
 */
export function contains(corners, point) {
  const sides = corners.map((corner, i) => turn(corner, corners[(i + 1) % 4], point));
  return sides.every((side) => side * sides[0] > 0);
}
