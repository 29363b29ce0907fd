// Dragging the grid's four corners, for when it was missed.

import { $, ARROWS, svg } from "./dom.js";
import { bends, bounds, clamp, perspective, turned } from "./geometry.js";
import { say } from "./words.js";
import { frame } from "./zoom.js";

const HANDLE = 20; // pixels on the screen, as are the next two
const KEY_STEP = 2;
const LOUPE_REACH = 22;
const RIM = 0.07; // of the picture: room for the handles of a grid with no margin

/**
 * Starts from `known` {corners, size, whole}, if any, and returns what closes the screen. `done` gets {corners, size}.
 * A size says that the grid is whole, so there is none unless the player has said so.
 */
export function markOutline(scene, known, done) {
  const board = $("board");
  const [left, top, width, height] = scene.whole();
  const inset = [[0.2, 0.2], [0.8, 0.2], [0.8, 0.8], [0.2, 0.8]].map(([x, y]) => [left + x * width, top + y * height]);
  const within = (value, from, length) => clamp(value, from - (RIM * length) / 2, from + length * (1 + RIM / 2));
  const inReach = ([x, y]) => [within(x, left, width), within(y, top, height)];
  const corners = known?.corners.map((corner) => inReach(turned(corner, scene.degrees))) ?? inset;
  [$("rows").value, $("cols").value] = known?.size ?? ["", ""];
  $("whole").checked = Boolean(known?.whole);

  const mesh = svg("path", { class: "mesh" });
  const handles = corners.map((_, index) =>
    svg("circle", {
      class: "handle",
      role: "button",
      tabindex: 0,
      "aria-label": say("corner", { number: index + 1 }),
      onkeydown: (event) => nudge(event, index),
    }),
  );
  const unit = () => 1 / (board.getScreenCTM()?.a || 1);
  const pointed = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(board.getScreenCTM().inverse());

  function draw() {
    $("size").disabled = $("size").hidden = !$("whole").checked;
    mesh.setAttribute("d", meshPath(corners, ...size().map((count) => clamp(count || 1, 1, 100))));
    handles.forEach((handle, index) => {
      const [cx, cy] = corners[index];
      for (const [name, value] of Object.entries({ cx, cy, r: HANDLE * unit() })) handle.setAttribute(name, value);
    });
  }

  function move(index, x, y) {
    corners[index] = inReach([x, y]);
    draw();
  }

  function nudge(event, index) {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const step = KEY_STEP * unit() * (event.shiftKey ? 10 : 1);
    move(index, ...corners[index].map((value, axis) => value + step * ARROWS[event.key][axis]));
  }

  // A drag anywhere moves the nearest corner by as much, so the finger need not hide it.
  board.onpointerdown = (down) => {
    const from = pointed(down);
    const distances = corners.map(([x, y]) => Math.hypot(x - from.x, y - from.y));
    const index = distances.indexOf(Math.min(...distances));
    const [x, y] = corners[index];
    board.setPointerCapture(down.pointerId);
    $("loupe").replaceChildren(scene.image(), svg("path"));
    board.onpointermove = (event) => {
      const to = pointed(event);
      move(index, x + to.x - from.x, y + to.y - from.y);
      magnify(corners[index], LOUPE_REACH * unit(), corners[index][0] < left + width / 2);
    };
  };
  board.onpointerup = board.onpointercancel = () => {
    board.onpointermove = null;
    $("loupe").classList.remove("shown");
  };

  const resized = new ResizeObserver(draw);
  $("outline").oninput = draw;
  $("outline").onsubmit = (event) => {
    event.preventDefault();
    const mirrored = bends(corners).every((bend) => bend < 0);
    const clockwise = (mirrored ? [0, 3, 2, 1] : [0, 1, 2, 3]).map((index) => turned(corners[index], -scene.degrees));
    const given = mirrored ? size().reverse() : size();
    done({ corners: clockwise, size: $("whole").checked ? given : null });
  };

  $("work").classList.add("outlining");
  frame(null);
  board.parentNode.style.setProperty("--ratio", width / height);
  const rim = RIM * Math.min(width, height);
  board.setAttribute("viewBox", bounds([[left, top], [left + width, top + height]], rim).join(" "));
  board.replaceChildren(scene.image(), mesh, ...handles);
  draw();
  resized.observe(board);
  $("outline").querySelector("h2").focus({ preventScroll: true });
  scrollTo(0, 0);
  return () => {
    resized.disconnect();
    board.onpointerdown = board.onpointermove = board.onpointerup = board.onpointercancel = null;
    $("loupe").classList.remove("shown");
    $("work").classList.remove("outlining");
  };
}

const size = () => [$("rows").valueAsNumber, $("cols").valueAsNumber];

function meshPath(corners, rows, cols) {
  const turns = bends(corners);
  if (!turns.every((bend) => bend * turns[0] > 0)) return `M${corners.join(" ")}Z`;
  const map = perspective(corners);
  const lines = (count, line) => Array.from({ length: count + 1 }, (_, index) => line(index / count)).join("");
  return lines(rows, (v) => `M${map(0, v)} ${map(1, v)}`) + lines(cols, (u) => `M${map(u, 0)} ${map(u, 1)}`);
}

function magnify([x, y], reach, onTheRight) {
  const loupe = $("loupe");
  loupe.setAttribute("viewBox", bounds([[x, y]], reach).join(" "));
  loupe.lastChild.setAttribute("d", `M${x - reach} ${y}h${2 * reach}M${x} ${y - reach}v${2 * reach}`);
  loupe.classList.add("shown");
  loupe.classList.toggle("right", onTheRight);
}
