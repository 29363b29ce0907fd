// The legend: a crop of each look that the picture's marks have, and what it is taken to mean. One tap changes that.

import { closeUp } from "../board/figures.js";
import { $, html, refill, showIf, svg } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { isFree, MARKS } from "../model/cells.js";
import * as play from "../model/play.js";

/** @import { Scene } from "../board/scene.js" */
/** @import { Book } from "../model/book.js" */

const CROP_CELLS = 1.15;

/** @type {(book: Book, record: PuzzleRecord | undefined, scene: Scene) => void} */
export function drawLegend(book, record, scene) {
  const { game, sheet } = book;
  const latest = record?.legend ?? [];
  // The first reading's groups stay in their places, whatever the user or a command has since made of them.
  const first = game.state.read?.record.legend ?? [];
  const groups = sheet.typed ? [] : [...first, ...latest.filter((group) => !first.some(overlaps(group)))];
  const rows = groups.flatMap((group) => {
    // What the player has played on a cell is no longer what the picture shows there.
    const cells = group.cells
      .map(([row, col]) => game.cells[row - 1][col - 1])
      .filter((cell) => isFree(cell) && !game.state.played.has(cell.name));
    const isSure = (latest.find(overlaps(group)) ?? group).sure || cells.every(({ edited }) => edited);
    return cells.length ? [legendRow(book, scene, cells, isSure)] : [];
  });
  refill($("looks"), rows);
  showIf({ legend: rows.length });
}

/** @type {(one: LegendGroup) => (other: LegendGroup) => boolean} */
function overlaps(one) {
  const cells = new Set(one.cells.map(String));
  return (other) => other.cells.some((pair) => cells.has(String(pair)));
}

/** @type {(book: Book, scene: Scene, cells: Cell[], isSure: boolean) => HTMLElement} */
function legendRow(book, scene, cells, isSure) {
  const countOf = (/** @type {string} */ mark) => cells.filter(({ value }) => value === mark).length;
  const meaning = MARKS.reduce((best, mark) => (countOf(mark) > countOf(best) ? mark : best));
  const example = cells.find(({ value, candidates }) => value === meaning && !candidates.length) ?? cells[0];
  const title = say(cells.length > 1 ? "legend.cells" : "legend.cell", { count: cells.length, cell: example.name });
  const choices = MARKS.map((mark) => {
    const isChosen = isSure && mark === meaning;
    const onclick = () => isChosen || play.setMeaning(book, cells, mark);
    const attributes = { value: mark, "aria-pressed": isChosen, "data-key": `${cells[0].name}${mark}`, onclick };
    return html("button", attributes, say(`legend.${mark}`));
  });
  return html(
    "div",
    { role: "group", "aria-label": title, class: isSure ? "look" : "look unsure" },
    closeUp(svg("svg", { "aria-hidden": true }), scene, example, CROP_CELLS),
    html("small", {}, isSure ? title : say("legend.unsure", { cells: title })),
    html("div", { class: "switch" }, choices),
  );
}
