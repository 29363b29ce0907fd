// The part of the card that asks a record's one question: about a cell's clue, about its mark, or about the grid's size.

import { closeUp } from "../board/figures.js";
import { $, byId, html, refill, showIf, svg } from "../lib/dom.js";
import { square } from "../lib/geometry.js";
import { say } from "../lib/i18n.js";
import { openScreen } from "../lib/route.js";
import { describePlace, describeValue, MARKS } from "../model/cells.js";
import * as play from "../model/play.js";

/** @import { Scene } from "../board/scene.js" */
/** @import { Book } from "../model/book.js" */
/** @typedef {Question & {name: string, cell?: Cell}} OpenQuestion Its name is that of its cell, or "size". */

const CLOSE_UP_CELLS = 2.6; // The neighbours show how this page is printed, and how this player writes.

/**
 * The record's question, unless the player has passed over it.
 * @type {(record: PuzzleRecord | undefined, cells: Cell[][], passed: Set<string>) => OpenQuestion | undefined}
 */
export function openQuestion(record, cells, passed) {
  if (!record?.question) return undefined;
  const { row, col } = record.question;
  const cell = row && col ? cells[row - 1][col - 1] : undefined;
  const name = cell?.name ?? "size";
  return passed.has(name) ? undefined : { ...record.question, cell, name };
}

/** @param {OpenQuestion} question */
export function questionHeading({ size, sizes = [], marks }) {
  if (sizes.length > 1) return say("question.sizes");
  if (size) return say("question.size", { rows: size[0], cols: size[1] });
  return say(marks ? "question.mark" : "question.clue");
}

/** @type {(book: Book, question: OpenQuestion | undefined, scene: Scene) => void} */
export function drawQuestion(book, question, scene) {
  showIf({ question, "asked-cell": question?.cell, "asked-marks": question?.candidates });
  if (question?.cell) drawCellQuestion(book, question, question.cell, scene);
  else if (question) drawSizeQuestion(book, question);
}

/** @type {(key: string, text: string, onclick: () => unknown, value?: string) => HTMLElement} */
const button = (key, text, onclick, value) => html("button", { "data-key": key, onclick, value }, text);

/** @type {(book: Book, question: OpenQuestion) => void} */
function drawSizeQuestion(book, { sizes = [] }) {
  const affirm = () => play.reply(book, { whole: true });
  const pass = () => play.reply(book, { passed: "size" });
  if (sizes.length < 2) {
    refill($("likely"), [
      button("whole", say("question.size.yes"), affirm),
      button("pass", say("question.size.no"), pass),
    ]);
    refill($("otherwise"), []);
    return;
  }
  /** @param {Size} size */
  function choice(size) {
    const readAtSize = () => play.switchGrid(book, (task) => book.readOutline({ corners: null, size }, task));
    const isAsRead = !book.sheet.typed && String(size) === String(book.game.size);
    return button(String(size), size.join(" × "), isAsRead ? affirm : readAtSize);
  }
  refill($("likely"), sizes.map(choice));
  refill($("otherwise"), book.sheet.typed ? [] : [button("pass", say("question.pass"), pass)]);
}

/** @type {(book: Book, question: OpenQuestion, cell: Cell, scene: Scene) => void} */
function drawCellQuestion(book, { candidates = [], marks }, cell, scene) {
  const { name } = cell;
  const choice = (/** @type {string} */ value) =>
    button(`${name}-${value}`, describeValue(value), () => play.correct(book, cell, value), value);
  const numbers = candidates.filter((value) => !MARKS.includes(value));
  const likely = (marks ?? numbers).map(choice);
  const otherText = say(numbers.length ? "question.other" : "question.number");
  const other = button(`${name}-number`, otherText, () => openScreen("editor", name));
  const pass = button(`${name}-pass`, say("question.pass"), () => play.reply(book, { passed: name }));
  const picture = closeUp(byId("asked-cell", SVGSVGElement), scene, cell, CLOSE_UP_CELLS);
  picture.append(svg("polygon", { class: "focus-frame", points: square(scene.lattice, cell, 1.1) }));
  picture.setAttribute("aria-label", describePlace(cell));
  refill($("likely"), likely.length ? likely : [other]);
  refill($("asked-marks"), MARKS.map(choice));
  refill($("otherwise"), likely.length ? [other, pass] : [pass]);
}
