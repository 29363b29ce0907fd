// The dialog that says what one cell really holds: any clue or any mark.

import { focusCell } from "../board/board.js";
import { closeUp } from "../board/figures.js";
import { $, byId, focus, html, showIf, svg } from "../lib/dom.js";
import { sizeOf, square } from "../lib/geometry.js";
import { say } from "../lib/i18n.js";
import { closeScreen, openScreen } from "../lib/route.js";
import { describePlace, describeValue, isFree, MARKS } from "../model/cells.js";
import { correct } from "../model/play.js";
import { sceneOf } from "./puzzle.js";

const dialog = byId("editor", HTMLDialogElement);

/** @type {import("../main.js").OpenScreen} */
export function openEditor(book, name) {
  const cell = book.game.cells.flat().find((one) => one.name === name);
  if (!cell) return undefined;
  const scene = sceneOf(book);
  /** @type {(value: string, text?: string) => HTMLElement} */
  const choice = (value, text = describeValue(value)) =>
    html("button", { value, "aria-label": describeValue(value), "aria-pressed": value === cell.value }, text);
  const [rows, cols] = sizeOf(scene.lattice);
  const numbers = Array.from({ length: rows + cols - 1 }, (_, index) => choice(String(index + 1)));

  const frame = svg("polygon", { class: "focus-frame", points: square(scene.lattice, cell) });
  closeUp(byId("close-up", SVGSVGElement), scene, cell, 1.7).append(frame);
  $("cell-name").textContent = describePlace(cell);
  $("candidates").replaceChildren(...cell.candidates.map((value) => choice(value)));
  // On a clue, the heading warns that choosing a mark takes the number away.
  $("mark-title").textContent = say(isFree(cell) ? "mark" : "no-clue");
  $("marks").replaceChildren(...MARKS.map((mark) => choice(mark)));
  $("numbers").replaceChildren(...numbers, choice("?", "?"));
  const isAnswered = book.game.result?.puzzle.record.status === "solved" && isFree(cell);
  showIf({ "may-be": cell.candidates.length, "as-read": cell.edited, "ask-why": isAnswered });
  $("ask-why").onclick = () => openScreen("why", cell.name);
  dialog.onsubmit = (event) => {
    event.preventDefault();
    closeScreen();
    correct(book, cell, event.submitter?.getAttribute("value") || null);
  };
  dialog.showModal();
  focus(dialog.querySelector('[aria-pressed="true"]'));
  return () => {
    dialog.close();
    focusCell(cell.name);
  };
}
