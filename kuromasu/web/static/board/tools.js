// The tools that the bar under the board offers. gestures.js and keyboard.js know nothing of what a tool does.

import { openScreen } from "../lib/route.js";
import { isFree, MARKS } from "../model/cells.js";
import * as play from "../model/play.js";
import { preview } from "./board.js";

/** @import { Book } from "../model/book.js" */

/** @type {Record<string, (book: Book) => Tool>} By the data-tool of their buttons. */
export const TOOLS = {
  shade: (book) => markingTool(book, false),
  dot: (book) => markingTool(book, true),
  correct: (book) => ({
    open: openEditor,
    type: ([cell], value) => mayType(cell, value) && play.correct(book, cell, value),
  }),
};

/** @param {Cell} cell */
const openEditor = (cell) => openScreen("editor", cell.name);

/**
 * A mark cannot be typed over a clue. In a run of marks, such a slip would change the puzzle unnoticed.
 * @type {(cell: Cell, value: string) => boolean}
 */
const mayType = (cell, value) => isFree(cell) || !"#o".includes(value);

/**
 * As in Range, a tap cycles a free cell through shaded, dotted and empty, and the secondary button goes the other way.
 * @type {(book: Book, dotsFirst: boolean) => Tool}
 */
function markingTool(book, dotsFirst) {
  return {
    open: openEditor,
    startStroke: (first, secondary) => markingStroke(book, first, secondary !== dotsFirst),
    type(cells, value) {
      const changed = cells.filter((cell) => isFree(cell) && cell.value !== value);
      if (changed.length && MARKS.includes(value)) play.mark(book, changed, value);
      else if (cells.length === 1 && !"#o".includes(value)) play.correct(book, cells[0], value);
    },
  };
}

/**
 * A drag paints what its first cell becomes. One that starts on a clue paints dots, to mark what that clue sees.
 * It paints over no other kind of mark, unless it is erasing.
 * @type {(book: Book, first: Cell, backwards: boolean) => Stroke}
 */
function markingStroke(book, first, backwards) {
  const next = (MARKS.indexOf(first.value) + (backwards ? MARKS.length - 1 : 1)) % MARKS.length;
  const mark = isFree(first) ? MARKS[next] : "o";
  /** @type {Map<string, Cell>} */
  const painted = new Map();
  return {
    extend(cell) {
      const mayPaint = mark === "." || cell.value === "." || cell.value === first.value;
      if (!isFree(cell) || cell.value === mark || !mayPaint || painted.has(cell.name)) return;
      painted.set(cell.name, cell);
      preview(new Map([...painted.keys()].map((name) => [name, mark])));
    },
    commit() {
      preview(new Map());
      if (painted.size) play.mark(book, [...painted.values()], mark);
      return painted.size > 0;
    },
    cancel: () => preview(new Map()),
  };
}
