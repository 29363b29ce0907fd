// Ties the page together. The route says which book and which screen are open, and every change ends in one `draw`.

import { focusCell } from "./board/board.js";
import { listenToGestures } from "./board/gestures.js";
import { listenToCellKeys } from "./board/keyboard.js";
import { isZoomed, zoomOut } from "./board/zoom.js";
import { $, $$, ARROWS, isInTextField, keepFocus, setAttributes, showIf } from "./lib/dom.js";
import { guardAgainstDoubleTaps } from "./lib/double-tap.js";
import { messageOf, say, switchLanguage, translate } from "./lib/i18n.js";
import { closeScreen, go, openScreen, route, watchRoute } from "./lib/route.js";
import { cancelTasks, isRunning, isWaiting, notice, showNotice, taskListeners } from "./lib/tasks.js";
import { Book, bookListeners } from "./model/book.js";
import { deleteEmptyBooks } from "./model/library.js";
import * as play from "./model/play.js";
import { forgetBatch, interruptedBatch, storedUpload } from "./model/uploads.js";
import { drawAnnotate, openAnnotate } from "./screens/annotate.js";
import { openCorners } from "./screens/corners.js";
import { openDownload } from "./screens/download.js";
import { openEditor } from "./screens/editor.js";
import { openFinder } from "./screens/finder.js";
import { listenToIntake } from "./screens/intake.js";
import { drawNotice, listenToNotice } from "./screens/notice.js";
import { addShot, justRead, openUploads } from "./screens/opening.js";
import { drawPuzzle, listenToPuzzleScreen, resetPuzzleScreen } from "./screens/puzzle.js";
import { drawRecent } from "./screens/recent.js";
import { openReport } from "./screens/report.js";
import { openWhy } from "./screens/why.js";
import { storeListeners } from "./storage/store.js";

/**
 * Opens a screen over a book. It returns what closes the screen, or nothing if the open puzzle has no such screen.
 * @typedef {(book: Book, cell?: string) => (() => void) | undefined} OpenScreen
 */

/** @type {Record<string, OpenScreen>} */
const SCREENS = {
  editor: openEditor,
  why: openWhy,
  corners: openCorners,
  report: openReport,
  annotate: openAnnotate,
  download: (book) => openDownload(book, "this"),
  "download-notes": (book) => openDownload(book, "notes"),
};

/** @type {Book | undefined} */
let book;
/** @type {{route: Route, close(): void} | undefined} The screen that lies over the book. */
let screen;

/** Makes the page match the route. With `reload`, the book is loaded again even if it is open. */
async function followRoute(reload = false) {
  const wanted = route.book;
  if (!reload && document.body.classList.contains("started")) forgetBatch(); // The user has moved on.
  if (!reload) cancelTasks("open", "text");
  if (reload || wanted !== book?.summary.id) {
    const loaded = wanted ? (justRead ?? (await loadBook(wanted))) : undefined;
    if (wanted !== route.book) return;
    cancelTasks("result", "grid");
    closeOpenScreen();
    book = loaded;
    if (!reload) resetPuzzleScreen();
    if (wanted && !book) return go({}, { replace: true }); // It has been forgotten.
    if (book && !reload) play.refresh(book);
  }
  if (screen?.route !== route) {
    closeOpenScreen();
    draw();
    const close = openRoutesScreen();
    if (close) screen = { route, close };
    else closeScreen();
  }
  draw();
}

/** @param {string} id */
async function loadBook(id) {
  try {
    return await Book.load(id);
  } catch (error) {
    showNotice({ message: messageOf(error) });
    return undefined;
  }
}

function openRoutesScreen() {
  if (route.screen === "finder") return openFinder((upload, command) => openUploads([upload], command));
  return book && route.screen ? SCREENS[route.screen]?.(book, route.cell) : undefined;
}

function closeOpenScreen() {
  screen?.close();
  screen = undefined;
}

function draw() {
  const { body } = document;
  const name = isRunning("open") ? "loading" : book ? "work" : "start";
  if (body.dataset.screen !== name) scrollTo(0, 0);
  setAttributes(body, { "data-screen": name, "aria-busy": isRunning(), "data-waiting": isWaiting() });
  document.title = book ? `${book.title} · Kuromasu` : "Kuromasu";
  showIf({ new: name === "work" });
  drawNotice();
  if (name === "start") drawRecent((summary) => openUploads([storedUpload(summary)]));
  if (name === "work" && book && $("work").matches(".annotating")) drawAnnotate(book);
  else if (name === "work" && book && !$("work").matches(".outlining, .explaining")) drawPuzzle(book);
  keepFocus();
}

function stopWaiting() {
  if (route.screen === "why") return closeScreen();
  cancelTasks("open", "text", "result", "grid");
  forgetBatch();
  draw();
}

function changeLanguage() {
  switchLanguage();
  showNotice(null);
  if (book) play.refresh(book);
  if (route.screen === "why") openScreen("why", route.cell);
}

function onEscape() {
  if (route.screen) closeScreen();
  else if (notice) showNotice(null);
  else if (isWaiting()) stopWaiting();
  else if (book && isZoomed()) zoomOut();
}

/**
 * The keys that work anywhere on the page. U and R are Range's.
 * @param {KeyboardEvent} event
 */
function onKey(event) {
  const key = event.key?.toLowerCase(); // A browser's autofill sends events with no key.
  const hasControl = event.ctrlKey || event.metaKey;
  const isCovered = route.screen && route.screen !== "annotate";
  if (key === "escape") onEscape();
  else if (!book || isCovered || event.altKey || event.defaultPrevented || isInTextField(event)) return;
  else if (hasControl ? key === "z" && !event.shiftKey : key === "u") play.undo(book);
  else if (hasControl ? key === "z" || key === "y" : key === "r") play.redo(book);
  else if (event.key in ARROWS && !hasControl && book.game.state.read) focusCell();
  else return;
  event.preventDefault();
}

function listen() {
  bookListeners.changed = taskListeners.changed = draw;
  storeListeners.refused = (isFull) =>
    showNotice({ message: say(isFull ? "storage.full" : "storage.off"), lasting: true });
  storeListeners.changedElsewhere = (id) => (id === route.book ? followRoute(true) : draw());
  $("new").onclick = () => go({});
  $("point").onclick = () => openScreen("finder");
  $("abandon").onclick = $("stop").onclick = stopWaiting;
  $("language").onclick = changeLanguage;
  for (const button of $$("[data-closes]")) button.onclick = closeScreen;
  for (const dialog of $$("dialog")) {
    dialog.addEventListener("click", ({ target }) => target === dialog && closeScreen()); // This is the backdrop.
    dialog.oncancel = closeScreen; // Android's Back comes as this event.
  }
  addEventListener("keydown", onKey);
  guardAgainstDoubleTaps();
  listenToNotice();
  listenToIntake(openUploads, (upload) => book && addShot(book, upload));
  listenToPuzzleScreen(() => book);
  listenToGestures();
  listenToCellKeys();
}

function resumeReading() {
  const { uploads, joining } = interruptedBatch();
  if (uploads.length && joining && book) addShot(book, uploads[0]);
  else if (uploads.length) openUploads(uploads);
}

listen();
translate();
await watchRoute(followRoute);
resumeReading();
document.body.classList.add("started");
draw();
deleteEmptyBooks(route.book).catch(() => {}); // It is tried again at the next start.
