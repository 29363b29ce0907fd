// What the player does to the open puzzle. A step counts at once, even with no network, and its result follows.

import { runCommand } from "../engine.js";
import { say } from "../lib/i18n.js";
import { cancelTasks, isRunning, runTask } from "../lib/tasks.js";
import { hintedMarks } from "./cells.js";

/** @import { Book } from "./book.js" */

/**
 * Runs a command, or with none brings the last one up to date. Steps that are made meanwhile go together in one more
 * request. `show` has a check point at the mistakes, until the next step.
 * @type {(book: Book, options?: {command?: string, show?: boolean, background?: boolean}) => Promise<void>}
 */
export function ask(book, { command, show = false, background = false } = {}) {
  const { game } = book;
  const first = game.question(command);
  /** @param {Task} task */
  async function work(task) {
    while (game.state.read) {
      const question = game.question(command);
      const shown = show && question === first;
      task.describe(say(`working.${command ?? game.saved.command}`));
      const puzzle = await book.ask(game, runCommand, `${question}&show=${shown}`, task);
      if (question === game.question(command)) return game.setResult({ question, puzzle, shown }, command);
    }
  }
  return runTask("result", book.title, work, background);
}

/**
 * Gets the result of the latest steps. While the player is just playing, that happens in the background.
 * @param {Book} book
 */
export function refresh(book) {
  const { game } = book;
  if (game.state.read && !game.result && !isRunning("result")) ask(book, { background: game.saved.command === "read" });
}

/**
 * Marks cells, as one step.
 * @type {(book: Book, cells: Cell[], mark: string) => void}
 */
export function mark(book, cells, mark) {
  const { game } = book;
  const { result } = game;
  // An empty cell that is emptied again needs no edit, unless that settles a doubt about it.
  const doubts = game.state.read?.record.doubts ?? [];
  const isDoubted = (/** @type {Cell} */ cell) =>
    doubts.some(({ row, col }) => row === cell.row + 1 && col === cell.col + 1);
  const edits = Object.fromEntries(
    cells.map((cell) => [cell.name, mark === "." && cell.original === "." && !isDoubted(cell) ? null : mark]),
  );
  const hints = hintedMarks(result?.puzzle.record.steps);
  const isToDo = (/** @type {Cell} */ { name, value }) =>
    hints.has(name) && hints.get(name) !== (name in edits ? mark : value);
  if (result && cells.every(({ name }) => hints.has(name)) && game.cells.flat().some(isToDo)) {
    game.moveWithinHint(edits, result);
    return;
  }
  if (game.saved.command !== "read") cancelTasks("result");
  game.move(edits);
  refresh(book);
}

/**
 * Says what a cell of the picture really holds. Null goes back to what was read.
 * @type {(book: Book, cell: Cell, value: string | null) => void}
 */
export function correct(book, cell, value) {
  if (value === cell.value && !cell.candidates.length) return;
  applyCorrections(book, { [cell.name]: value });
}

/**
 * Says what all the cells of one look mean, as one step.
 * @type {(book: Book, cells: Cell[], mark: string) => void}
 */
export function setMeaning(book, cells, mark) {
  applyCorrections(book, Object.fromEntries(cells.map(({ name }) => [name, mark])));
}

/** @type {(book: Book, edits: Step["edits"]) => void} */
function applyCorrections(book, edits) {
  const { game } = book;
  if (game.result?.puzzle.record.steps)
    game.move(edits, []); // The next hint must not come unasked.
  else game.edit(edits);
  refresh(book);
}

/** @type {(book: Book, answer: {whole: true} | {passed: string}) => void} */
export function reply(book, answer) {
  book.game.reply(answer);
  refresh(book);
}

/**
 * Makes the hint's marks, and gets the next hint.
 * @param {Book} book
 */
export function applyHint(book) {
  const steps = book.game.result?.puzzle.record.steps;
  if (!steps) return;
  const marks = hintedMarks(steps);
  book.game.edit(Object.fromEntries(marks), [...marks.keys()]);
  refresh(book);
}

/** @param {Book} book */
export function resumePlay(book) {
  cancelTasks("result");
  book.game.resumePlay();
  refresh(book);
}

/** @param {Book} book */
export function undo(book) {
  book.game.undo();
  refresh(book);
}

/** @param {Book} book */
export function redo(book) {
  book.game.redo();
  refresh(book);
}

/**
 * Drops all marks and corrections, as a step that can be undone. The corners stay.
 * @param {Book} book
 */
export function dropEdits(book) {
  book.game.edit(Object.fromEntries([...book.game.state.edits.keys()].map((name) => [name, null])));
  refresh(book);
}

/**
 * Runs `move`, which brings another grid into view, and gives up what was asked about the last one.
 * @type {(book: Book, move: (task: Task) => unknown) => Promise<void>}
 */
export function switchGrid(book, move) {
  return runTask("grid", book.title, async (task) => {
    await move(task);
    cancelTasks("result");
    refresh(book);
  });
}
