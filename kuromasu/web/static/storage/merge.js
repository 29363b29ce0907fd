// Merges two copies of one book, such as two devices', so that nothing that either holds is lost.
//
// Pages and games that only one copy has are taken as they are. Of a game that both have, the notes are united, and
// the history that continues the other is kept. If the histories have forked, the copies cannot be merged.

import { coincide } from "../lib/geometry.js";
import { uniteNotes } from "../model/notes.js";
import { FORMAT, gameKey, gamesIn, sheetKey, sheetsIn } from "./format.js";

/**
 * The parts that `own` must gain or change to hold all of `other`, or null if the two must stay separate.
 * @type {(own: StoredBook, other: StoredBook) => SomeParts | null}
 */
export function partsToMerge(own, other) {
  if (own.summary.format !== FORMAT || other.summary.format !== FORMAT) {
    return JSON.stringify(own) === JSON.stringify(other) ? {} : null;
  }
  /** @type {Record<string, Sheet | SavedGame>} */
  const changes = {};
  for (const sheet of sheetsIn(other.parts)) {
    const mine = own.parts[sheetKey(sheet.page)];
    if (mine && !haveSameGrids(mine, sheet)) return null;
    if (!mine || sheet.puzzles.length > mine.puzzles.length) changes[sheetKey(sheet.page)] = sheet;
  }
  for (const { page, index, game } of gamesIn(other.parts)) {
    const mine = own.parts[gameKey(page, index)];
    const merged = mine ? mergeGames(mine, game, other.summary.used > own.summary.used) : game;
    if (!merged) return null;
    if (merged !== mine) changes[gameKey(page, index)] = merged;
  }
  return changes;
}

/**
 * Whether the puzzles that both have are the same grids. Another version of the engine may have found others.
 * @type {(one: Sheet, other: Sheet) => boolean}
 */
export const haveSameGrids = (one, other) =>
  one.puzzles.every(
    ({ lattice }, index) => index >= other.puzzles.length || coincide(lattice, other.puzzles[index].lattice),
  );

/**
 * Returns `own` itself if it already holds everything, and null if the histories have forked.
 * @type {(own: SavedGame, other: SavedGame, otherIsNewer: boolean) => SavedGame | null}
 */
function mergeGames(own, other, otherIsNewer) {
  const [mine, theirs] = [movesOf(own), movesOf(other)];
  if (mine.some((move, index) => index < theirs.length && move !== theirs[index])) return null;
  const hasMovedOn = otherIsNewer && (other.done !== own.done || ![own.command, "read"].includes(other.command));
  const kept = theirs.length > mine.length || (theirs.length === mine.length && hasMovedOn) ? other : own;
  const notes = uniteNotes(own.notes, other.notes);
  return kept === own && notes.length === own.notes.length ? own : { ...kept, notes };
}

/**
 * The steps that change the puzzle, in a form that can be compared. One that only passes over a question, or only
 * records a change of the notes for Undo, is no reason to keep a second copy.
 * @param {SavedGame} game
 */
function movesOf({ steps }) {
  const moves = steps.map(({ outline, ...step }) =>
    JSON.stringify({
      ...step,
      outline: outline && [outline.corners, outline.size],
      played: undefined,
      passed: undefined,
      notes: undefined,
    }),
  );
  return moves.filter((move) => move !== JSON.stringify({ edits: {} }));
}
