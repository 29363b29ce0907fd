// The tools that draw and erase the user's notes. A stroke shows a sketch, and becomes one step when it is lifted.

import { isFree } from "../model/cells.js";
import { covers, noteOn, partsOf } from "../model/notes.js";
import { previewNotes } from "./board.js";

/** @import { Game } from "../model/game.js" */
/** @typedef {{kind: string, colour: string, text: string}} Pen `kind` may also be "erase". */

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/** @type {Cell | undefined} The cell that was tapped as the start of an arrow. The next tap gives its end. */
let arrowStart;

export function dropArrowStart() {
  arrowStart = undefined;
  previewNotes([]);
}

/** @type {(game: Game, pen: Pen) => Tool} */
export const noteTool = (game, pen) => ({
  open() {},
  startStroke: (first, secondary) =>
    pen.kind === "erase" ? erasingStroke(game) : drawingStroke(game, pen, first, secondary),
});

/** @type {(game: Game, pen: Pen, pressed: Cell, secondary: boolean) => Stroke} */
function drawingStroke(game, pen, pressed, secondary) {
  const { kind, colour } = pen;
  let [first, last] = [pressed, pressed];
  const note = () => noteOn(kind, first, last, colour, valueFor(game, pen, first, secondary));
  return {
    extend(cell) {
      if (kind === "fill" || kind === "arrow") last = cell;
      previewNotes([note()]);
    },
    commit() {
      const isArrowTap = kind === "arrow" && first.name === last.name;
      if (isArrowTap && !arrowStart) {
        arrowStart = first;
        return true;
      }
      if (isArrowTap && arrowStart) first = arrowStart;
      dropArrowStart();
      const canBeDrawn = kind === "arrow" ? first.name !== last.name : kind !== "mark" || isFree(first);
      if (canBeDrawn) put(game, note());
      return true;
    },
    cancel: () => previewNotes(arrowStart ? [noteOn(kind, arrowStart, arrowStart, colour)] : []),
  };
}

/**
 * What follows the "=" of a mark or a label. Where the cell has one that the tap should take away, it is that one's.
 * @type {(game: Game, pen: Pen, cell: Cell, secondary: boolean) => string | undefined}
 */
function valueFor(game, { kind, text }, cell, secondary) {
  const ofKind = game.saved.notes.filter((note) => note.kind === kind);
  const [present] = ofKind.filter((note) => covers(note, cell)).map((note) => partsOf(note)?.text);
  if (kind === "mark") return present || secondary ? "o" : "#";
  if (kind !== "label") return undefined;
  const used = ofKind.map((note) => partsOf(note)?.text);
  return text.trim() || present || LETTERS.find((letter) => !used.includes(letter)) || "?";
}

/**
 * The note replaces one of its kind on the same cells. Drawing the very same note again takes it away.
 * @type {(game: Game, note: Note) => void}
 */
function put(game, note) {
  const cells = partsOf(note)?.cells;
  const removed = game.saved.notes.filter((other) => other.kind === note.kind && partsOf(other)?.cells === cells);
  game.changeNotes({ added: removed.some(({ value }) => value === note.value) ? [] : [note], removed });
}

/**
 * It takes the latest note off each cell that it touches.
 * @type {(game: Game) => Stroke}
 */
function erasingStroke(game) {
  /** @type {Set<Note>} */
  const removed = new Set();
  return {
    extend(cell) {
      const latest = game.saved.notes.filter((note) => covers(note, cell)).at(-1);
      if (latest) removed.add(latest);
    },
    commit() {
      if (removed.size) game.changeNotes({ added: [], removed: [...removed] });
      return true;
    },
    cancel() {},
  };
}
