// The format of a stored book, and the migrations from each earlier one. types.d.ts has the fields.

import { sizeOf } from "../lib/geometry.js";
import { notesFromFields } from "../model/notes.js";

export const FORMAT = 3;

/** @type {(page: number) => `sheet ${string}`} */
export const sheetKey = (page) => `sheet ${page}`;

/** @type {(page: number, index: number) => `game ${string}`} */
export const gameKey = (page, index) => `game ${page} ${index}`;

/** @type {(parts: Parts) => Sheet[]} */
export const sheetsIn = (parts) =>
  Object.entries(parts).flatMap(([key, part]) => (key.startsWith("sheet ") ? [part] : []));

/** @type {(parts: Parts) => {page: number, index: number, game: SavedGame}[]} */
export function gamesIn(parts) {
  return Object.entries(parts).flatMap(([key, game]) => {
    const [kind, page, index] = key.split(" ");
    return kind === "game" ? [{ page: Number(page), index: Number(index), game }] : [];
  });
}

/** @type {Record<number, (game: any, read?: Reading) => SavedGame>} From each format to the next. */
const MIGRATIONS = {
  1: (game, read) => ({ ...game, steps: withoutOfferedSizes(game.steps, read) }),
  2: (game) => ({ ...game, notes: notesFromFields(game.notes ?? {}) }),
};

/**
 * The book in today's format. One that needs no migration is returned as it is.
 * @type {(book: StoredBook) => StoredBook}
 */
export function migrate(book) {
  const migrateGame = MIGRATIONS[book.summary.format];
  if (!migrateGame) return book;
  const parts = { ...book.parts };
  for (const { page, index, game } of gamesIn(parts)) {
    parts[gameKey(page, index)] = migrateGame(game, parts[sheetKey(page)].puzzles[index]);
  }
  return migrate({ summary: { ...book.summary, format: book.summary.format + 1 }, parts });
}

/**
 * A size says that the grid is whole. Format 1 gave every outline one, even where the page itself had filled it in
 * for a grid that was cut off.
 * @type {(steps: Step[], read?: Reading) => Step[]}
 */
function withoutOfferedSizes(steps, read) {
  return steps.map((step) => {
    if (!step.outline) return step;
    const { corners, size, read: next } = step.outline;
    const cut_off = read?.record.cut_off;
    const wasOffered = read && cut_off && String(size) === String(sizeOf(read.lattice));
    // A reading with no ticket and no language is read again before anything is said about it.
    read = wasOffered ? { ...next, ticket: "", lang: "", record: { ...next.record, cut_off } } : next;
    return wasOffered ? { ...step, outline: { corners, size: null, read } } : step;
  });
}
