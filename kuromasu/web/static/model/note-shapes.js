// The shapes of a game's notes. The engine makes them, so that the screen shows just what Download will draw.

import { drawNotes } from "../engine.js";
import { runTask } from "../lib/tasks.js";

/** @import { Book } from "./book.js" */
/** @import { Game } from "./game.js" */

/** @type {WeakMap<Game, {question: string, read?: Reading, drawn: DrawnNote[]}>} The latest request, and the latest reply. */
const latest = new WeakMap();

/** @param {Note} note */
const nameOf = ({ kind, value }) => `${kind} ${value}`;

/** @param {Game} game */
const onCells = (game) => game.saved.notes.filter(({ kind }) => kind !== "text");

/**
 * Asks in the background for any shapes that are out of date. A line of sight depends on the command's shading.
 * @type {(book: Book, command: string) => void}
 */
export function refreshNoteShapes(book, command) {
  const { game } = book;
  const { read } = game.state;
  const notes = onCells(game);
  if (!notes.length || !game.result) return;
  const asked = game.question(notes.some(({ kind }) => kind === "sight") ? command : "annotate");
  const question = `${asked}&${new URLSearchParams(notes.map((note) => ["note", nameOf(note)]))}`;
  const earlier = latest.get(game);
  if (earlier?.question === question && earlier.read === read) return;
  const entry = { question, read, drawn: earlier && earlier.read === read ? earlier.drawn : [] };
  latest.set(game, entry);
  /** @param {Task} task */
  async function work(task) {
    entry.drawn = await book.ask(game, drawNotes, question, task);
  }
  queueMicrotask(() => runTask("notes", book.title, work, true)); // A task redraws the page, which is being drawn now.
}

/** @type {DrawnNote[]} */
const NONE = [];

/**
 * The engine's latest reply. It is the same object until the next one comes.
 * @param {Game} game
 */
export function drawnNotes(game) {
  const entry = latest.get(game);
  return entry && entry.read === game.state.read ? entry.drawn : NONE;
}

/**
 * What to show of the notes: the engine's shapes, the notes that have none yet, and why any cannot be drawn.
 * @param {Game} game
 */
export function notesInView(game) {
  const notes = onCells(game);
  const names = new Set(notes.map(nameOf));
  const drawn = drawnNotes(game).filter(({ name }) => names.has(name));
  const shown = new Set(drawn.filter(({ error }) => !error).map(({ name }) => name));
  return {
    shapes: drawn.flatMap(({ shapes }) => shapes),
    sketched: notes.filter((note) => !shown.has(nameOf(note))),
    error: drawn.find(({ error }) => error)?.error,
  };
}
