// Which part of the board is in view.

import { $, byId } from "../lib/dom.js";
import { clamp } from "../lib/geometry.js";

// Sides of a cell on the screen.
const SMALL_CELL_PX = 21; // A finger misses a smaller cell.
const COMFORTABLE_CELL_PX = 40;
const LARGEST_CELL_PX = 140;

/** @typedef {{box: Box, pitch: number, onMove(topLeft: Point): void}} Content `pitch` is the side of a cell. */

const board = byId("board", SVGSVGElement);
/** @type {Content} */
let content = { box: [0, 0, 1, 1], pitch: 1, onMove() {} };
let enabled = false;
let scale = 1;
let centre = [0, 0];

/**
 * Sets what there is to see. The same box keeps its zoom. Null leaves the board's viewBox to the caller.
 * @param {Content | null} next
 */
export function setContent(next) {
  if (!enabled || String(next?.box) !== String(content.box)) scale = 1;
  enabled = next !== null;
  content = next ?? content;
  apply();
}

export const isEnabled = () => enabled;
export const isZoomed = () => scale > 1;
export const cellsAreSmall = () => cellSide() < SMALL_CELL_PX;

export function zoomOut() {
  scale = 1;
  apply();
}

/** @param {Point} point */
export function zoomIn(point) {
  centre = point;
  scale = Math.max(2, (scale * COMFORTABLE_CELL_PX) / cellSide());
  apply();
}

/**
 * Shows a box, as large as is comfortable to read.
 * @param {Box} box
 */
export function zoomTo([left, top, width, height]) {
  centre = [left + width / 2, top + height / 2];
  const wanted = Math.min(COMFORTABLE_CELL_PX / content.pitch, board.clientWidth / width, board.clientHeight / height);
  scale *= wanted / pixelsPerUnit();
  apply();
}

/**
 * Pans no further than it takes to have a point in view.
 * @param {Point} point
 */
export function reveal(point) {
  const slack = halfView().map((half) => Math.max(0, half - 1.2 * content.pitch));
  centre = centre.map((value, axis) => clamp(value, point[axis] - slack[axis], point[axis] + slack[axis]));
  apply();
}

/**
 * Zooms by a factor, and pans so that what lay under the screen's point `from` comes to lie under `to`.
 * @type {(from: Point, to: Point, factor?: number) => void}
 */
export function panAndZoom(from, to, factor = 1) {
  const { left, top, width, height } = board.getBoundingClientRect();
  const fromCentre = (/** @type {Point} */ [x, y]) =>
    [x - left - width / 2, y - top - height / 2].map((pixels) => pixels / pixelsPerUnit());
  const before = fromCentre(from);
  scale = allowedScale(scale * factor);
  const after = fromCentre(to);
  centre = centre.map((value, axis) => value + before[axis] - after[axis]);
  apply();
}

/**
 * The point of the scene that lies under a point of the screen.
 * @type {(point: Point) => Point}
 */
export function toScene([clientX, clientY]) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM()?.inverse());
  return [x, y];
}

const pixelsPerUnit = () =>
  scale * Math.min(board.clientWidth / content.box[2], board.clientHeight / content.box[3]) || 1;
const cellSide = () => pixelsPerUnit() * content.pitch;
const halfView = () => [board.clientWidth, board.clientHeight].map((pixels) => pixels / pixelsPerUnit() / 2);

/** @param {number} wanted */
const allowedScale = (wanted) => clamp(wanted, 1, Math.max(2, (scale * LARGEST_CELL_PX) / cellSide()));

function apply() {
  if (!enabled) return;
  scale = allowedScale(scale);
  const half = halfView();
  centre = centre.map((value, axis) => {
    const [start, length] = [content.box[axis], content.box[axis + 2]];
    const allFits = scale === 1 || 2 * half[axis] >= length;
    return allFits ? start + length / 2 : clamp(value, start + half[axis], start + length - half[axis]);
  });
  const [width, height] = content.box.slice(2).map((length) => length / scale);
  board.setAttribute("viewBox", [centre[0] - width / 2, centre[1] - height / 2, width, height].join(" "));
  board.classList.toggle("zoomed", isZoomed());
  $("zoom").setAttribute("aria-pressed", String(isZoomed()));
  content.onMove([centre[0] - half[0], centre[1] - half[1]]);
}

new ResizeObserver(apply).observe($("board-frame"));
