// The board: the picture, the user's edits and the result over it, and an element for each cell that takes the focus.

import { $, byId, classes, focus, refill, setAttributes, svg } from "../lib/dom.js";
import { boundingBox, centreOf, contains, pitch, sizeOf, square } from "../lib/geometry.js";
import { say } from "../lib/i18n.js";
import { describePlace, describeValue, hintedMarks, isFree, placeOfName, placeOfPair } from "../model/cells.js";
import { badge, editFigure, noteSketch, ruler } from "./figures.js";
import * as zoom from "./zoom.js";

/** @import { Scene } from "./scene.js" */

/**
 * @typedef {object} BoardView
 * @property {Cell[][]} cells
 * @property {Tool} tool
 * @property {Partial<PuzzleRecord>} record
 * @property {Shape[]} shapes
 * @property {Layer} layer
 * @property {{shapes: Shape[], sketched: Note[]}} [notes] A note is only sketched until the engine has sent its shapes.
 * @property {boolean} [badges] Whether each cell is labelled with what was read in it.
 * @property {boolean} [outlinesDoubts]
 * @property {string} [asked] The name of the cell that a question or an explanation is about.
 */

const MOST_RULER_NUMBERS = 20; // More would be too small to read, so only every fifth is shown.
const HIT_AREA = 0.86; // Of a cell's side. A drag that only clips a neighbour's corner does not paint it.

const board = byId("board", SVGSVGElement);

/** @type {ReturnType<typeof build> | null} The elements that last as long as the scene. */
let built = null;
/** @type {BoardView} */
let view = { cells: [], tool: { open() {} }, record: {}, shapes: [], layer: "read" };
let focusedName = "r1c1"; // This is the one cell that Tab reaches.

export const currentTool = () => view.tool;

/** @type {(place: Place) => Cell | undefined} */
export const cellAt = ({ row, col }) => view.cells[row]?.[col];

/** @param {EventTarget | null} target */
export function cellOfElement(target) {
  const name = target instanceof SVGElement && target.dataset.key;
  return name ? cellAt(placeOfName(name)) : undefined;
}

/** @param {Point} screenPoint */
export function cellUnder(screenPoint) {
  const { left, top, right, bottom } = board.getBoundingClientRect();
  const [x, y] = screenPoint;
  if (x < left || x > right || y < top || y > bottom) return undefined;
  const point = zoom.toScene(screenPoint);
  const hit = built?.cells.find(({ hitArea }) => contains(hitArea, point));
  return hit && cellAt(hit.place);
}

/** @type {(scene: Scene, next: BoardView) => void} */
export function drawBoard(scene, next) {
  const isStale = !built || built.scene !== scene || !built.overlay.isConnected;
  const { record, shapes, layer, badges, outlinesDoubts, asked, tool, notes } = next;
  const elements = built && !isStale ? built : build(scene, next.cells);
  const { lattice } = scene;
  const cells = next.cells.flat();
  const hints = hintedMarks(record.steps);
  [built, view] = [elements, next];

  const badged = badges ? cells.filter((cell) => !cell.edited && cell.value !== ".") : [];
  const paths = shapes.map((shape) => svg("path", shape));
  elements.result.replaceChildren(
    svg("g", { class: "shapes", transform: scene.transform }, paths),
    ...badged.map((cell) => badge(lattice, cell)),
    svg(
      "g",
      { class: "note-shapes", transform: scene.transform },
      notes?.shapes.map((shape) => svg("path", shape)) ?? [],
    ),
    ...(notes?.sketched.flatMap((note) => noteSketch(lattice, note)) ?? []),
  );
  for (const [index, cell] of cells.entries()) {
    const doubt = outlinesDoubts && cell.candidates.length;
    const kinds = classes({ cell: true, doubt, hinted: hints.has(cell.name), asked: cell.name === asked });
    setAttributes(elements.cells[index].element, { class: kinds, "aria-label": spoken(cell, record, hints) });
    drawEdit(cell, cell.edited ? cell.value : undefined);
  }
  setAttributes(elements.grid, { "aria-label": say("grid") });
  setAttributes(board, { "data-shows": layer, "data-paints": Boolean(tool.startStroke) && scene.hasGrid });
  if (isStale) frameScene(scene, elements.numbers);
}

/**
 * Shows a stroke under way, which is not part of the game yet. An empty map shows the game as it is.
 * @param {Map<string, string>} values By cell name.
 */
export function preview(values) {
  built?.preview.replaceChildren(
    ...[...values].map(([name, value]) => editFigure(built?.scene.lattice ?? [], placeOfName(name), value)),
  );
}

/** @param {Note[]} notes Those that a stroke is drawing. */
export function previewNotes(notes) {
  built?.preview.replaceChildren(...notes.flatMap((note) => noteSketch(built?.scene.lattice ?? [], note)));
}

/** @param {Place} place */
export const centreOfCell = (place) => centreOf(built?.scene.lattice ?? [], place);

export function toggleZoom() {
  if (zoom.isZoomed()) zoom.zoomOut();
  else zoom.zoomIn(centreOfCell(placeOfName(focusedName)));
}

/**
 * Brings the cells of a hint and of its reasons into view, together with its sentence.
 * @type {(scene: Scene, steps: Deduction[]) => void}
 */
export function revealSteps({ lattice }, steps) {
  const pairs = steps.flatMap((step) => [...step.black, ...step.white, ...step.because]);
  const points = pairs.map((pair) => centreOf(lattice, placeOfPair(pair)));
  if (zoom.isZoomed() || zoom.cellsAreSmall()) zoom.zoomTo(boundingBox(points, 1.5 * pitch(lattice)));
  $("play-area").scrollIntoView({ block: "nearest" });
}

export function focusCell(name = focusedName) {
  const [from, to] = [focusedName, name].map((key) => board.querySelector(`[data-key="${key}"]`));
  from?.setAttribute("tabindex", "-1");
  to?.setAttribute("tabindex", "0");
  focus(to);
  focusedName = name;
}

/**
 * @param {Scene} scene
 * @param {Cell[][]} rows
 */
function build(scene, rows) {
  const { lattice } = scene;
  if (!rows.flat().some(({ name }) => name === focusedName)) focusedName = "r1c1";
  const cells = rows.map((line) =>
    line.map(({ row, col, name }) => {
      const place = { row, col };
      const tabindex = name === focusedName ? 0 : -1;
      const element = svg("polygon", { points: square(lattice, place), role: "gridcell", tabindex, "data-key": name });
      return { place, element, hitArea: square(lattice, place, HIT_AREA) };
    }),
  );
  const rowElements = cells.map((line) => svg("g", { role: "row" }, ...line.map(({ element }) => element)));
  const grid = svg("g", { role: "grid" }, rowElements);
  const [edits, result, preview, numbers] = [svg("g"), svg("g"), svg("g"), svg("g", { class: "ruler" })];
  const overlay = svg("g", { class: "overlay", "aria-hidden": true }, edits, result, preview, numbers);
  const ground = scene.image();
  ground.setAttribute("aria-hidden", "true");
  refill(board, [ground, overlay, ...(scene.hasGrid ? [grid] : [])]);
  /** @type {Map<string, {value: string, figure: SVGElement}>} */
  const drawnEdits = new Map();
  return { scene, overlay, edits, drawnEdits, result, preview, numbers, grid, cells: cells.flat() };
}

/** @type {(scene: Scene, numbers: SVGElement) => void} */
function frameScene(scene, numbers) {
  const { lattice, hasGrid } = scene;
  const box = hasGrid ? scene.gridBox() : scene.pictureBox();
  /** @param {Point} corner */
  function drawRuler(corner) {
    if (!hasGrid) return;
    const isCrowded = Math.max(...sizeOf(lattice)) > MOST_RULER_NUMBERS && zoom.cellsAreSmall();
    numbers.replaceChildren(
      ...ruler(lattice, { every: isCrowded ? 5 : 1, corner: zoom.isZoomed() ? corner : undefined }),
    );
  }
  $("stage").style.setProperty("--ratio", String(box[2] / box[3]));
  zoom.setContent({ box, pitch: hasGrid ? pitch(lattice) : box[2] / 10, onMove: drawRuler });
}

/**
 * Redraws a cell's edit only if it has changed, so that a move costs little even on a large, full grid.
 * @type {(cell: Cell, value: string | undefined) => void}
 */
function drawEdit(cell, value) {
  const drawn = built?.drawnEdits.get(cell.name);
  if (!built || drawn?.value === value) return;
  drawn?.figure.remove();
  built.drawnEdits.delete(cell.name);
  if (value === undefined) return;
  const figure = editFigure(built.scene.lattice, cell, value);
  built.edits.append(figure);
  built.drawnEdits.set(cell.name, { value, figure });
}

/**
 * What a screen reader says of a cell.
 * @type {(cell: Cell, record: Partial<PuzzleRecord>, hints: Map<string, string>) => string}
 */
function spoken(cell, record, hints) {
  const answer = isFree(cell) && record.solution?.[cell.row][cell.col].replace(".", "o");
  const advice = hints.get(cell.name) ?? answer;
  const isWrong = record.mistakes?.some(([row, col]) => row === cell.row + 1 && col === cell.col + 1);
  const parts = [
    describeValue(cell.value),
    cell.candidates.length && say("in-doubt"),
    isWrong && say("is-wrong"),
    advice && say("should-be", { value: describeValue(advice) }),
  ];
  return `${describePlace(cell)}: ${parts.filter(Boolean).join(", ")}`;
}
