// A puzzle's cells as the user knows them.

import { say } from "../lib/i18n.js";

/** The values of a free cell: shaded, dotted and empty, in the order in which a tap cycles through them. */
export const MARKS = ["#", "o", "."];

/** @param {Cell} cell */
export const isFree = ({ value }) => MARKS.includes(value);

/** @param {Place} place */
export const cellName = ({ row, col }) => `r${row + 1}c${col + 1}`;

/** @type {(pair: Pair) => Place} */
export const placeOfPair = ([row, col]) => ({ row: row - 1, col: col - 1 });

/** @param {string} name */
export const placeOfName = (name) => placeOfPair(name.slice(1).split("c").map(Number));

/** @param {string} value */
export const describeValue = (value) => (/^\d+$/.test(value) ? value : say(`value.${value}`));

/** @param {Place} place */
export const describePlace = ({ row, col }) => say("cell", { row: row + 1, col: col + 1 });

/**
 * Each cell's clue, or else its mark.
 * @param {PuzzleRecord} record
 */
export const valuesOf = ({ clues, marks }) =>
  clues.map((line, row) => line.split(" ").map((clue, col) => (clue === "." ? (marks?.[row][col] ?? ".") : clue)));

/**
 * Rows of cells, from the first reading, the latest record and the user's edits, which may be newer than both.
 * @type {(reading: PuzzleRecord, latest: PuzzleRecord, edits: Map<string, string>) => Cell[][]}
 */
export function cellsOf(reading, latest, edits) {
  const originals = valuesOf(reading);
  /** @type {Cell[][]} */
  const rows = valuesOf(latest).map((line, row) =>
    line.map((value, col) => {
      const name = cellName({ row, col });
      const original = originals[row]?.[col] ?? ".";
      return {
        row,
        col,
        name,
        value: edits.get(name) ?? value,
        original,
        edited: edits.has(name),
        candidates: [],
        rank: 0,
      };
    }),
  );
  for (const [rank, doubt] of (latest.doubts ?? []).entries()) {
    const cell = rows[doubt.row - 1][doubt.col - 1];
    if (cell.edited) continue;
    if (!cell.candidates.length) cell.rank = rank;
    cell.candidates = [...new Set([...cell.candidates, ...(doubt.candidates ?? doubt.marks ?? [])])];
  }
  return rows;
}

/**
 * The marks that a hint gives, by cell name.
 * @type {(steps?: Deduction[]) => Map<string, string>}
 */
export function hintedMarks(steps = []) {
  const marks = new Map();
  for (const { black, white } of steps) {
    for (const pair of black) marks.set(cellName(placeOfPair(pair)), "#");
    for (const pair of white) marks.set(cellName(placeOfPair(pair)), "o");
  }
  return marks;
}
