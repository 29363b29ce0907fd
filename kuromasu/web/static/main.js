// Ties the page together: intake > Session > board and panel.

import { drawBoard } from "./board.js";
import { cellsOf, hinted } from "./cells.js";
import { $, $$, html, showIf } from "./dom.js";
import { openEditor } from "./editor.js";
import { Scene, clamp } from "./geometry.js";
import { listen } from "./intake.js";
import { leaveOutline, markOutline } from "./outline.js";
import { drawPanel } from "./panel.js";
import { Session } from "./session.js";
import { say, switchLanguage, translate } from "./words.js";

const TAGS = { solve: "solved", check: "checked", hint: "hint" }; // as the commands name their pictures

let session = null;
let previous = null; // kept until the next file has opened, so that a stray paste loses no work

function open(file, name) {
  previous = session?.sheet ? session : previous;
  end();
  if (!history.state) history.pushState("puzzle", ""); // so that a phone's Back leads to the start, and not away
  const opened = new Session(file, name, () => session === opened && draw());
  session = opened;
  session.refresh();
}

function refuse(message) {
  session = session?.sheet ? session : previous;
  if (!session) return startAgain(message);
  session.error = message;
  draw();
}

function end() {
  leaveOutline();
  for (const dialog of $$("dialog")) dialog.close();
  session?.stop();
  session = null;
}

function startAgain(refusal = "") {
  end();
  previous = null;
  showIf({ refusal });
  $("refusal").textContent = refusal;
  showScreen("start", $("start").querySelector("h2"));
}

function showScreen(name, focus) {
  if (document.body.dataset.screen === name) return;
  document.body.dataset.screen = name;
  focus.focus({ preventScroll: true });
  scrollTo(0, 0);
}

const currentScene = (step) => new Scene(session.view.picture ?? session.sheet.picture, session.puzzle?.lattice, step);

function draw() {
  if (!session.sheet) return session.error ? refuse(session.error) : showScreen("loading", $("abandon"));
  showScreen("work", $("verdict"));
  $("work").setAttribute("aria-busy", session.waiting > 0);
  if ($("work").classList.contains("outlining")) return;

  const { puzzle, layer, command, sheet, game } = session;
  const scene = currentScene();
  const cells = puzzle ? cellsOf(puzzle.record, game.edits) : [];
  const change = (cell, value) => session.edit([[cell.name, value]]);
  const openCell = (cell) => openEditor(scene, cell, (value) => change(cell, value));
  const shown = { ...puzzle, cells, layer, reading: command === "read", typedIn: sheet.typed };
  drawBoard(scene, shown, { open: openCell, change });
  drawPanel(session, scene, cells, openCell);
}

async function ask(command, show) {
  await session.ask(command, show);
  $("status").scrollIntoView({ block: "nearest", behavior: "smooth" });
}

function adjust() {
  const { puzzle, game } = session;
  const size = puzzle && [puzzle.lattice.length - 1, puzzle.lattice[0].length - 1];
  const found = puzzle && { corners: puzzle.record.corners, size };
  markOutline(currentScene(90), found ?? game.outline, (outline) => {
    if (outline) session.startOver(outline);
    else draw();
    $("verdict").focus({ preventScroll: true });
  });
}

const stem = () => session.name.replace(/\.[^.]*$/, "") || "puzzle";

async function download() {
  const name = `${stem()}.${TAGS[session.command]}`;
  const file = await session.fetchFile("picture");
  if (!file) return;
  const href = URL.createObjectURL(file);
  html("a", { href, download: `${name}.${file.type.split("/")[1].replace("jpeg", "jpg")}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function showReport() {
  const name = `${stem()}.report.html`;
  const file = await session.fetchFile("report");
  if (!file) return;
  const href = URL.createObjectURL(file);
  const frame = html("iframe", { src: href, sandbox: "allow-same-origin", title: say("report") });
  Object.assign($("save-report"), { href, download: name });
  $("reader").append(frame);
  $("reader").onclose = () => {
    frame.remove();
    URL.revokeObjectURL(href);
  };
  $("reader").showModal();
}

const turnTo = (page) => session.turnTo(clamp(Math.round(page) || 1, 1, session.sheet.pages));

const CLICKS = {
  new: () => startAgain(),
  abandon: () => startAgain(),
  language: () => {
    switchLanguage();
    showIf({ refusal: false });
    session?.refresh();
  },
  next: () => session.waiting || session.edit(hinted(session.puzzle.record)),
  show: () => ask(session.command, true),
  retry: () => session.refresh(),
  reset: () => session.startOver(),
  find: adjust,
  adjust,
  download,
  report: showReport,
  earlier: () => turnTo(session.sheet.page - 1),
  later: () => turnTo(session.sheet.page + 1),
};
for (const [id, action] of Object.entries(CLICKS)) $(id).onclick = action;
for (const button of $$("[data-command]")) button.onclick = () => ask(button.dataset.command);
for (const button of $$("[data-layer]")) {
  button.onclick = () => {
    session.layer = button.dataset.layer;
    draw();
  };
}
$("page").onchange = () => turnTo($("page").valueAsNumber);
addEventListener("popstate", () => history.state || startAgain());
listen(open, refuse);
translate();
