// The card under the board. It has a heading, one sentence on what happened and one action. The rest is folded away.

import { closeUp } from "../board/figures.js";
import { $, html, refill, setAttributes, setText, showIf, svg } from "../lib/dom.js";
import { lang, say, withTimesSigns } from "../lib/i18n.js";
import { openScreen } from "../lib/route.js";
import { describePlace, describeValue } from "../model/cells.js";
import { drawFixes } from "./fixes.js";
import { drawQuestion, questionHeading } from "./question.js";

/** @import { Scene } from "../board/scene.js" */
/** @import { Book } from "../model/book.js" */
/** @import { OpenQuestion } from "./question.js" */
/** @typedef {{puzzle?: Puzzle, scene: Scene, question?: OpenQuestion, toolName: string}} VerdictView */
/** @typedef {{heading: string, outcome: string, action?: string, details?: (string | undefined)[]}} Wording */

/** @type {Record<string, string[]>} The statuses of each colour. Any other is bad. */
const TONES = {
  plain: ["read", "hint", "pending"],
  good: ["solved", "on-track", "complete"],
  warn: ["doubts", "uncertain", "multiple", "no-grid"],
};
/** Statuses that hold whatever the cells in doubt may be. */
const SETTLED = ["solved", "hint", "on-track", "complete", "mistakes"];
const MOST_DOUBTS = 12;
const MOST_CANDIDATES = 3;

/** @type {(book: Book, view: VerdictView) => void} */
export function drawVerdict(book, view) {
  const { game, sheet } = book;
  const { puzzle, scene, question } = view;
  const { read, passed } = game.state;
  const record = puzzle?.record;
  const doubts = game.cells
    .flat()
    .filter(({ candidates }) => candidates.length)
    .sort((a, b) => a.rank - b.rank);
  const status = statusOf(book, puzzle, doubts.length > 0);
  const listed = SETTLED.includes(status) || question ? [] : doubts.slice(0, MOST_DOUBTS);
  const tone = Object.keys(TONES).find((name) => TONES[name].includes(status)) ?? "bad";

  if ($("play-area").dataset.status !== status) unfold(false);
  setAttributes($("play-area"), { "data-status": status });
  setAttributes($("verdict"), { class: `card ${tone}` });
  drawWording(wordingOf(book, view, status), [...(puzzle?.reminders ?? []), ...sheet.notes[lang]]);
  drawQuestion(book, question, scene);
  $("question").inert = !game.result;
  refill(
    $("doubts"),
    listed.map((cell) => doubtButton(scene, cell)),
  );

  drawFixes(book, status === "no-solution" ? record : undefined, scene);

  setText($("needs"), puzzle?.needs ?? "");
  $("add-shot").classList.toggle("main", !question || Boolean(puzzle?.retake));
  const mayNeedShot = status === "uncertain" ? puzzle?.needs || passed.size : record?.cut_off;
  const buttons = {
    next: status === "hint",
    show: status === "mistakes" && !record?.mistakes,
    "take-back": puzzle?.slip && game.lastStepGaveClue,
    "add-shot": sheet.pages === 1 && !sheet.typed && mayNeedShot,
    search: !read && sheet.page < sheet.pages,
    find: !read,
  };
  showIf({ ...buttons, hide: status === "solved", update: status === "pending" });
  // The board shrinks to keep a question or a button on the screen, but not for those that come and go during play.
  $("play-area").classList.toggle(
    "offering",
    Boolean(question || record?.fixes || (!listed.length && Object.values(buttons).some(Boolean))),
  );
  $("play-area").classList.toggle("asking", Boolean(question?.cell));
}

/** @type {(book: Book, puzzle: Puzzle | undefined, hasDoubts: boolean) => string} */
function statusOf({ game }, puzzle, hasDoubts) {
  if (!puzzle) return game.state.read ? "pending" : "no-grid";
  if (puzzle.foreign) return "foreign";
  return puzzle.record.status === "read" && (hasDoubts || puzzle.unsure) ? "doubts" : puzzle.record.status;
}

/** @type {(book: Book, view: VerdictView, status: string) => Wording} */
function wordingOf({ game, sheet }, { puzzle, question, toolName }, status) {
  const heading = say(`status.${status}`);
  if (status === "no-grid") return { heading, outcome: noGridMessage(sheet) };
  if (!puzzle || status === "foreign") return { heading, outcome: say(status) };
  const { record } = puzzle;
  const brief = puzzle.brief ?? { outcome: record.message, action: "", details: "" };
  const { outcome, action, details } = brief;
  if (question) return { heading: questionHeading(question), outcome: "", action, details: [outcome, details] };
  if (record.steps) {
    return { heading, outcome: record.steps.map(({ text }) => text).join(" "), details: [action, details] };
  }
  if (record.status !== "read" || record.cut_off) {
    const isListed = status === "uncertain" && game.cells.flat().some(({ candidates }) => candidates.length);
    return { heading, outcome, action: action || (isListed ? say("tap-doubts") : ""), details: [details] };
  }
  const { marked, free } = game.progress;
  if (game.state.edits.size && marked && toolName !== "correct") {
    const progress = say("progress", { marked, free });
    const next = marked === free && game.result ? say("all-marked") : "";
    return { heading: say("status.playing"), outcome: `${progress}.`, action: next, details: [action, details] };
  }
  const isDoubted = status === "doubts" && toolName !== "correct";
  return { heading, outcome, action: say(isDoubted ? "go-on" : `tap.${toolName}`), details: [action, details] };
}

/** @type {(wording: Wording, asides: string[]) => void} */
function drawWording({ heading, outcome, action = "", details = [] }, asides) {
  const message = withTimesSigns(`${withoutHeading(outcome, heading)} ${action}`.trim());
  const folded = withTimesSigns([...details, ...asides].filter(Boolean).join(" "));
  setText($("status"), withTimesSigns(heading));
  setText($("message"), message);
  setText($("details"), folded);
  showIf({ more: folded });
  if (!folded) unfold(false);
  $("more").onclick = () => unfold($("details").hidden === true);
}

/** @param {boolean} isOpen */
function unfold(isOpen) {
  setAttributes($("more"), { "aria-expanded": isOpen });
  showIf({ details: isOpen });
}

/**
 * Under the heading "Solved", the sentence "Solved: 9 x 9" need not say it again.
 * @type {(text: string, heading: string) => string}
 */
function withoutHeading(text, heading) {
  const rest = text.startsWith(`${heading}: `) ? text.slice(heading.length + 2) : text;
  return rest.charAt(0).toUpperCase() + rest.slice(1);
}

/** @param {Sheet} sheet */
function noGridMessage({ searched: [first, last], pages, message }) {
  return first < last ? say("searched", { first, last, count: pages }) : message[lang];
}

/** @type {(scene: Scene, cell: Cell) => HTMLElement} */
function doubtButton(scene, cell) {
  const choices = describeCandidates(cell.candidates);
  const label = `${describePlace(cell)}: ${choices.join(", ")}`;
  return html(
    "button",
    { "data-key": cell.name, "aria-label": label, onclick: () => openScreen("editor", cell.name) },
    closeUp(svg("svg"), scene, cell, 1.1),
    html("span", {}, html("small", {}, cell.name), choices.join(" / ")),
  );
}

/**
 * Where the cell may hold any number, a list of a few would mislead.
 * @param {string[]} candidates
 */
function describeCandidates(candidates) {
  if (!candidates.includes("?")) return candidates.slice(0, MOST_CANDIDATES).map(describeValue);
  return [/^\d/.test(candidates[0]) ? say("probably", { number: candidates[0] }) : say("illegible")];
}
