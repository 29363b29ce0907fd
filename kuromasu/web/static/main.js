// Ties the page together. The route says which book and screen are open; every change ends in one `draw`.

import { resumed, takeIn } from "./arrivals.js";
import { drawBoard, focusCell, showStep, toggleZoom } from "./board.js";
import { Book, listeners as bookListeners, titleOf } from "./book.js";
import { MARKS } from "./cells.js";
import { $, $$, keepFocus, showIf } from "./dom.js";
import { openDownload } from "./download.js";
import { openEditor } from "./editor.js";
import { openFinder } from "./finder.js";
import { Scene, clamp, sizeOf } from "./geometry.js";
import { listen } from "./intake.js";
import { markOutline } from "./outline.js";
import { drawNotice, drawPanel } from "./panel.js";
import * as play from "./play.js";
import { openQuestion } from "./question.js";
import { drawRecent } from "./recent.js";
import { openReport } from "./report.js";
import { closeScreen, follow, go, openScreen, route } from "./route.js";
import { withShot } from "./shots.js";
import { listeners as storeListeners } from "./store.js";
import "./taps.js";
import { attempt, cancel, isRunning, listeners as taskListeners, notice, tell } from "./tasks.js";
import { openWhy } from "./why.js";
import { lang, say, switchLanguage, translate } from "./words.js";
import { isZoomed, zoomOut } from "./zoom.js";

let book = null;
let justBrought = null; // it opens with no wait for the store, in which the start screen would flash by
let screen = null; // {route, close} of what lies over the book
let lastResult = null; // in view; it stays, dimmed, while the next is on its way
let scene = null;
let drawn = []; // all that the board was last drawn from

function sceneOf() {
  const { outline, read } = book.game.state;
  const [picture, lattice] = [outline?.picture ?? book.sheet.picture, read?.lattice];
  if (scene?.picture !== picture || scene.unturned !== lattice) scene = new Scene(picture, lattice);
  return scene;
}

// Each opens its screen and returns what closes it, or nothing if the puzzle in view has no such screen.
const SCREENS = {
  editor({ cell: name }) {
    const cell = book.game.cells.flat().find((each) => each.name === name);
    const choose = (value) => {
      closeScreen();
      play.change(book, cell, value);
    };
    const isAnswered = book.game.result?.puzzle.record.status === "solved" && MARKS.includes(cell?.value);
    const close = cell && openEditor(sceneOf(), cell, choose, isAnswered ? () => openScreen("why", { cell: name }) : null);
    return close && (() => [close(), focusCell(name)]);
  },
  why({ cell: name }) {
    const close = book.game.kept.command === "solve" && openWhy(book, sceneOf(), name);
    drawn = [];
    return close && (() => [close(), zoomOut()]);
  },
  corners() {
    const { read, outline, whole } = book.game.state;
    const known = read && { corners: read.record.corners, size: sizeOf(read.lattice), whole: whole || outline?.size };
    const close = markOutline(new Scene(book.sheet.picture, read?.lattice, 90), known, (outline) =>
      play.moveOn(book, (signal) => book.outline(outline, signal).then(closeScreen)),
    );
    drawn = [];
    return () => [cancel("place"), close()];
  },
  finder() {
    const instead = (action) => (...given) => [closeScreen(), action(...given)];
    const keep = (arrival, command) => bring([{ ...arrival, opened: () => command === "read" || ask(command) }]);
    return openFinder({ keep: instead(keep), photo: instead(() => $("camera-file").click()) });
  },
  report: () => openReport(book),
  download: () => book.game.state.read && openDownload(book),
};

/** `again` takes the book from the store even if it is open. */
async function arrive(again = false) {
  const wanted = route.book;
  cancel("open");
  if (again || wanted !== book?.summary.id) {
    const loaded = wanted && (justBrought ?? (await Book.load(wanted).catch(({ message }) => tell({ message }))));
    if (wanted !== route.book) return;
    cancel("result", "place");
    screen?.close();
    [book, screen, lastResult] = [loaded, null, null];
    if (wanted && !book) return go({}, { replace: true }); // it was forgotten
    if (book && !again) play.catchUp(book);
  }
  if (screen?.route !== route) {
    screen?.close();
    screen = null;
    draw();
    const close = (book || route.screen === "finder") && SCREENS[route.screen]?.(route);
    if (close) screen = { route, close };
    else closeScreen();
  }
  draw();
}

function draw() {
  const name = isRunning("open") ? "loading" : book ? "work" : "start";
  if (document.body.dataset.screen !== name) scrollTo(0, 0);
  document.body.dataset.screen = name;
  document.body.setAttribute("aria-busy", isRunning());
  document.title = book ? `${titleOf(book.summary.name)} · Kuromasu` : "Kuromasu";
  showIf({ new: name === "work" });
  drawNotice(notice);
  if (name === "start") drawRecent((summary) => bring([resumed(summary)])).then(keepFocus);
  if (name === "work" && !$("work").matches(".outlining, .explaining")) drawWork();
  keepFocus();
}

function drawWork() {
  const { game, sheet } = book;
  const { read } = game.state;
  const { cells } = game;
  const waiting = lastResult?.read === read && isRunning() ? lastResult?.puzzle : undefined;
  const puzzle = game.result?.puzzle ?? waiting;
  const isNew = puzzle !== lastResult?.puzzle;
  if (puzzle) lastResult = { read, puzzle };
  const open = (cell) => openScreen("editor", { cell: cell.name });
  const change = (cell, value) => play.change(book, cell, value);
  const pick = (index) => play.moveOn(book, () => book.pick(index));
  const [affirm, pass] = [() => play.reply(book, { whole: true }), (passed) => play.reply(book, { passed })];
  const resize = (size) => play.moveOn(book, (signal) => book.outline({ size }, signal));
  const question = openQuestion(puzzle?.record, cells, game.state.passed);
  drawPanel(book, { puzzle, scene: sceneOf(), cells, question }, { open, change, pick, affirm, resize, pass });
  const from = [scene, game.kept, puzzle, lang];
  if (from.every((each, index) => each === drawn[index])) return;
  drawn = from;
  const { layer, command } = game.kept;
  drawBoard(scene, { ...puzzle, cells, layer, reading: command === "read", typedIn: sheet.typed, asked: question?.name }, { open, change });
  if (isNew && puzzle?.record.steps) showStep(scene, puzzle.record.steps);
  if (isNew && puzzle?.record.status === "complete") zoomOut();
}

/** What may be a slip of the hand does not take the place of an open puzzle: it is only offered. */
function bring(arrivals) {
  if (route.screen) return;
  const [{ name, opened }] = arrivals;
  const accept = async (brought) => {
    await enter(brought);
    opened?.();
    tell(notice?.lasting ? notice : null);
  };
  attempt("open", titleOf(name), async (signal) => {
    const { books, troubles } = await takeIn(arrivals, signal);
    const brought = books.find(hasPuzzle) ?? books[0];
    const isOpen = brought?.summary.id === route.book;
    if (brought && !isOpen && (!book || hasPuzzle(brought))) await accept(brought);
    else if (brought && !isOpen) {
      const action = { label: "open-anyway", run: () => accept(brought) };
      tell({ kind: "open", message: say("no-puzzle-in", { name: titleOf(brought.summary.name) }), action, plain: true });
    }
    if (arrivals.length > 1 && !notice?.lasting) {
      const message = [say("taken", { count: books.length, of: arrivals.length }), ...troubles].join("\n");
      tell({ message, action: { label: "recent", run: () => [go({}), tell(null)] }, plain: !troubles.length });
    }
  });
}

async function enter(brought) {
  await brought.keep();
  justBrought = brought;
  go({ book: brought.summary.id });
  justBrought = null;
}

/** What was asked of the puzzle is asked again, unless the shot may be of another. */
function addShot(arrival) {
  const [old, { command }] = [book, book.game.kept];
  attempt("open", titleOf(arrival.name), async (signal) => {
    const { brought, apart } = await withShot(old, arrival, signal);
    if (!hasPuzzle(brought)) return tell({ message: say("no-puzzle-in", { name: titleOf(arrival.name) }), plain: true });
    if (brought === old) return;
    await enter(brought);
    if (apart) tell({ message: say("apart"), plain: true });
    else if (command !== "read") ask(command);
  });
}

function hasPuzzle({ game }) {
  const { read } = game.state;
  return Boolean(read) && Math.min(...sizeOf(read.lattice)) > 1;
}

async function ask(command, show) {
  await play.ask(book, command, show);
  if (!book || notice || book.game.kept.command !== command) return;
  if (command === "solve" || show) zoomOut();
  $("table").scrollIntoView({ block: "nearest" });
}

function turnTo(wanted) {
  const page = clamp(Math.round(wanted) || 1, 1, book.sheet.pages);
  if (page === book.summary.page) draw();
  else play.moveOn(book, (signal) => book.turnTo(page, signal));
}

function giveUp() {
  if (route.screen === "why") return closeScreen();
  cancel("open", "result", "place");
  draw();
}

const CLICKS = {
  new: () => go({}),
  abandon: giveUp,
  stop: giveUp,
  language() {
    switchLanguage();
    tell(null);
    if (book) play.catchUp(book);
    if (route.screen === "why") openScreen("why", { cell: route.cell });
  },
  "notice-action": () => notice.action.run(),
  dismiss: () => tell(null),
  next: () => play.markHint(book),
  show: () => ask(book.game.kept.command, true),
  update: () => play.catchUp(book),
  undo: () => play.undo(book),
  "take-back": () => play.undo(book),
  redo: () => play.redo(book),
  reset: () => play.dropEdits(book),
  zoom: () => toggleZoom(sceneOf()),
  point: () => openScreen("finder"),
  search: () => play.moveOn(book, (signal) => book.searchOn(signal)),
  find: () => openScreen("corners"),
  adjust: () => openScreen("corners"),
  download: () => openScreen("download"),
  report: () => openScreen("report"),
  earlier: () => turnTo(book.summary.page - 1),
  later: () => turnTo(book.summary.page + 1),
};
for (const [id, action] of Object.entries(CLICKS)) $(id).onclick = action;
for (const button of $$("[data-command]")) button.onclick = () => book.game.state.read && ask(button.dataset.command);
for (const button of $$("[data-layer]")) button.onclick = () => book.game.showLayer(button.dataset.layer);
for (const button of $$("[data-closes]")) button.onclick = closeScreen;
$("page").onchange = () => turnTo($("page").valueAsNumber);
for (const dialog of $$("dialog")) {
  dialog.onclick = ({ target }) => void (target === dialog && closeScreen()); // a tap on the backdrop
  dialog.oncancel = closeScreen; // Android's Back comes as this
}

addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  if (key === "escape") {
    event.preventDefault();
    if (route.screen) closeScreen();
    else if (notice) tell(null);
    else if (isRunning()) giveUp();
    else if (book && isZoomed()) zoomOut();
  } else if ((event.ctrlKey || event.metaKey) && !event.altKey && (key === "z" || key === "y")) {
    if (!book || route.screen || event.target.matches("input, textarea")) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? play.redo : play.undo)(book);
  }
});

bookListeners.changed = taskListeners.changed = draw;
storeListeners.refused = (isFull) => tell({ message: say(isFull ? "storage.full" : "storage.off"), lasting: true });
storeListeners.elsewhere = (id) => (id === route.book ? arrive(true) : draw());
listen(bring, addShot);
translate();
await follow(arrive);
document.body.classList.add("started");
draw();
