// A puzzle's cells as the user knows them. A value is a number or "?" (a clue), "#" or "o" (a mark), or ".".

import { say } from "./words.js";

export const MARKS = ["#", "o", "."];

export const cellName = (row, col) => `r${row + 1}c${col + 1}`;
export function placeOf(name) {
  const [row, col] = name.match(/\d+/g);
  return { row: row - 1, col: col - 1 };
}
export const inWords = (value) => (/^\d+$/.test(value) ? value : say(`value.${value}`));
export const place = ({ row, col }) => say("cell", { row: row + 1, col: col + 1 });

/** Rows of cells, from a record and the user's edits, which may be newer than it. `rank` orders the doubts. */
export function cellsOf(record, edits) {
  const rows = record.clues.map((line, row) =>
    line.split(" ").map((clue, col) => {
      const name = cellName(row, col);
      const read = clue === "." ? (record.marks?.[row][col] ?? ".") : clue;
      return { row, col, name, value: edits.get(name) ?? read, edited: edits.has(name), mayBe: [] };
    }),
  );
  for (const [rank, doubt] of (record.doubts ?? []).entries()) {
    const cell = rows[doubt.row - 1][doubt.col - 1];
    if (cell.edited) continue;
    cell.rank ??= rank;
    cell.mayBe = [...new Set([...cell.mayBe, ...(doubt.candidates ?? doubt.marks)])];
  }
  return rows;
}

/** The cells that a hint marks, each with its mark. */
export function hinted(record) {
  const named = (cells, mark) => cells.map(([row, col]) => [cellName(row - 1, col - 1), mark]);
  return new Map((record.steps ?? []).flatMap((step) => [...named(step.black, "#"), ...named(step.white, "o")]));
}
