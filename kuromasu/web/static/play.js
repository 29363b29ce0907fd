// What the player does to the puzzle in view. A step counts at once, even with no network; its result follows.

import { titleOf } from "./book.js";
import { hinted } from "./cells.js";
import { attempt, cancel, isRunning } from "./tasks.js";
import { say } from "./words.js";

/** Without a command, it brings the last one up to date. Steps made meanwhile go together in one more request. */
export function ask(book, command, show = false) {
  const { game } = book;
  const first = game.question(command);
  return attempt("result", titleOf(book.summary.name), async (signal) => {
    while (game.state.read) {
      const question = game.question(command);
      const shown = show && question === first; // "Show me where" is for that one check
      const doing = say(`working.${command ?? game.kept.command}`);
      const puzzle = await book.answer(game, `${question}&show=${shown}`, doing, signal);
      if (question === game.question(command)) return game.take({ question, puzzle, shown }, command);
    }
  });
}

export function catchUp(book) {
  if (book.game.state.read && !book.game.result && !isRunning("result")) ask(book);
}

/** A value of null goes back to what was read. */
export function change(book, cell, value) {
  const { game } = book;
  if (value === cell.value && !cell.mayBe.length) return;
  const hints = hinted(game.result?.puzzle.record ?? {});
  const open = game.cells.flat().filter(({ name, value: now }) => hints.has(name) && hints.get(name) !== now);
  const withinHint = hints.get(cell.name) === value && open.length > 1;
  if (hints.size && !withinHint) game.stopAsking(); // the player has gone on alone, so no further hint comes unasked
  game.edit({ [cell.name]: value });
  catchUp(book);
}

/** `answer` is {whole: true} or {passed: name}. */
export function reply(book, answer) {
  book.game.reply(answer);
  catchUp(book);
}

export function markHint(book) {
  const { result } = book.game;
  if (!result?.puzzle.record.steps) return;
  book.game.edit(Object.fromEntries(hinted(result.puzzle.record)));
  catchUp(book);
}

export function undo(book) {
  book.game.undo();
  catchUp(book);
}

export function redo(book) {
  book.game.redo();
  catchUp(book);
}

/** One more step, so it can be undone too. The corners stay. */
export function dropEdits(book) {
  book.game.edit(Object.fromEntries([...book.game.state.edits.keys()].map((name) => [name, null])));
  catchUp(book);
}

/** `move(signal)` brings another puzzle into view. What was asked of the last one is given up. */
export function moveOn(book, move) {
  return attempt("place", titleOf(book.summary.name), async (signal) => {
    await move(signal);
    cancel("result");
    catchUp(book);
  });
}
