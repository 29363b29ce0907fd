// All that stands beside the picture: the verdict, the doubts, the buttons, and the choice of puzzle.

import { closeUp } from "./board.js";
import { MARKS, inWords, place } from "./cells.js";
import { $, $$, html, refill, showIf, svg } from "./dom.js";
import { Scene } from "./geometry.js";
import { say } from "./words.js";

const TONES = {
  plain: ["read", "hint"],
  good: ["solved", "on-track", "complete"],
  warn: ["doubts", "uncertain", "multiple", "no-grid"],
};
const SETTLED = ["solved", "hint", "on-track", "complete", "mistakes"]; // whatever the cells in doubt may be
const MOST_DOUBTS = 12;
const MOST_CHOICES = 3;

export function drawPanel(session, scene, cells, openCell) {
  const { error, view, puzzle, sheet, game, command } = session;
  const record = puzzle?.record;
  const isMark = (cell) => MARKS.includes(cell.value); // a doubt about a clue matters more, so those come first
  const doubts = cells.flat().filter((cell) => cell.mayBe.length).sort((a, b) => isMark(a) - isMark(b));
  const unsure = record?.status === "read" && (doubts.length || puzzle.unsure);
  const status = error ? "failed" : unsure ? "doubts" : (record?.status ?? "no-grid");
  const told = record?.steps?.map((step) => step.text).join(" ") ?? record?.message ?? view.message;
  const tappable = record?.status === "read" || (status === "uncertain" && puzzle.unsure);
  const invitation = tappable && !record.cut_off ? ` ${say(doubts.length ? "tap-doubts" : "tap")}` : "";

  $("verdict").className = `card ${Object.keys(TONES).find((tone) => TONES[tone].includes(status)) ?? "bad"}`;
  $("verdict").dataset.status = status;
  announce($("status"), say(error ? "failed" : `status.${status}`));
  announce($("message"), error ?? withoutHeading(told, $("status").textContent) + invitation);
  const aside = record?.steps && record.repairs ? [record.message] : [];
  $("notes").textContent = [...aside, ...(puzzle?.reminders ?? []), ...view.notes].join(" ");
  const open = error || SETTLED.includes(status) ? [] : doubts.slice(0, MOST_DOUBTS);
  refill($("doubts"), open.map((cell) => doubtButton(scene, cell, openCell)));

  for (const button of $$("[data-command]")) {
    button.setAttribute("aria-pressed", button.dataset.command === command);
    button.disabled = !record;
  }
  for (const button of $$("[data-layer]")) button.setAttribute("aria-pressed", button.dataset.layer === session.layer);
  $("layers").firstElementChild.hidden = command === "read";
  if (puzzle?.link) $("play").href = puzzle.link;
  showIf({
    layers: record,
    next: status === "hint",
    show: status === "mistakes" && !session.show,
    retry: error,
    find: status === "no-grid",
    download: record && command !== "read",
    play: puzzle?.link,
    adjust: !sheet.typed && status !== "no-grid",
    spoiler: record,
    reset: game.edits.size || game.outline,
  });
  drawChooser(session);
}

function drawChooser(session) {
  const { sheet, index } = session;
  const choice = (puzzle, which) => {
    const scene = new Scene(sheet.picture, puzzle.lattice);
    const label = say("puzzle", { number: which + 1 });
    return html(
      "button",
      { "aria-label": label, "aria-pressed": which === index, "data-key": which, onclick: () => session.pick(which) },
      svg("svg", { viewBox: scene.around().join(" ") }, scene.image()),
      which + 1,
    );
  };
  const several = sheet.puzzles.length > 1;
  refill($("picker"), several ? sheet.puzzles.map(choice) : []);
  if (!session.waiting) Object.assign($("page"), { value: sheet.page, max: sheet.pages });
  $("page-count").textContent = say("of", { count: sheet.pages });
  $("earlier").disabled = sheet.page === 1;
  $("later").disabled = sheet.page === sheet.pages;
  showIf({ picker: several, pager: sheet.pages > 1, chooser: several || sheet.pages > 1 });
}

function doubtButton(scene, cell, openCell) {
  const choices = cell.mayBe.slice(0, MOST_CHOICES).map((value) => (MARKS.includes(value) ? inWords(value) : value));
  return html(
    "button",
    { "data-key": cell.name, "aria-label": `${place(cell)}: ${choices.join(", ")}`, onclick: () => openCell(cell) },
    closeUp(svg("svg"), scene, cell, 1.1),
    html("span", {}, html("small", {}, cell.name), choices.join(" / ")),
  );
}

// A screen reader speaks at every change, so the same words are not written again.
function announce(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** "Solved: 9 x 9" under the heading "Solved" need not say it twice. */
function withoutHeading(text, heading) {
  const rest = text.startsWith(`${heading}: `) ? text.slice(heading.length + 2) : text;
  return rest[0].toUpperCase() + rest.slice(1).replace(/(\d) x (\d)/g, "$1 × $2");
}
