// The start screen's list of the books on this device, with Export and Import.

import { $, html, keepFocus, refill, saveFile, showIf, svg } from "../lib/dom.js";
import { lang, messageOf, say } from "../lib/i18n.js";
import { go, route } from "../lib/route.js";
import { runTask, showNotice, taskListeners } from "../lib/tasks.js";
import { titleOf } from "../model/book.js";
import { forgetBook, forgottenBooks, listBooks, restoreBook } from "../model/library.js";
import { exportBooks, importBooks } from "../storage/archive.js";
import { isRefused } from "../storage/store.js";

const MOST_GAMES_LISTED = 4; // Of one file.

let latestDraw = 0;

/** @param {(summary: Summary) => void} resume Reads a file that was stored but never read. */
export async function drawRecent(resume) {
  const thisDraw = ++latestDraw;
  const books = await listBooks().catch(() => null);
  if (thisDraw !== latestDraw) return;
  // A forgotten book keeps its place in the list, so that it can be brought back whatever is forgotten after it.
  const rows = [
    ...(books ?? []).map((summary) => ({ summary, element: bookRow(summary, resume) })),
    ...forgottenBooks().map(({ key, summary }) => ({ summary, element: forgottenRow(key, summary) })),
  ];
  const elements = rows.sort((a, b) => b.summary.used - a.summary.used).map(({ element }) => element);
  refill($("books"), books ? elements : [html("li", {}, say("storage.broken"))]);
  showIf({ recent: $("books").children.length, export: books?.length });
  keepFocus();
}

export function exportAll() {
  runTask("archive", say("export"), async ({ signal }) => saveFile(await exportBooks(signal)));
}

/** @param {File} file */
export function importFrom(file) {
  if (route.book) go({}); // The open book may be among those that change.
  runTask("archive", file.name, async ({ signal }) => {
    const counts = await importBooks(file, signal);
    const kinds = ["added", "forked", "known", "damaged", "refused"].filter((kind) => kind === "added" || counts[kind]);
    const message = kinds.map((kind) => say(`import.${kind}`, { count: counts[kind] })).join(" ");
    showNotice({ message, plain: !counts.damaged && !counts.refused });
  });
}

/** @type {(summary: Summary, resume: (summary: Summary) => void) => HTMLElement} */
function bookRow(summary, resume) {
  const { id, name, thumbnail, size, page, pages = 1, used, unread } = summary;
  const locale = navigator.languages.find((tag) => tag.startsWith(lang)) ?? lang;
  const facts = [
    isRefused(id) && say("unsaved"),
    unread && say("unread"),
    size?.join(" × "),
    pages > 1 && `${say("page")} ${page} ${say("of", { count: pages })}`,
    new Date(used).toLocaleString(locale, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" }),
  ];
  const text = [
    html("b", {}, titleOf(name)),
    html("small", {}, facts.filter(Boolean).join(" · ")),
    ...progressLines(summary),
  ];
  const open = html(
    "button",
    { "data-key": id, onclick: () => (unread ? resume(summary) : go({ book: id })) },
    thumbnail ? html("img", { src: thumbnail, alt: "" }) : svg("svg", {}, svg("use", { href: "#i-file" })),
    html("span", {}, text),
  );
  const label = say("forget", { name: titleOf(name) });
  const onclick = () => changeList(forgetBook(id));
  return html(
    "li",
    {},
    open,
    html("button", { class: "quiet", "data-key": `forget ${id}`, "aria-label": label, onclick }, "✕"),
  );
}

/** @type {(key: string, summary: Summary) => HTMLElement} */
function forgottenRow(key, summary) {
  const name = titleOf(summary.name);
  const onclick = () => changeList(restoreBook(key));
  // The button has the key of the one that forgot the book, so the focus passes from each to the other.
  const attributes = {
    class: "quiet link",
    "data-key": `forget ${summary.id}`,
    "aria-label": say("restore", { name }),
    onclick,
  };
  return html(
    "li",
    { class: "forgotten" },
    html("p", {}, say("forgotten", { name })),
    html("button", attributes, say("undo")),
  );
}

/** @param {Promise<void>} change */
function changeList(change) {
  change.then(
    () => taskListeners.changed(),
    (error) => showNotice({ message: messageOf(error) }),
  );
}

/**
 * A line for each game that has been started, or else for the open one.
 * @param {Summary} summary
 */
function progressLines({ progress = [], pages = 1 }) {
  const isStarted = (/** @type {GameProgress} */ { marked, status }) => marked > 0 || status === "solved";
  const games = progress.some(isStarted) ? progress.filter(isStarted) : progress.slice(0, 1);
  const lines = games.slice(0, MOST_GAMES_LISTED).map((game) => {
    const { page, index, marked, free, status } = game;
    const number = pages > 1 ? say("progress.page", { page, number: index + 1 }) : say("puzzle", { number: index + 1 });
    const prefix = isStarted(game) && (progress.length > 1 || pages > 1 || index > 0) ? `${number}: ` : "";
    const key = { complete: "status.complete", solved: "progress.solved" }[status ?? ""];
    const text = say(key ?? (marked ? "progress" : "progress.none"), { marked, free });
    const share = status === "complete" ? 1 : marked / (free || 1);
    return html("small", { class: `game-progress ${status}`, style: `--share: ${share}` }, prefix + text);
  });
  const others = games.length - lines.length;
  return others ? [...lines, html("small", {}, say("progress.more", { count: others }))] : lines;
}
