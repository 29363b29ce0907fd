// "Why?" on a cell of the answer: the steps that the cell depends on, shown one at a time on the board.

import { drawBoard, revealSteps } from "../board/board.js";
import { zoomOut } from "../board/zoom.js";
import { explainCell } from "../engine.js";
import { $, enableIf, setText, showIf } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { openScreen } from "../lib/route.js";
import { cancelTasks, runTask } from "../lib/tasks.js";
import { isFree } from "../model/cells.js";
import { invalidateBoard, sceneOf } from "./puzzle.js";

const EARLIER_STEP_OPACITY = 0.55; // As in a walkthrough.

/** @type {import("../main.js").OpenScreen} */
export function openWhy(book, name) {
  const { game } = book;
  if (game.saved.command !== "solve") return undefined;
  const scene = sceneOf(book);
  /** @type {Tool} A tap on another cell asks about that one. */
  const tool = { open: (cell) => isFree(cell) && openScreen("why", cell.name) };

  /** @type {(explanation: Explanation, index: number) => void} */
  function draw(explanation, index) {
    const { message, steps } = explanation;
    const step = steps.at(index);
    const earlier = steps.slice(0, index).flatMap(({ leaves }) => leaves);
    const faded = earlier.map((shape) => ({ ...shape, opacity: EARLIER_STEP_OPACITY * shape.opacity }));
    const [record, shapes] = [{ steps: step ? [step] : [] }, [...faded, ...(step?.shapes ?? [])]];
    drawBoard(scene, { record, shapes, tool, cells: game.cells, layer: "result", asked: name });
    setText($("why-title"), message);
    setText($("why-count"), step?.heading ?? "");
    setText($("why-text"), step?.text ?? "");
    showIf({ "why-steps": steps.length > 1 });
    enableIf({ "why-back": index > 0, "why-on": index < steps.length - 1 });
    $("why-back").onclick = () => index > 0 && draw(explanation, index - 1);
    $("why-on").onclick = () => index < steps.length - 1 && draw(explanation, index + 1);
    if (step) revealSteps(scene, [step]);
  }

  $("work").classList.add("explaining");
  $("play-area").classList.add("offering");
  draw({ message: say("why"), steps: [] }, 0);
  runTask("why", book.title, async (task) => {
    task.describe(say("working.why"));
    draw(await book.ask(game, explainCell, `${game.question("walkthrough")}&cell=${name}`, task), 0);
  });
  return () => {
    cancelTasks("why");
    $("work").classList.remove("explaining");
    invalidateBoard();
    zoomOut();
  };
}
