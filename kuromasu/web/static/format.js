// The format of a stored book, and the way from each earlier one to it.

import { sizeOf } from "./geometry.js";

export const FORMAT = 2; // of a book's summary and all of its parts

export const gamesIn = (parts) => Object.entries(parts).filter(([name]) => name.startsWith("game "));

/** The same object, unless it is in an earlier format. */
export function upgraded(book) {
  if (book?.summary.format !== 1) return book;
  const games = gamesIn(book.parts).map(([name, game]) => {
    const [page, index] = name.match(/\d+/g);
    return [name, { ...game, steps: withoutOfferedSizes(game.steps, book.parts[`sheet ${page}`].puzzles[index]) }];
  });
  return { summary: { ...book.summary, format: FORMAT }, parts: { ...book.parts, ...Object.fromEntries(games) } };
}

/** Format 1 gave every outline a size, even the one that the page itself had offered for a grid that was cut off. */
function withoutOfferedSizes(steps, read) {
  return steps.map((step) => {
    if (!step.outline) return step;
    const { corners, size, read: next } = step.outline;
    const cut_off = read?.record.cut_off;
    const offered = cut_off && String(size) === String(sizeOf(read.lattice));
    // With no ticket and no language, it is read again before anything is said of it.
    read = offered ? { ...next, ticket: "", lang: "", record: { ...next.record, cut_off } } : next;
    return offered ? { ...step, outline: { corners, size: null, read } } : step;
  });
}
