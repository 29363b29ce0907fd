// All that stands beside the picture: the verdict, the doubts, the buttons, and the choice of puzzle.

import { closeUp } from "./board.js";
import { inWords, place } from "./cells.js";
import { $, $$, announce, enableIf, html, refill, showIf, svg } from "./dom.js";
import { Scene } from "./geometry.js";
import { drawQuestion, wording } from "./question.js";
import { isRunning } from "./tasks.js";
import { lang, say } from "./words.js";

const TONES = {
  plain: ["read", "hint", "pending"],
  good: ["solved", "on-track", "complete"],
  warn: ["doubts", "uncertain", "multiple", "no-grid"],
};
const SETTLED = ["solved", "hint", "on-track", "complete", "mistakes"]; // whatever the cells in doubt may be
const MOST_DOUBTS = 12;
const MOST_CHOICES = 3;

let centred = null; // the thumbnail that was last scrolled into view

/** `puzzle` is missing where there is no grid, or no result for the latest steps. */
export function drawPanel(book, { puzzle, scene, cells, question }, actions) {
  const { sheet, game } = book;
  const { read, edits, passed } = game.state;
  const { command, layer } = game.kept;
  const record = puzzle?.record;
  const doubts = cells.flat().filter((cell) => cell.mayBe.length).sort((a, b) => a.rank - b.rank);
  const unsure = record?.status === "read" && (doubts.length || puzzle.unsure);
  const status = puzzle?.foreign ? "foreign" : unsure ? "doubts" : (record?.status ?? (read ? "pending" : "no-grid"));
  const said = record?.steps?.map((step) => step.text).join(" ") ?? record?.message ?? (read ? say("pending") : noGrid(sheet));
  const told = puzzle?.foreign ? say("foreign") : said;
  const invitation = { read: "tap", doubts: doubts.length ? "go-on" : "tap", uncertain: doubts.length ? "tap-doubts" : "tap" }[status];
  const invited = invitation && !record.cut_off ? ` ${say(invitation)}` : "";

  $("verdict").className = `card ${Object.keys(TONES).find((tone) => TONES[tone].includes(status)) ?? "bad"}`;
  $("table").dataset.status = status;
  announce($("status"), question ? wording(question) : say(`status.${status}`));
  announce($("message"), question ? puzzle.advice : withoutHeading(told, $("status").textContent) + invited);
  drawQuestion(question, scene, actions);
  $("question").inert = !game.result;
  const aside = record?.steps && record.repairs ? [record.message] : [];
  $("notes").textContent = [...aside, ...(puzzle?.reminders ?? []), ...sheet.notes[lang]].join(" ");
  const open = SETTLED.includes(status) || question ? [] : doubts.slice(0, MOST_DOUBTS);
  refill($("doubts"), open.map((cell) => doubtButton(scene, cell, actions.open)));

  for (const button of $$("[data-command]")) {
    button.setAttribute("aria-pressed", button.dataset.command === command);
    button.setAttribute("aria-disabled", !read);
  }
  for (const button of $$("[data-layer]")) button.setAttribute("aria-pressed", button.dataset.layer === layer);
  $("layers").firstElementChild.hidden = command === "read";
  if (puzzle?.link) $("play").href = puzzle.link;
  else $("play").removeAttribute("href");
  enableIf({ undo: game.canUndo, redo: game.canRedo });
  $("needs").textContent = puzzle?.needs ?? "";
  $("add-shot").classList.toggle("main", !question || puzzle.retake);
  $("play").inert = !game.result;
  showIf({
    bar: read || game.canUndo || game.canRedo,
    layers: read,
    zoom: read,
    next: status === "hint",
    show: status === "mistakes" && !record.mistakes,
    update: status === "pending",
    "take-back": puzzle?.slip && game.justTold,
    "add-shot": sheet.pages === 1 && (status === "uncertain" ? puzzle.needs || passed.size : record?.cut_off),
    search: !read && sheet.page < sheet.pages,
    find: !read,
    download: read,
    play: puzzle?.link,
    adjust: read && !sheet.typed,
    spoiler: read,
    reset: edits.size,
  });
  const offering = question || (!open.length && $("verdict").querySelector(":scope > button:not([hidden])"));
  $("table").classList.toggle("offering", Boolean(offering));
  $("table").classList.toggle("asking", Boolean(question?.cell));
  drawChooser(book, actions.pick);
}

/** It goes into an open sheet, as all else is out of reach then. */
export function drawNotice(notice) {
  const home = document.querySelector("dialog[open] .notice-place") ?? $("notice-place");
  if ($("notice").parentNode !== home) home.append($("notice"));
  $("notice").className = `card ${notice?.plain ? "plain" : "bad"}`;
  showIf({ notice, "notice-action": notice?.action });
  announce($("notice-text"), notice?.message ?? "");
  if (notice?.action) announce($("notice-action"), say(notice.action.label));
}

function noGrid({ searched: [first, last], pages, message }) {
  return first < last ? say("searched", { first, last, count: pages }) : message[lang];
}

function drawChooser({ sheet, summary }, pick) {
  const choice = (puzzle, which) => {
    const scene = new Scene(sheet.picture, puzzle.lattice);
    const label = say("puzzle", { number: which + 1 });
    return html(
      "button",
      { "aria-label": label, "data-key": which, onclick: () => pick(which) },
      svg("svg", { viewBox: scene.around().join(" ") }, scene.image()),
      which + 1,
    );
  };
  const several = sheet.puzzles.length > 1;
  const key = [summary.id, sheet.page, lang].join();
  if ($("picker").dataset.of !== key) refill($("picker"), several ? sheet.puzzles.map(choice) : []);
  $("picker").dataset.of = key;
  for (const [which, button] of $$("#picker button").entries()) button.setAttribute("aria-pressed", which === summary.index);
  if (!isRunning()) Object.assign($("page"), { value: sheet.page, max: sheet.pages });
  $("page-count").textContent = say("of", { count: sheet.pages });
  enableIf({ earlier: sheet.page > 1, later: sheet.page < sheet.pages });
  showIf({ picker: several, pager: sheet.pages > 1, chooser: several || sheet.pages > 1 });
  const open = $("picker").children[summary.index];
  if (!open?.offsetWidth || open === centred) return;
  $("picker").scrollLeft = open.offsetLeft - ($("picker").clientWidth - open.offsetWidth) / 2;
  centred = open;
}

function doubtButton(scene, cell, openCell) {
  const choices = choicesOf(cell.mayBe);
  return html(
    "button",
    { "data-key": cell.name, "aria-label": `${place(cell)}: ${choices.join(", ")}`, onclick: () => openCell(cell) },
    closeUp(svg("svg"), scene, cell, 1.1),
    html("span", {}, html("small", {}, cell.name), choices.join(" / ")),
  );
}

/** Where it may be any number, a list of some would mislead. */
function choicesOf(mayBe) {
  if (!mayBe.includes("?")) return mayBe.slice(0, MOST_CHOICES).map(inWords);
  return [/^\d/.test(mayBe[0]) ? say("probably", { number: mayBe[0] }) : say("illegible")];
}

/** "Solved: 9 x 9" under the heading "Solved" need not say it twice. */
function withoutHeading(text, heading) {
  const rest = text.startsWith(`${heading}: `) ? text.slice(heading.length + 2) : text;
  return (rest.charAt(0).toUpperCase() + rest.slice(1)).replace(/(\d) x (\d)/g, "$1 × $2");
}
