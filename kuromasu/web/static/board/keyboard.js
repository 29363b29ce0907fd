// The keys that work on a cell. The arrows, Enter and Space are those of Range.

import { ARROWS, byId } from "../lib/dom.js";
import { MARKS } from "../model/cells.js";
import { cellAt, cellOfElement, centreOfCell, currentTool, focusCell } from "./board.js";
import { activate } from "./gestures.js";
import { reveal } from "./zoom.js";

const NEXT_DIGIT_MS = 900; // A digit that comes this soon extends the number before it.
const MOST_DIGITS = 3;

let typed = { name: "", digits: "", time: 0 };

/**
 * Returns whether the key means anything on a cell.
 * @type {(event: KeyboardEvent, cell: Cell) => boolean}
 */
function handleKey({ key, shiftKey, repeat, timeStamp }, cell) {
  const tool = currentTool();
  if (key in ARROWS) {
    const [across, down] = ARROWS[key];
    const next = cellAt({ row: cell.row + down, col: cell.col + across }) ?? cell;
    const empty = [...new Set([cell, next])].filter(({ value }) => value === ".");
    if (shiftKey && empty.length && tool.startStroke) tool.type?.(empty, "o");
    focusCell(next.name);
    reveal(centreOfCell(next));
  } else if (key === "Enter" || key === " ") {
    if (!repeat) activate(cell, key === " ");
  } else if (key === "F2" || key.toLowerCase() === "e") {
    tool.open(cell);
  } else if (/^\d$/.test(key)) {
    const goesOn =
      typed.name === cell.name && timeStamp - typed.time < NEXT_DIGIT_MS && typed.digits.length < MOST_DIGITS;
    typed = { name: cell.name, digits: (goesOn ? typed.digits : "") + key, time: timeStamp };
    if (Number(typed.digits)) tool.type?.([cell], String(Number(typed.digits)));
  } else if (key === "Delete" || key === "Backspace") {
    tool.type?.([cell], ".");
  } else if (key === "?" || MARKS.includes(key)) {
    tool.type?.([cell], key);
  } else {
    return false;
  }
  return true;
}

export function listenToCellKeys() {
  byId("board", SVGSVGElement).addEventListener("keydown", (event) => {
    const cell = cellOfElement(event.target);
    const isShortcut = event.metaKey || event.ctrlKey !== event.altKey; // Both together are AltGr, which types # in Italy.
    if (cell && !isShortcut && handleKey(event, cell)) event.preventDefault();
  });
}
