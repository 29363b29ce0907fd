// The card that puts a record's one question: about a cell's clue, about its mark, or about the grid's size.

import { closeUp } from "./board.js";
import { MARKS, inWords, place } from "./cells.js";
import { $, html, refill, showIf, svg } from "./dom.js";
import { square } from "./geometry.js";
import { say } from "./words.js";

const SPAN = 2.6; // cells: its neighbours show how this page prints, and this player writes

/** The record's question with its `cell`, if any, and its `name`; or nothing, if the player has passed it over. */
export function openQuestion(record, cells, passed) {
  if (!record?.question) return null;
  const cell = record.question.size ? null : cells[record.question.row - 1][record.question.col - 1];
  const name = cell?.name ?? "size";
  return passed.has(name) ? null : { ...record.question, cell, name };
}

export function wording({ size, sizes, marks }) {
  if (sizes) return say("question.sizes");
  return size ? say("question.size", { rows: size[0], cols: size[1] }) : say(marks ? "question.mark" : "question.clue");
}

/** `actions` has change(cell, value), open(cell), affirm(), resize(size) and pass(name). */
export function drawQuestion(question, scene, actions) {
  showIf({ question, "asked-cell": question?.cell, "asked-marks": question?.candidates });
  if (!question) return;
  const { cell, name, candidates, marks, sizes } = question;
  const button = (key, text, onclick, more) => html("button", { "data-key": `${name}-${key}`, onclick, ...more }, text);
  const choice = (value) => button(value, inWords(value), () => actions.change(cell, value), { value });
  const numbers = candidates?.filter((value) => !MARKS.includes(value)) ?? [];
  const pass = button("pass", say(cell ? "question.pass" : "question.size.no"), () => actions.pass(name));
  if (!cell) {
    const choices = sizes?.map((size) => button(size.join("x"), size.join(" × "), () => actions.resize(size)));
    refill($("likely"), choices ?? [button("whole", say("question.size.yes"), actions.affirm), pass]);
    return refill($("otherwise"), []);
  }
  const number = button("number", say(numbers.length ? "question.other" : "question.number"), () => actions.open(cell));
  const likely = (marks ?? numbers).map(choice);
  closeUp($("asked-cell"), scene, cell, SPAN).append(svg("polygon", { points: square(scene.lattice, cell.row, cell.col, 1.1) }));
  $("asked-cell").setAttribute("aria-label", place(cell));
  refill($("likely"), likely.length ? likely : [number]);
  refill($("asked-marks"), MARKS.map(choice));
  refill($("otherwise"), likely.length ? [number, pass] : [pass]);
}
