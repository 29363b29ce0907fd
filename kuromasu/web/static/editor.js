// The sheet that changes one cell with one tap.

import { closeUp } from "./board.js";
import { MARKS, inWords, place } from "./cells.js";
import { $, html, showIf, svg } from "./dom.js";
import { square } from "./geometry.js";

const dialog = $("editor");
dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close()); // a tap on the backdrop

/** `change` gets the new value, or undefined for what was read. */
export function openEditor(scene, cell, change) {
  const choice = (value, text = inWords(value)) =>
    html("button", { value, "aria-label": inWords(value), "aria-pressed": value === cell.value }, text);
  const largest = scene.lattice.length + scene.lattice[0].length - 3;
  const numbers = Array.from({ length: largest }, (_, index) => choice(String(index + 1)));

  const frame = svg("polygon", { points: square(scene.lattice, cell.row, cell.col) });
  closeUp($("close-up"), scene, cell, 1.7).append(frame);
  $("cell-name").textContent = place(cell);
  $("candidates").replaceChildren(...cell.mayBe.map((value) => choice(value)));
  $("marks").replaceChildren(...MARKS.map((mark) => choice(mark)));
  $("numbers").replaceChildren(...numbers, choice("?", "?"));
  showIf({ "may-be": cell.mayBe.length, undo: cell.edited });
  dialog.onsubmit = (event) => {
    event.preventDefault();
    dialog.close(); // first, so that the focus is back on the cell when the board is drawn again
    const { value } = event.submitter;
    if (value) change(value === "undo" ? undefined : value);
  };
  dialog.showModal();
  dialog.querySelector('[aria-pressed="true"]')?.focus();
}
