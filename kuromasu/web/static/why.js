// "Why?" on a cell of the answer: the steps that the cell depends on, one at a time, on the board.

import { drawBoard, showStep } from "./board.js";
import { titleOf } from "./book.js";
import { MARKS } from "./cells.js";
import { $, announce, enableIf, showIf } from "./dom.js";
import { openScreen } from "./route.js";
import { attempt, cancel } from "./tasks.js";
import { say } from "./words.js";

const EARLIER = 0.55; // of the ink's strength, as in a walkthrough

/** Returns what closes it. A tap on another cell asks about that one. */
export function openWhy(book, scene, name) {
  const { game } = book;
  const actions = { open: (cell) => MARKS.includes(cell.value) && openScreen("why", { cell: cell.name }), change() {} };

  function draw({ message, steps }, index) {
    const step = steps[index];
    const left = steps.slice(0, index).flatMap(({ leaves }) => leaves.map((shape) => ({ ...shape, opacity: EARLIER * shape.opacity })));
    const shown = { record: { steps: step ? [step] : [] }, shapes: [...left, ...(step?.shapes ?? [])] };
    drawBoard(scene, { ...shown, cells: game.cells, layer: "result", asked: name }, actions);
    announce($("why-title"), message);
    announce($("why-count"), step?.heading ?? "");
    announce($("why-text"), step?.text ?? "");
    showIf({ "why-steps": steps.length > 1 });
    enableIf({ "why-back": index > 0, "why-on": index < steps.length - 1 });
    $("why-back").onclick = () => index > 0 && draw({ message, steps }, index - 1);
    $("why-on").onclick = () => index < steps.length - 1 && draw({ message, steps }, index + 1);
    if (step) showStep(scene, [step]);
  }

  $("work").classList.add("explaining");
  $("table").classList.add("offering");
  draw({ message: say("why"), steps: [] }, 0);
  attempt("why", titleOf(book.summary.name), async (signal) =>
    draw(await book.answer(game, `${game.question("walkthrough")}&cell=${name}`, say("working.why"), signal), 0),
  );
  return () => {
    cancel("why");
    $("work").classList.remove("explaining");
  };
}
