// The sheet that changes one cell with one tap.

import { closeUp } from "./board.js";
import { MARKS, inWords, place } from "./cells.js";
import { $, html, showIf, svg } from "./dom.js";
import { square } from "./geometry.js";
import { say } from "./words.js";

const dialog = $("editor");

/** `choose` gets the new value, or null for what was read. With `explain` it offers "Why?". Returns what closes it. */
export function openEditor(scene, cell, choose, explain) {
  const choice = (value, text = inWords(value)) =>
    html("button", { value, "aria-label": inWords(value), "aria-pressed": value === cell.value }, text);
  const largest = scene.lattice.length + scene.lattice[0].length - 3;
  const numbers = Array.from({ length: largest }, (_, index) => choice(String(index + 1)));

  const frame = svg("polygon", { points: square(scene.lattice, cell.row, cell.col) });
  closeUp($("close-up"), scene, cell, 1.7).append(frame);
  $("cell-name").textContent = place(cell);
  $("candidates").replaceChildren(...cell.mayBe.map((value) => choice(value)));
  // A clue's cell is unshaded as it is, so there the heading says that a mark takes the number away.
  $("mark-title").textContent = say(MARKS.includes(cell.value) ? "mark" : "no-clue");
  $("marks").replaceChildren(...MARKS.map((mark) => choice(mark)));
  $("numbers").replaceChildren(...numbers, choice("?", "?"));
  showIf({ "may-be": cell.mayBe.length, "as-read": cell.edited, "ask-why": explain });
  $("ask-why").onclick = explain;
  dialog.onsubmit = (event) => {
    event.preventDefault();
    choose(event.submitter.value || null);
  };
  dialog.showModal();
  dialog.querySelector('[aria-pressed="true"]')?.focus();
  return () => dialog.close();
}
