// The choice of a page, and of a puzzle on it.

import { Scene } from "../board/scene.js";
import { $, byId, enableIf, html, refill, setAttributes, setText, showIf, svg } from "../lib/dom.js";
import { clamp } from "../lib/geometry.js";
import { lang, say } from "../lib/i18n.js";
import { isRunning } from "../lib/tasks.js";
import { switchGrid } from "../model/play.js";

/** @import { Book } from "../model/book.js" */

const pageField = byId("page", HTMLInputElement);

/** @type {unknown[]} What the thumbnails were last made from. */
let pickerInputs = [];
/** @type {Element | null} The thumbnail that was last scrolled into view. */
let centred = null;

/** @param {Book} book */
export function drawChooser(book) {
  const { sheet, summary } = book;
  const picker = $("picker");
  const hasSeveral = sheet.puzzles.length > 1;
  const inputs = [book, sheet, lang];
  if (inputs.some((input, index) => input !== pickerInputs[index])) {
    refill(picker, hasSeveral ? sheet.puzzles.map((_, index) => thumbnailButton(book, index)) : []);
  }
  pickerInputs = inputs;
  for (const [index, button] of [...picker.children].entries()) {
    setAttributes(button, { "aria-pressed": index === summary.index });
  }
  if (!isRunning("grid") && !pageField.matches(":focus")) pageField.valueAsNumber = sheet.page;
  setAttributes(pageField, { max: sheet.pages });
  setText($("page-count"), say("of", { count: sheet.pages }));
  enableIf({ earlier: sheet.page > 1, later: sheet.page < sheet.pages });
  showIf({ picker: hasSeveral, pager: sheet.pages > 1, chooser: hasSeveral || sheet.pages > 1 });

  const open = picker.children[summary.index];
  if (open === centred || !(open instanceof HTMLElement) || !open.offsetWidth) return;
  picker.scrollLeft = open.offsetLeft - (picker.clientWidth - open.offsetWidth) / 2;
  centred = open;
}

/** @type {(book: Book, index: number) => HTMLElement} */
function thumbnailButton(book, index) {
  const { picture = book.sheet.picture, lattice } = book.sheet.puzzles[index];
  const scene = new Scene(picture, lattice);
  const onclick = () => switchGrid(book, () => book.pick(index));
  return html(
    "button",
    { "aria-label": say("puzzle", { number: index + 1 }), "data-key": index, onclick },
    svg("svg", { viewBox: scene.gridBox().join(" ") }, scene.image()),
    String(index + 1),
  );
}

/** @param {() => Book | undefined} openBook */
export function listenToChooser(openBook) {
  /** @param {(page: number) => number} choose */
  async function turn(choose) {
    const book = openBook();
    if (!book) return;
    const page = clamp(Math.round(choose(book.summary.page)) || 1, 1, book.sheet.pages);
    if (page !== book.summary.page) await switchGrid(book, (task) => book.turnTo(page, task));
    if (!isRunning("grid")) pageField.valueAsNumber = book.summary.page;
  }
  $("earlier").onclick = () => turn((page) => page - 1);
  $("later").onclick = () => turn((page) => page + 1);
  pageField.onchange = () => turn(() => pageField.valueAsNumber);
}
