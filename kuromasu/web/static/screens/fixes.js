// The part of the card that offers each change of one clue that would give a faulty puzzle one solution.

import { closeUp } from "../board/figures.js";
import { $, html, refill, svg } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { describePlace } from "../model/cells.js";
import * as play from "../model/play.js";

/** @import { Scene } from "../board/scene.js" */
/** @import { Book } from "../model/book.js" */

/** @type {(book: Book, record: PuzzleRecord | undefined, scene: Scene) => void} */
export function drawFixes(book, record, scene) {
  const buttons = (record?.fixes ?? []).flatMap(({ row, col, candidates }) => {
    // While the next result is on its way, the game's cell already holds the new number.
    const cell = { ...book.game.cells[row - 1][col - 1], value: record?.clues[row - 1].split(" ")[col - 1] ?? "" };
    return candidates.map((number) => fixButton(book, scene, cell, number));
  });
  refill($("fixes"), buttons);
  $("fixes").inert = !book.game.result;
}

/** @type {(book: Book, scene: Scene, cell: Cell, number: string) => HTMLElement} */
function fixButton(book, scene, cell, number) {
  const label = say("fix", { cell: describePlace(cell), clue: cell.value, number });
  return html(
    "button",
    { "data-key": `${cell.name}-${number}`, "aria-label": label, onclick: () => play.correct(book, cell, number) },
    closeUp(svg("svg"), scene, cell, 1.1),
    html("span", {}, html("small", {}, cell.name), `${cell.value} → ${number}`),
  );
}
