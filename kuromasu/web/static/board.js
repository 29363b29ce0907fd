// The picture, with the result or the reading over it, and a cell to tap on each cell.

import { MARKS, hinted, inWords, place } from "./cells.js";
import { $, ARROWS, refill, svg } from "./dom.js";
import { at, bounds, clamp, pitch, square } from "./geometry.js";
import { say } from "./words.js";

const MOST_RULER_MARKS = 20; // more would be too small to read, so every fifth is numbered
const SECOND_DIGIT = 900; // milliseconds within which a digit joins the one before

let current = "r1c1"; // the one cell that Tab reaches
let typed = { name: null, text: "", time: 0 };

/** `actions` has open(cell) and change(cell, value). */
export function drawBoard(scene, { record, shapes, cells, layer, reading, typedIn }, actions) {
  const board = $("board");
  board.dataset.shows = layer;
  board.setAttribute("viewBox", (record ? scene.around() : scene.whole()).join(" "));
  const parts = [keptImage(board, scene)];
  if (record && layer !== "original") {
    const { lattice } = scene;
    const every = cells.flat();
    const comparing = layer === "read" || ["no-solution", "uncertain"].includes(record.status);
    const badged = comparing && !typedIn ? every.filter((cell) => !cell.edited && cell.value !== ".") : [];
    const drawn = layer === "result" || reading ? shapes : [];
    parts.push(
      svg(
        "g",
        { "aria-hidden": true },
        ruler(lattice),
        every.filter((cell) => cell.edited).map((cell) => edit(lattice, cell)),
        svg("g", { class: "shapes", transform: scene.transform }, drawn.map((shape) => svg("path", shape))),
        badged.map((cell) => badge(lattice, cell)),
      ),
    );
  }
  if (record) parts.push(grid(scene.lattice, record, cells, layer === "read" && !reading, actions));
  refill(board, parts);
}

/** A small picture of one cell. */
export function closeUp(element, scene, { row, col }, span) {
  element.setAttribute("viewBox", bounds(square(scene.lattice, row, col, span)).join(" "));
  element.replaceChildren(scene.image());
  return element;
}

const classes = (applying) => Object.keys(applying).filter((name) => applying[name]).join(" ");

// A new element would be decoded anew, and flicker.
function keptImage(board, scene) {
  const [old, fresh] = [board.querySelector("image"), scene.image()];
  return old?.isEqualNode(fresh) ? old : fresh;
}

function ruler(lattice) {
  const [rows, cols] = [lattice.length - 1, lattice[0].length - 1];
  const crowded = Math.max(rows, cols) > MOST_RULER_MARKS;
  const number = (index, row, col) => {
    if (crowded && (index + 1) % 5) return [];
    const [[x, y], size] = [at(lattice, row, col), pitch(lattice, row - 0.5, col - 0.5) * (crowded ? 1.4 : 1)];
    const text = svg("text", { x, y, "font-size": 0.32 * size }, index + 1);
    return [svg("circle", { cx: x, cy: y, r: 0.26 * size }), text];
  };
  const down = Array.from({ length: rows }, (_, row) => number(row, row + 0.5, -0.4));
  const across = Array.from({ length: cols }, (_, col) => number(col, -0.4, col + 0.5));
  return svg("g", { class: "ruler" }, ...down, ...across);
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

function grid(lattice, record, cells, outlineDoubts, actions) {
  const hints = hinted(record);
  if (!cells.flat().some((cell) => cell.name === current)) current = "r1c1";
  const element = (cell) =>
    svg("polygon", {
      class: classes({ cell: true, doubt: outlineDoubts && cell.mayBe.length, hinted: hints.has(cell.name) }),
      points: square(lattice, cell.row, cell.col),
      role: "gridcell",
      tabindex: cell.name === current ? 0 : -1,
      "data-key": cell.name,
      "aria-label": spoken(cell, record, hints),
      onclick: () => {
        moveTo(cell);
        actions.open(cell);
      },
      onkeydown: (event) => press(event, cell, cells, actions),
    });
  const rows = cells.map((line) => svg("g", { role: "row" }, line.map(element)));
  return svg("g", { role: "grid", "aria-label": say("grid") }, rows);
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

function moveTo({ name }) {
  const [from, to] = [current, name].map((key) => $("board").querySelector(`[data-key="${key}"]`));
  from?.setAttribute("tabindex", -1);
  to.setAttribute("tabindex", 0);
  to.focus({ preventScroll: true });
  current = name;
}

function press(event, cell, cells, actions) {
  const { key, timeStamp } = event;
  if (event.metaKey || event.ctrlKey !== event.altKey) return; // both at once are AltGr, which types # in Italy
  if (key in ARROWS) {
    const [across, down] = ARROWS[key];
    moveTo(cells[clamp(cell.row + down, 0, cells.length - 1)][clamp(cell.col + across, 0, cells[0].length - 1)]);
  } else if (key === "Enter" || key === " ") {
    actions.open(cell);
  } else if (/^\d$/.test(key)) {
    const joins = typed.name === cell.name && timeStamp - typed.time < SECOND_DIGIT && typed.text.length < 3;
    typed = { name: cell.name, text: (joins ? typed.text : "") + key, time: timeStamp };
    if (Number(typed.text)) actions.change(cell, String(Number(typed.text)));
  } else if (key === "Delete" || key === "Backspace" || [...MARKS, "?"].includes(key)) {
    actions.change(cell, key.length > 1 ? "." : key);
  } else {
    return;
  }
  event.preventDefault();
}
