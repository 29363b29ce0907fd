// The screen on which the user draws notes. It shows their marks and their notes, and nothing of a hint or an answer.

import { drawBoard } from "../board/board.js";
import { dropArrowStart, noteTool } from "../board/note-tools.js";
import { $, $$, byId, enableIf, setAttributes, setText, showIf } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { openScreen } from "../lib/route.js";
import { notesInView, refreshNoteShapes } from "../model/note-shapes.js";
import { invalidateBoard, sceneOf } from "./puzzle.js";

/** @import { Book } from "../model/book.js" */

const labelText = byId("label-text", HTMLInputElement);

/** @type {import("../board/note-tools.js").Pen} */
const pen = { kind: "ring", colour: "", text: "" };

/** @type {import("../main.js").OpenScreen} */
export function openAnnotate(book) {
  if (!book.game.state.read) return undefined;
  /** @param {Partial<typeof pen>} changes */
  function choose(changes) {
    Object.assign(pen, changes);
    dropArrowStart();
    drawAnnotate(book);
  }
  for (const button of $$("[data-note]")) button.onclick = () => choose({ kind: button.dataset.note });
  for (const button of $$("[data-colour]")) button.onclick = () => choose({ colour: button.dataset.colour });
  labelText.oninput = () => choose({ text: labelText.value });
  $("share-notes").onclick = () => openScreen("download-notes");
  $("work").classList.add("annotating");
  $("play-area").classList.add("offering");
  scrollTo(0, 0);
  return () => {
    $("work").classList.remove("annotating");
    dropArrowStart();
    invalidateBoard();
  };
}

/** @param {Book} book */
export function drawAnnotate(book) {
  const { game } = book;
  refreshNoteShapes(book, "annotate");
  const notes = notesInView(game);
  const tool = noteTool(game, pen);
  drawBoard(sceneOf(book), { cells: game.cells, tool, record: {}, shapes: [], layer: "result", notes });
  for (const button of $$("[data-note]")) setAttributes(button, { "aria-pressed": button.dataset.note === pen.kind });
  for (const button of $$("[data-colour]")) {
    setAttributes(button, { "aria-pressed": button.dataset.colour === pen.colour });
  }
  setText($("note-how"), notes.error ?? say(`note.how.${pen.kind}`));
  $("note-how").classList.toggle("refused", Boolean(notes.error));
  showIf({ "label-text": pen.kind === "label" });
  enableIf({ undo: game.canUndo, redo: game.canRedo });
}
