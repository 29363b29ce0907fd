// The picture, with the result or the reading over it, and a cell to tap on each cell.

import { MARKS, hinted, inWords, place, placeOf } from "./cells.js";
import { $, ARROWS, refill, svg, update } from "./dom.js";
import { at, bounds, clamp, pitch, square } from "./geometry.js";
import { say } from "./words.js";
import * as zoom from "./zoom.js";

const COMPARING = ["no-solution", "multiple", "uncertain", "timeout"]; // these ask the user to check the clues
const MOST_RULER_MARKS = 20; // more would be too small to read, so every fifth is numbered
const SECOND_DIGIT = 900; // milliseconds within which a digit joins the one before

let built = null; // {scene, over, targets}
let latest = null; // {cells, actions}
let current = "r1c1"; // the one cell that Tab reaches
let typed = { name: null, text: "", time: 0 };

/** `actions` has open(cell) and change(cell, value). There is no record while a result is missing. */
export function drawBoard(scene, { record = {}, shapes = [], cells, layer, reading, typedIn, asked }, actions) {
  const [board, { lattice }] = [$("board"), scene];
  const box = lattice ? scene.around() : scene.whole();
  const numbers = svg("g", { class: "ruler" });
  const every = cells.flat();
  latest = { cells, actions };
  if (built?.scene !== scene || !built.over.isConnected) build(scene, cells);
  built.over.replaceChildren();
  if (lattice && layer !== "original") {
    const comparing = layer === "read" || COMPARING.includes(record.status);
    const badged = comparing && !typedIn ? every.filter((cell) => !cell.edited && cell.value !== ".") : [];
    const drawn = layer === "result" || reading ? shapes : [];
    built.over.append(
      ...every.filter((cell) => cell.edited).map((cell) => edit(lattice, cell)),
      svg("g", { class: "shapes", transform: scene.transform }, drawn.map((shape) => svg("path", shape))),
      ...badged.map((cell) => badge(lattice, cell)),
      numbers,
    );
  }
  const [hints, outlineDoubts] = [hinted(record), layer === "read" && !reading];
  for (const [index, cell] of every.entries()) {
    const kinds = { cell: true, doubt: outlineDoubts && cell.mayBe.length, hinted: hints.has(cell.name), asked: cell.name === asked };
    update(built.targets[index], { class: classes(kinds), "aria-label": spoken(cell, record, hints) });
  }
  board.querySelector("[role=grid]")?.setAttribute("aria-label", say("grid"));
  board.dataset.shows = layer;
  board.parentNode.style.setProperty("--ratio", box[2] / box[3]);
  const moved = (corner) => lattice && numbers.replaceChildren(...ruler(lattice, corner));
  zoom.frame({ box, pitch: lattice ? pitch(lattice, 0, 0) : box[2] / 10, moved });
}

export function toggleZoom({ lattice }) {
  if (zoom.isZoomed()) zoom.zoomOut();
  else zoom.zoomIn(middle(lattice, placeOf(current)));
}

/** Brings a hint's cells and its reasons into view, with its sentence. */
export function showStep({ lattice }, steps) {
  const places = steps.flatMap((step) => [...step.black, ...step.white, ...step.because]);
  const points = places.map(([row, col]) => at(lattice, row - 0.5, col - 0.5));
  if (zoom.isZoomed() || zoom.cellsAreSmall()) zoom.zoomTo(bounds(points, 1.5 * pitch(lattice, 0, 0)));
  $("table").scrollIntoView({ block: "nearest" });
}

export function focusCell(name) {
  const [from, to] = [current, name].map((key) => $("board").querySelector(`[data-key="${key}"]`));
  from?.setAttribute("tabindex", -1);
  to?.setAttribute("tabindex", 0);
  to?.focus({ preventScroll: true });
  current = name;
}

/** A small picture of one cell. */
export function closeUp(element, scene, { row, col }, span) {
  element.setAttribute("viewBox", bounds(square(scene.lattice, row, col, span)).join(" "));
  element.replaceChildren(scene.image());
  return element;
}

const middle = (lattice, { row, col }) => at(lattice, row + 0.5, col + 0.5);
const classes = (applying) => Object.keys(applying).filter((name) => applying[name]).join(" ");

/** The numbers of the rows and columns. They stay in view, whose top left corner is given. */
function ruler(lattice, [left, top]) {
  const [rows, cols] = [lattice.length - 1, lattice[0].length - 1];
  const crowded = Math.max(rows, cols) > MOST_RULER_MARKS && zoom.cellsAreSmall();
  const number = (index, along, length, axis, edge) => {
    if (crowded && (index + 1) % 5) return [];
    const size = pitch(lattice, ...along(0).map((place) => place - 0.5)) * (crowded ? 1.8 : 1);
    const [from, to] = [-0.4, length].map((place) => at(lattice, ...along(place))[axis]);
    const share = Math.max(0, (edge + 0.28 * size - from) / (to - from));
    const [x, y] = at(lattice, ...along(zoom.isZoomed() ? -0.4 + share * (length + 0.4) : -0.4));
    const text = svg("text", { x, y, "font-size": 0.32 * size }, index + 1);
    return [svg("circle", { cx: x, cy: y, r: 0.26 * size }), text];
  };
  const down = Array.from({ length: rows }, (_, row) => number(row, (col) => [row + 0.5, col], cols, 0, left));
  const across = Array.from({ length: cols }, (_, col) => number(col, (row) => [row, col + 0.5], rows, 1, top));
  return [...down, ...across].flat();
}

/** What was read, in the cell's corner so that the print shows beside it. */
function badge(lattice, { row, col, value, mayBe }) {
  const [[x, y], size] = [at(lattice, row + 0.84, col + 0.82), pitch(lattice, row, col)];
  const [width, height] = [(0.2 + 0.21 * value.length) * size, 0.42 * size];
  const box = (w, h, more) => svg("rect", { x: x - w / 2, y: y - h / 2, width: w, height: h, ...more });
  const signs = { "#": { side: 0.26 * size, rx: 0 }, o: { side: 0.13 * size, rx: size } };
  const sign = signs[value];
  return svg(
    "g",
    { class: classes({ badge: true, mark: sign, doubt: mayBe.length }) },
    box(width, height, { rx: 0.11 * size }),
    sign
      ? box(sign.side, sign.side, { class: "sign", rx: sign.rx })
      : svg("text", { x, y, "font-size": 0.35 * size }, value),
  );
}

/** The user's own value, on a slip of paper over the cell. */
function edit(lattice, { row, col, value }) {
  const [[x, y], size] = [at(lattice, row + 0.5, col + 0.5), pitch(lattice, row, col)];
  const signs = {
    "#": () => svg("polygon", { class: "sign", points: square(lattice, row, col, 0.78) }),
    o: () => svg("circle", { class: "sign", cx: x, cy: y, r: 0.11 * size }),
    ".": () => [],
  };
  const sign = signs[value]?.() ?? svg("text", { x, y, "font-size": size * Math.min(0.6, 1.3 / value.length) }, value);
  return svg("g", { class: "edit" }, svg("polygon", { class: "paper", points: square(lattice, row, col, 0.9) }), sign);
}

/** The picture and the cells to tap last as long as the scene: a tap redraws only what lies between them. */
function build(scene, cells) {
  const { lattice } = scene;
  if (!cells.flat().some((cell) => cell.name === current)) current = "r1c1";
  const target = ({ row, col, name }) =>
    svg("polygon", {
      points: square(lattice, row, col),
      role: "gridcell",
      tabindex: name === current ? 0 : -1,
      "data-key": name,
      onclick: () => {
        focusCell(name);
        if (zoom.needsZoom()) zoom.zoomIn(middle(lattice, { row, col }));
        else latest.actions.open(latest.cells[row][col]);
      },
      onkeydown: (event) => press(event, lattice, latest.cells[row][col], latest.cells, latest.actions),
    });
  const targets = cells.map((line) => line.map(target));
  const grid = svg("g", { role: "grid" }, targets.map((line) => svg("g", { role: "row" }, line)));
  built = { scene, over: svg("g", { "aria-hidden": true }), targets: targets.flat() };
  refill($("board"), [scene.image(), built.over, ...(lattice ? [grid] : [])]);
}

function spoken(cell, record, hints) {
  const answer = MARKS.includes(cell.value) && record.solution?.[cell.row][cell.col].replace(".", "o");
  const advice = hints.get(cell.name) ?? answer;
  const wrong = record.mistakes?.some(([row, col]) => row === cell.row + 1 && col === cell.col + 1);
  const parts = [
    inWords(cell.value),
    cell.mayBe.length && say("in-doubt"),
    wrong && say("is-wrong"),
    advice && say("should-be", { value: inWords(advice) }),
  ];
  return `${place(cell)}: ${parts.filter(Boolean).join(", ")}`;
}

function press(event, lattice, cell, cells, actions) {
  const { key, timeStamp } = event;
  if (event.metaKey || event.ctrlKey !== event.altKey) return; // both at once are AltGr, which types # in Italy
  if (key in ARROWS) {
    const [across, down] = ARROWS[key];
    const to = cells[clamp(cell.row + down, 0, cells.length - 1)][clamp(cell.col + across, 0, cells[0].length - 1)];
    focusCell(to.name);
    zoom.reveal(middle(lattice, to));
  } else if (key === "Enter" || key === " ") {
    actions.open(cell);
  } else if (/^\d$/.test(key)) {
    const joins = typed.name === cell.name && timeStamp - typed.time < SECOND_DIGIT && typed.text.length < 3;
    typed = { name: cell.name, text: (joins ? typed.text : "") + key, time: timeStamp };
    if (Number(typed.text)) actions.change(cell, String(Number(typed.text)));
  } else if ("#o".includes(key) && !MARKS.includes(cell.value)) {
    return; // in a run of marks, a slip onto a clue would change the puzzle unseen
  } else if (key === "Delete" || key === "Backspace" || [...MARKS, "?"].includes(key)) {
    actions.change(cell, key.length > 1 ? "." : key);
  } else {
    return;
  }
  event.preventDefault();
}
