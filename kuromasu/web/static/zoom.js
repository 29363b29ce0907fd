// Which part of the board is in view. A pinch or Ctrl and the wheel zoom it, and a drag moves it.

import { $ } from "./dom.js";
import { clamp } from "./geometry.js";

const SMALL_CELL = 24; // pixels on the screen, as are the next three: a finger misses a smaller one
const GOOD_CELL = 40;
const LARGEST_CELL = 140;
const SLOP = 8; // a pointer that moves less has tapped

const board = $("board");
const pointers = new Map();
let framed = null; // {box, pitch, moved}
let [scale, x, y] = [1, 0, 0];
let travelled = 0;
let byFinger = false;

/** The box to show, a cell's side, and what to call with the part in view. The same box keeps its zoom. */
export function frame(next) {
  if (String(next?.box) !== String(framed?.box)) scale = 1;
  framed = next;
  apply();
}

export const isZoomed = () => scale > 1;
export const cellsAreSmall = () => cellSide() < SMALL_CELL;

/** Whether the click that is under way is a finger's, on cells too small to aim at. */
export const needsZoom = () => byFinger && cellsAreSmall();

export function zoomOut() {
  scale = 1;
  apply();
}

export function zoomIn(point) {
  [x, y] = point;
  scale = Math.max(2, (scale * GOOD_CELL) / cellSide());
  apply();
}

/** Shows a box, as large as is good to read. */
export function zoomTo([left, top, width, height]) {
  [x, y] = [left + width / 2, top + height / 2];
  scale *= Math.min(GOOD_CELL / framed.pitch, board.clientWidth / width, board.clientHeight / height) / pixels();
  apply();
}

/** Moves no further than it takes to have a point in view. */
export function reveal(point) {
  const [across, down] = reach().map((half) => Math.max(0, half - 1.2 * framed.pitch));
  [x, y] = [clamp(x, point[0] - across, point[0] + across), clamp(y, point[1] - down, point[1] + down)];
  apply();
}

const pixels = () => scale * Math.min(board.clientWidth / framed.box[2], board.clientHeight / framed.box[3]) || 1;
const cellSide = () => pixels() * framed.pitch;
const reach = () => [board.clientWidth, board.clientHeight].map((length) => length / pixels() / 2);
const limited = (wanted) => Math.max(1, Math.min(wanted, Math.max(2, (scale * LARGEST_CELL) / cellSide())));

function apply() {
  if (!framed) return;
  const [left, top, width, height] = framed.box;
  scale = limited(scale);
  const [across, down] = reach();
  const within = (value, from, length, half) =>
    scale === 1 || 2 * half >= length ? from + length / 2 : clamp(value, from + half, from + length - half);
  [x, y] = [within(x, left, width, across), within(y, top, height, down)];
  board.setAttribute("viewBox", [x - width / scale / 2, y - height / scale / 2, width / scale, height / scale].join(" "));
  board.classList.toggle("zoomed", isZoomed());
  $("zoom").setAttribute("aria-pressed", isZoomed());
  framed.moved([x - across, y - down]);
}

/** What lay under the screen's point `from` comes to lie under `to`. */
function carry(from, to, factor) {
  const { left, top, width, height } = board.getBoundingClientRect();
  const offset = (point) => [(point[0] - left - width / 2) / pixels(), (point[1] - top - height / 2) / pixels()];
  const before = offset(from);
  scale = limited(scale * factor);
  const after = offset(to);
  [x, y] = [x + before[0] - after[0], y + before[1] - after[1]];
  apply();
}

function grip() {
  const [a, b = a] = pointers.values();
  return { middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], span: Math.hypot(a[0] - b[0], a[1] - b[1]) || 1 };
}

board.addEventListener("pointerdown", (event) => {
  if (event.isPrimary) pointers.clear();
  if (event.button) return;
  pointers.set(event.pointerId, [event.clientX, event.clientY]);
  [travelled, byFinger] = [0, event.pointerType !== "mouse"];
});
addEventListener("pointermove", (event) => {
  if (!framed || !pointers.has(event.pointerId)) return;
  const [before, [fromX, fromY]] = [grip(), pointers.get(event.pointerId)];
  pointers.set(event.pointerId, [event.clientX, event.clientY]);
  const after = grip();
  travelled += Math.hypot(event.clientX - fromX, event.clientY - fromY);
  carry(before.middle, after.middle, after.span / before.span);
});
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, (event) => pointers.delete(event.pointerId));
// A browser sends no click after a finger's drag, but does after a mouse's.
board.addEventListener("click", (event) => !byFinger && isZoomed() && travelled > SLOP && event.stopPropagation(), true);
board.addEventListener("click", () => ([travelled, byFinger] = [0, false]));
board.addEventListener(
  "wheel",
  (event) => {
    if (!framed || !event.ctrlKey) return; // a touchpad's pinch comes as this too
    event.preventDefault();
    const point = [event.clientX, event.clientY];
    carry(point, point, Math.exp(-clamp(event.deltaY, -30, 30) / 100));
  },
  { passive: false },
);
new ResizeObserver(apply).observe(board.parentNode);
