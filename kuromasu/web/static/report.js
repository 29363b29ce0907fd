// The debug report, in a frame. Its own policy forbids scripts: in a sandbox, WebKit would not run our listeners.

import { post } from "./api.js";
import { titleOf } from "./book.js";
import { $, html, showIf } from "./dom.js";
import { stemOf } from "./download.js";
import { sizeOf } from "./geometry.js";
import { closeScreen } from "./route.js";
import { attempt, cancel } from "./tasks.js";
import { say } from "./words.js";

/** Returns what closes it. */
export function openReport(book) {
  let frame = null;
  showIf({ "save-report": false });
  $("reader").showModal();
  attempt("file", titleOf(book.summary.name), async (signal) => {
    const query = new URLSearchParams(book.query(book.game));
    query.set("name", titleOf(book.summary.name));
    if (!book.game.state.read) query.delete("puzzle");
    if (query.has("whole")) query.set("size", sizeOf(book.game.state.read.lattice).join("x"));
    const { response } = await post("report", query, book.bytes, say("working.file"), signal);
    const href = URL.createObjectURL(response);
    frame = html("iframe", { src: href, title: say("report"), onload: () => tame(frame) });
    Object.assign($("save-report"), { href, download: `${stemOf(book)}.report.html`, hidden: false });
    $("reader").append(frame);
  });
  return () => {
    cancel("file");
    if (frame) URL.revokeObjectURL(frame.src);
    frame?.remove();
    $("reader").close();
  };
}

/** Escape works inside the frame too, and its links add nothing to the history, so one Back closes it. */
function tame({ contentDocument: report }) {
  report.addEventListener("keydown", ({ key }) => key === "Escape" && closeScreen());
  report.addEventListener("click", (event) => {
    const anchor = event.target.closest("a[href^='#']")?.getAttribute("href").slice(1);
    if (!anchor) return;
    event.preventDefault();
    report.getElementById(anchor)?.scrollIntoView();
  });
}
