// Turns fingers and the mouse into strokes of the current tool, and into zooming and panning.
//
// One pointer on a cell is a stroke, which counts only when it is lifted. A second pointer cancels the stroke and
// starts a pinch, so zooming never leaves a mark. Where no stroke can start, a drag pans.

import { byId } from "../lib/dom.js";
import { clamp, distance, interpolate } from "../lib/geometry.js";
import { cellOfElement, cellUnder, centreOfCell, currentTool, focusCell } from "./board.js";
import * as zoom from "./zoom.js";

const TAP_SLOP_PX = 8; // A pointer that moves less has tapped.
const SAMPLE_PX = 5; // A fast drag is sampled this finely between its events, so that it skips no cell.
const LONG_PRESS_MS = 450;
const DOUBLE_TAP_MS = 400;
const [MIDDLE_BUTTON, RIGHT_BUTTON] = [1, 2];

/**
 * All that happens from the first pointer's press until the last one is lifted.
 * @typedef {object} Gesture
 * @property {PointerEvent} down
 * @property {Cell} [cell] The cell that was pressed.
 * @property {boolean} paints
 * @property {boolean} zoomsIn A finger cannot aim at cells this small, so a tap zooms in.
 * @property {boolean} [moved]
 * @property {Stroke} [stroke]
 * @property {number} [timer]
 */

const board = byId("board", SVGSVGElement);
/** @type {Map<number, Point>} */
const pointers = new Map();
/** @type {Gesture | null} */
let gesture = null;
let opensOnClick = false;
let zoomedInAt = -Infinity;

/** @param {MouseEvent} event */
const pointOf = (event) => [event.clientX, event.clientY];

/**
 * Does what a tap does, for input that has no pointer.
 * @type {(cell: Cell, secondary: boolean) => void}
 */
export function activate(cell, secondary) {
  const tool = currentTool();
  const stroke = tool.startStroke?.(cell, secondary);
  stroke?.extend(cell);
  if (!stroke?.commit()) tool.open(cell);
}

/** @param {PointerEvent} down */
function onPointerDown(down) {
  if (down.isPrimary) endGesture();
  if (gesture) {
    stopPainting(gesture);
    gesture.moved = true;
    pointers.set(down.pointerId, pointOf(down));
    return;
  }
  opensOnClick = false;
  if (!down.isPrimary || !zoom.isEnabled() || !(down.target instanceof Node && board.contains(down.target))) return;
  const byFinger = down.pointerType !== "mouse";
  const followsZoomingTap = byFinger && down.timeStamp - zoomedInAt < DOUBLE_TAP_MS;
  const cell = down.button === MIDDLE_BUTTON || followsZoomingTap ? undefined : cellOfElement(down.target);
  const zoomsIn = byFinger && zoom.cellsAreSmall();
  const started = { down, cell, zoomsIn, paints: Boolean(cell && !zoomsIn && currentTool().startStroke) };
  gesture = started;
  pointers.set(down.pointerId, pointOf(down));
  if (down.button === MIDDLE_BUTTON) down.preventDefault(); // The browser would start to scroll.
  // A finger's mark waits, since the finger may be the first of a pinch.
  if (byFinger) gesture.timer = setTimeout(() => startStroke(started, true), LONG_PRESS_MS);
  else startStroke(gesture, down.button === RIGHT_BUTTON || down.ctrlKey);
}

/** @param {PointerEvent} event */
function onPointerMove(event) {
  const from = pointers.get(event.pointerId);
  if (!gesture || !from) return;
  const to = pointOf(event);
  if (!gesture.moved && distance(to, pointOf(gesture.down)) < TAP_SLOP_PX) return;
  if (!gesture.moved) settleFingerStroke(gesture, event);
  gesture.moved = true;
  const before = grip();
  pointers.set(event.pointerId, to);
  if (gesture.stroke) extendStroke(gesture.stroke, from, to);
  else zoom.panAndZoom(before.centre, grip().centre, grip().span / before.span);
}

/** @param {PointerEvent} event */
function onPointerUp(event) {
  if (!gesture || !pointers.delete(event.pointerId) || pointers.size) return;
  const { cell, moved, zoomsIn, down } = gesture;
  if (!moved) settleFingerStroke(gesture, event);
  const { stroke } = gesture;
  gesture.stroke = undefined;
  endGesture();
  const changed = stroke?.commit();
  if (!cell || moved) return;
  focusCell(cell.name);
  opensOnClick = !changed && !zoomsIn && down.button === 0;
  if (zoomsIn) {
    zoom.zoomIn(centreOfCell(cell));
    zoomedInAt = event.timeStamp;
  }
}

/**
 * A cell opens on the click that follows the release. A dialog that opened sooner would receive that click itself.
 * @param {MouseEvent} event
 */
function onClick(event) {
  const cell = cellOfElement(event.target);
  if (cell && event.detail === 0)
    activate(cell, false); // Assistive software clicks with no pointer.
  else if (cell && opensOnClick) currentTool().open(cell);
  opensOnClick = false;
}

/** @param {WheelEvent} event */
function onWheel(event) {
  if (!zoom.isEnabled() || !(event.ctrlKey || zoom.isZoomed())) return; // A touchpad's pinch comes with ctrlKey.
  event.preventDefault();
  if (gesture) stopPainting(gesture);
  const [x, y] = pointOf(event);
  if (event.ctrlKey) zoom.panAndZoom([x, y], [x, y], Math.exp(-clamp(event.deltaY, -30, 30) / 100));
  else zoom.panAndZoom([x, y], [x - event.deltaX, y - event.deltaY]);
}

/** @type {(gesture: Gesture, secondary: boolean) => void} */
function startStroke(gesture, secondary) {
  gesture.stroke?.cancel();
  if (!gesture.paints || !gesture.cell) return;
  gesture.stroke = currentTool().startStroke?.(gesture.cell, secondary);
  gesture.stroke?.extend(gesture.cell);
}

/**
 * The events' own times decide whether it was a long press, since the timer may fire early or late on a busy device.
 * @type {(gesture: Gesture, event: PointerEvent) => void}
 */
function settleFingerStroke(gesture, event) {
  if (gesture.down.pointerType === "mouse") return;
  clearTimeout(gesture.timer);
  startStroke(gesture, event.timeStamp - gesture.down.timeStamp >= LONG_PRESS_MS);
}

/** @type {(stroke: Stroke, from: Point, to: Point) => void} */
function extendStroke(stroke, from, to) {
  const samples = Math.ceil(distance(from, to) / SAMPLE_PX);
  for (let index = 1; index <= samples; index++) {
    const cell = cellUnder(interpolate(from, to, index / samples));
    if (cell) stroke.extend(cell);
  }
}

/** @param {Gesture} gesture */
function stopPainting(gesture) {
  clearTimeout(gesture.timer);
  gesture.stroke?.cancel();
  Object.assign(gesture, { stroke: undefined, paints: false, cell: undefined });
}

function endGesture() {
  if (gesture) stopPainting(gesture);
  gesture = null;
  pointers.clear();
}

/** The midpoint of the first two pointers, and how far apart they are. */
function grip() {
  const [a, b = a] = pointers.values();
  return { centre: interpolate(a, b, 0.5), span: distance(a, b) || 1 };
}

export function listenToGestures() {
  // These are on the window, since a drag may leave the board and a pinch's second finger may land outside it.
  addEventListener("pointerdown", onPointerDown);
  addEventListener("pointermove", onPointerMove);
  addEventListener("pointerup", onPointerUp);
  addEventListener("pointercancel", endGesture);
  board.addEventListener("click", onClick);
  board.addEventListener("contextmenu", (event) => zoom.isEnabled() && event.preventDefault());
  board.addEventListener("wheel", onWheel, { passive: false });
}
