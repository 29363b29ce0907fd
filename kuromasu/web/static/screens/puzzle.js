// The screen of an open puzzle: the board, the bar of tools, the verdict and the buttons.

import { drawBoard, revealSteps, toggleZoom } from "../board/board.js";
import { Scene } from "../board/scene.js";
import { TOOLS } from "../board/tools.js";
import { zoomOut } from "../board/zoom.js";
import { $, $$, enableIf, setAttributes, setText, showIf } from "../lib/dom.js";
import { lang, say } from "../lib/i18n.js";
import { openScreen } from "../lib/route.js";
import { isRunning, notice, taskListeners } from "../lib/tasks.js";
import { valuesOf } from "../model/cells.js";
import { drawnNotes, notesInView, refreshNoteShapes } from "../model/note-shapes.js";
import * as play from "../model/play.js";
import { drawChooser, listenToChooser } from "./chooser.js";
import { drawLegend } from "./legend.js";
import { openQuestion } from "./question.js";
import { drawVerdict } from "./verdict.js";

/** @import { Book } from "../model/book.js" */

/** Statuses that ask the user to compare the clues as read with the picture. */
const COMPARING = ["no-solution", "multiple", "uncertain", "timeout"];

let chosenTool = "shade";
/** @type {{reading?: Reading, picture: Picture, scene: Scene} | null} */
let lastScene = null;
/** @type {{reading?: Reading, command: string, puzzle: Puzzle} | null} It stays in view until the next result comes. */
let lastResult = null;
/** @type {unknown[]} What the board was last drawn from. */
let boardInputs = [];

/** @param {Book} book */
export function sceneOf({ picture, sheet, game }) {
  const reading = game.state.read;
  if (lastScene?.picture !== picture || lastScene.reading !== reading) {
    const typed = sheet.typed && reading ? valuesOf(reading.record) : undefined;
    lastScene = { reading, picture, scene: new Scene(picture, reading?.lattice, { typed }) };
  }
  return lastScene.scene;
}

/** Call it when another screen has drawn on the board. */
export function invalidateBoard() {
  boardInputs = [];
}

/** @param {Book} book */
export function drawPuzzle(book) {
  const { game } = book;
  const { command, layer } = game.saved;
  const scene = sceneOf(book);
  const puzzle = puzzleInView(book);
  const isNew = puzzle !== lastResult?.puzzle;
  if (puzzle) lastResult = { reading: game.state.read, command, puzzle };
  const record = puzzle?.record;
  const question = openQuestion(record, game.cells, game.state.passed);
  const isComparing = command !== "read" && COMPARING.includes(record?.status ?? "");
  const toolName = command === "solve" || isComparing ? "correct" : chosenTool;

  drawVerdict(book, { puzzle, scene, question, toolName });
  drawControls(book, puzzle, toolName);
  drawLegend(book, record, scene);
  drawChooser(book);
  refreshNoteShapes(book, layer === "result" ? command : "annotate");

  const inputs = [scene, game.saved, puzzle, lang, toolName, drawnNotes(game)];
  if (inputs.every((input, index) => input === boardInputs[index])) return;
  boardInputs = inputs;
  drawBoard(scene, {
    cells: game.cells,
    tool: TOOLS[toolName](book),
    record: record ?? {},
    shapes: layer === "result" || command === "read" ? (puzzle?.shapes ?? []) : [],
    layer,
    notes: notesInView(game),
    badges: !book.sheet.typed && (layer === "read" || isComparing),
    outlinesDoubts: layer === "read" && command !== "read",
    asked: question?.name,
  });
  if (isNew && record?.steps) revealSteps(scene, record.steps);
  if (isNew && record?.status === "complete") zoomOut();
}

/**
 * The present result, or a stand-in while it is on its way. After a command, that is its last result, which is shown
 * dimmed. During play nothing is dimmed, so the stand-in must be a plain reading, with no verdict on the marks.
 * @param {Book} book
 */
function puzzleInView({ game }) {
  const { read } = game.state;
  const { command } = game.saved;
  if (game.result || !isRunning()) return game.result?.puzzle;
  const last = lastResult?.reading === read && lastResult?.command === command ? lastResult.puzzle : undefined;
  return command === "read" && last?.record.status !== "read" ? read : last;
}

/** @type {(book: Book, puzzle: Puzzle | undefined, toolName: string) => void} */
function drawControls({ game, sheet }, puzzle, toolName) {
  const { read, edits } = game.state;
  const { command, layer } = game.saved;
  for (const button of $$("[data-command]")) {
    setAttributes(button, { "aria-pressed": button.dataset.command === command, "aria-disabled": !read });
  }
  for (const button of $$("[data-layer]")) setAttributes(button, { "aria-pressed": button.dataset.layer === layer });
  for (const button of $$("[data-tool]")) setAttributes(button, { "aria-pressed": button.dataset.tool === toolName });
  setText($("layer-result"), say(command === "read" ? "layer.game" : "layer.result"));
  if (puzzle?.link) setAttributes($("play"), { href: puzzle.link });
  else $("play").removeAttribute("href");
  $("play").inert = !game.result;
  enableIf({ undo: game.canUndo, redo: game.canRedo });
  showIf({
    bar: read || game.canUndo || game.canRedo,
    tools: read,
    zoom: read,
    layers: read && !sheet.typed,
    annotate: read,
    download: read,
    play: puzzle?.link,
    adjust: read && !sheet.typed,
    spoiler: read,
    reset: edits.size,
    help: read,
  });
}

/**
 * Runs a command that the user has chosen, and brings its result into view.
 * @type {(book: Book, command: string, show?: boolean) => Promise<void>}
 */
export async function runChosenCommand(book, command, show = false) {
  await play.ask(book, { command, show });
  if (notice || book.game.saved.command !== command) return;
  if (command === "solve" || show) zoomOut();
  $("play-area").scrollIntoView({ block: "nearest" });
}

/** @type {(book: Book, name: string) => void} */
function chooseTool(book, name) {
  const wasCorrecting = $$('[data-tool="correct"][aria-pressed="true"]').length > 0;
  chosenTool = name;
  if (name !== "correct" && wasCorrecting) play.resumePlay(book);
  else if (name === "correct" && book.game.saved.command === "read") book.game.showLayer("read");
  else taskListeners.changed();
}

/** @param {() => Book | undefined} openBook */
export function listenToPuzzleScreen(openBook) {
  /** @type {(selector: string, action: (book: Book, data: DOMStringMap) => unknown) => void} */
  function onClick(selector, action) {
    for (const button of $$(selector)) {
      button.onclick = () => {
        const book = openBook();
        if (book) action(book, button.dataset);
      };
    }
  }
  onClick("[data-command]", (book, { command = "" }) => book.game.state.read && runChosenCommand(book, command));
  onClick("[data-layer]", (book, { layer }) => book.game.showLayer(/** @type {Layer} */ (layer)));
  onClick("[data-tool]", (book, { tool = "" }) => chooseTool(book, tool));
  onClick("#next", play.applyHint);
  onClick("#show", (book) => runChosenCommand(book, book.game.saved.command, true));
  onClick("#hide", (book) => chooseTool(book, "shade"));
  onClick("#update", (book) => play.ask(book));
  onClick("#undo, #take-back", play.undo);
  onClick("#redo", play.redo);
  onClick("#reset", play.dropEdits);
  onClick("#zoom", toggleZoom);
  onClick("#search", (book) => play.switchGrid(book, (task) => book.searchNextPages(task)));
  onClick("#find, #adjust", () => openScreen("corners"));
  onClick("#annotate", () => openScreen("annotate"));
  onClick("#download", () => openScreen("download"));
  onClick("#report", () => openScreen("report"));
  listenToChooser(openBook);
}

/** Each file opens ready to play. */
export function resetPuzzleScreen() {
  chosenTool = "shade";
  lastResult = null;
}
