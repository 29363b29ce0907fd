// Dragging the four corners of a grid that was missed or misplaced.

import { Scene } from "../board/scene.js";
import { setContent, toScene } from "../board/zoom.js";
import { $, ARROWS, byId, focus, setAttributes, showIf, svg } from "../lib/dom.js";
import { boundingBox, clamp, cornersOf, distance, homography, rotate, turns } from "../lib/geometry.js";
import { say } from "../lib/i18n.js";
import { closeScreen } from "../lib/route.js";
import { cancelTasks } from "../lib/tasks.js";
import { switchGrid } from "../model/play.js";
import { invalidateBoard } from "./puzzle.js";

const HANDLE_RADIUS_PX = 20;
const KEY_STEP_PX = 2;
const LOUPE_RADIUS_PX = 22;
const MARGIN = 0.07; // This share of the picture is room for the handles of a grid that fills it.
const MOST_CELLS = 100;

const board = byId("board", SVGSVGElement);
const loupe = byId("loupe", SVGSVGElement);
const form = byId("corners", HTMLFormElement);
const isWhole = byId("whole", HTMLInputElement);
const sizeFields = [byId("rows", HTMLInputElement), byId("cols", HTMLInputElement)];

const enteredSize = () => sizeFields.map((field) => field.valueAsNumber);
const unitsPerPixel = () => 1 / (board.getScreenCTM()?.a || 1);

/** @type {import("../main.js").OpenScreen} */
export function openCorners(book) {
  const { read, outline, whole } = book.game.state;
  const scene = new Scene(book.picture, read?.lattice, { step: 90 });
  const box = scene.pictureBox();
  const [left, top, width, height] = box;
  const keepInReach = (/** @type {Point} */ point) =>
    point.map((value, axis) =>
      clamp(value, box[axis] - (MARGIN / 2) * box[axis + 2], box[axis] + (1 + MARGIN / 2) * box[axis + 2]),
    );
  const corners =
    read?.record.corners.map((corner) => keepInReach(rotate(corner, scene.degrees))) ??
    cornersOf([left + 0.2 * width, top + 0.2 * height, 0.6 * width, 0.6 * height]);
  const mesh = svg("path", { class: "mesh" });
  const handles = corners.map((_, index) => {
    const onkeydown = (/** @type {KeyboardEvent} */ event) => nudge(event, index);
    const label = say("corner", { number: index + 1 });
    return svg("circle", { class: "handle", role: "button", tabindex: 0, "aria-label": label, onkeydown });
  });

  function draw() {
    // A size says that the grid is whole, so none is sent unless the user has said so.
    byId("size", HTMLFieldSetElement).disabled = !isWhole.checked;
    showIf({ size: isWhole.checked });
    const [rows, cols] = enteredSize().map((count) => clamp(count || 1, 1, MOST_CELLS));
    mesh.setAttribute("d", meshPath(corners, rows, cols));
    for (const [index, [cx, cy]] of corners.entries()) {
      setAttributes(handles[index], { cx, cy, r: HANDLE_RADIUS_PX * unitsPerPixel() });
    }
  }

  /** @type {(index: number, from: Point, by: Point) => void} */
  function moveCorner(index, from, by) {
    corners[index] = keepInReach([from[0] + by[0], from[1] + by[1]]);
    draw();
  }

  /** @type {(event: KeyboardEvent, index: number) => void} */
  function nudge(event, index) {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const step = KEY_STEP_PX * unitsPerPixel() * (event.shiftKey ? 10 : 1);
    const [across, down] = ARROWS[event.key];
    moveCorner(index, corners[index], [step * across, step * down]);
  }

  /**
   * A drag anywhere moves the nearest corner by as much, so the finger need not hide it.
   * @param {PointerEvent} down
   */
  function startDrag(down) {
    const start = toScene([down.clientX, down.clientY]);
    const distances = corners.map((corner) => distance(corner, start));
    const index = distances.indexOf(Math.min(...distances));
    const corner = corners[index];
    board.setPointerCapture(down.pointerId);
    loupe.replaceChildren(scene.image(), svg("path"));
    board.onpointermove = ({ clientX, clientY }) => {
      const [x, y] = toScene([clientX, clientY]);
      moveCorner(index, corner, [x - start[0], y - start[1]]);
      magnify(corners[index], corners[index][0] < left + width / 2);
    };
  }

  function askForSize() {
    isWhole.checked = true;
    showIf({ "corners-how": false, uncounted: true });
    draw();
    sizeFields[0].focus();
  }

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    const isMirrored = turns(corners).every((turn) => turn < 0);
    const clockwise = (isMirrored ? [0, 3, 2, 1] : [0, 1, 2, 3]).map((index) => rotate(corners[index], -scene.degrees));
    const size = isMirrored ? enteredSize().reverse() : enteredSize();
    const wanted = { corners: clockwise, size: isWhole.checked ? size : null };
    const hasDeclinedSize = !$("uncounted").hidden; // Part of the grid may be missing, and then no size can be given.
    switchGrid(book, async (task) => {
      if (await book.readOutline(wanted, task, hasDeclinedSize)) closeScreen();
      else askForSize();
    });
  }

  for (const [axis, field] of sizeFields.entries()) field.value = String(book.game.size?.[axis] ?? "");
  isWhole.checked = Boolean(whole || outline?.size);
  showIf({ "corners-how": true, uncounted: false });
  Object.assign(form, { oninput: draw, onsubmit: submit });
  Object.assign(board, { onpointerdown: startDrag, onpointerup: endDrag, onpointercancel: endDrag });

  $("work").classList.add("outlining");
  setContent(null);
  $("stage").style.setProperty("--ratio", String(width / height));
  board.setAttribute("viewBox", boundingBox(cornersOf(box), MARGIN * Math.min(width, height)).join(" "));
  board.replaceChildren(scene.image(), mesh, ...handles);
  const resizes = new ResizeObserver(draw);
  resizes.observe(board);
  draw();
  focus(form.querySelector("h2"));
  scrollTo(0, 0);
  return () => {
    cancelTasks("grid");
    resizes.disconnect();
    endDrag();
    board.onpointerdown = board.onpointerup = board.onpointercancel = null;
    $("work").classList.remove("outlining");
    invalidateBoard();
  };
}

function endDrag() {
  board.onpointermove = null;
  loupe.classList.remove("shown");
}

/** @type {(corners: Point[], rows: number, cols: number) => string} */
function meshPath(corners, rows, cols) {
  const isConvex = turns(corners).every((turn, _, all) => turn * all[0] > 0);
  if (!isConvex) return `M${corners.join(" ")}Z`;
  const map = homography(corners);
  /** @type {(count: number, line: (share: number) => string) => string} */
  const lines = (count, line) => Array.from({ length: count + 1 }, (_, index) => line(index / count)).join("");
  return lines(rows, (v) => `M${map(0, v)} ${map(1, v)}`) + lines(cols, (u) => `M${map(u, 0)} ${map(u, 1)}`);
}

/** @type {(point: Point, onTheRight: boolean) => void} */
function magnify([x, y], onTheRight) {
  const radius = LOUPE_RADIUS_PX * unitsPerPixel();
  loupe.setAttribute("viewBox", boundingBox([[x, y]], radius).join(" "));
  loupe.lastElementChild?.setAttribute("d", `M${x - radius} ${y}h${2 * radius}M${x} ${y - radius}v${2 * radius}`);
  loupe.classList.add("shown");
  loupe.classList.toggle("right", onTheRight);
}
