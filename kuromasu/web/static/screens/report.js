// The debug report, in a frame. The report's own policy forbids scripts. The frame has no sandbox, since WebKit would
// then not run our listeners either.

import { makeReport } from "../engine.js";
import { $, byId, html, showIf } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { closeScreen } from "../lib/route.js";
import { cancelTasks, runTask } from "../lib/tasks.js";
import { fileStem } from "./download.js";

const dialog = byId("report-dialog", HTMLDialogElement);

/** @type {import("../main.js").OpenScreen} */
export function openReport(book) {
  const frame = html("iframe", { title: say("report"), onload: () => keepKeysAndLinksInside(frame.contentDocument) });
  showIf({ "save-report": false });
  dialog.showModal();
  runTask("file", book.title, async (task) => {
    const { size } = book.game;
    const query = new URLSearchParams(book.query(book.game));
    query.set("name", book.title);
    if (!size) query.delete("puzzle");
    else if (query.has("whole")) query.set("size", size.join("x"));
    task.describe(say("working.file"));
    frame.src = URL.createObjectURL(await makeReport(book.bytes, query, task));
    Object.assign($("save-report"), { href: frame.src, download: `${fileStem(book)}.report.html`, hidden: false });
    dialog.append(frame);
  });
  return () => {
    cancelTasks("file");
    URL.revokeObjectURL(frame.src);
    frame.remove();
    dialog.close();
  };
}

/**
 * Escape works inside the frame too, and its links add nothing to the history, so that one Back closes it.
 * @param {Document | null} report
 */
function keepKeysAndLinksInside(report) {
  report?.addEventListener("keydown", ({ key }) => key === "Escape" && closeScreen());
  report?.addEventListener("click", (event) => {
    const anchor = /** @type {Element} */ (event.target).closest("a[href^='#']")?.getAttribute("href")?.slice(1);
    if (!anchor) return;
    event.preventDefault();
    report.getElementById(anchor)?.scrollIntoView();
  });
}
