// The sheet that makes a file of the results: what goes in it, how it looks, and whether it is saved or shared.

import { post } from "./api.js";
import { titleOf } from "./book.js";
import { $, $$, html, showIf } from "./dom.js";
import { closeScreen } from "./route.js";
import { attempt, cancel, tell } from "./tasks.js";
import { lang, say } from "./words.js";

const TAGS = { read: "read", check: "checked", hint: "hint" }; // as the commands name their pictures
const EXTENSIONS = { jpeg: "jpg", "svg+xml": "svg" };

const form = $("takeaway").querySelector("form");
const field = (name) => form.elements[name];

export const stemOf = (book) => book.summary.name.replace(/\.[^.]*$/, "") || "puzzle";

/** Returns what closes it. */
export function openDownload(book) {
  const answered = book.games.filter((game) => game.kept.command !== "read");
  const others = answered.some((game) => game !== book.game);
  const several = book.sheet.pages > 1 || book.sheet.puzzles.length > 1;
  let made = null; // a browser shares only just after a tap, so a file that took long waits here for another

  $("answered-text").textContent = say("what.answered", { count: answered.length });
  $("share").textContent = say("share");
  const share = navigator.canShare?.({ files: [new File([""], "a.png", { type: "image/png" })] });
  showIf({ "what-answered": others, "what-all": several, share });
  field("what").value = others ? "answered" : "this";
  form.oninput = () => {
    cancel("file");
    made = null;
    $("share").textContent = say("share");
    tell(null);
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    const sharing = event.submitter === $("share");
    attempt("file", titleOf(book.summary.name), async (signal) => {
      made ??= await make(book, answered, signal);
      const { file, unsolved } = made;
      if (!sharing || !navigator.canShare({ files: [file] })) save(file);
      else if (!(await shared(file))) return;
      closeScreen();
      if (unsolved) tell({ message: say("unsolved", { name: file.name, count: unsolved }), plain: true });
    });
  };
  $("takeaway").showModal();
  return () => {
    cancel("file");
    $("takeaway").close();
  };
}

async function make(book, answered, signal) {
  const what = field("what").value;
  const query = new URLSearchParams({ lang });
  const games = { answered, all: book.games.filter(({ state }) => state.edits.size || state.outline) }[what] ?? [book.game];
  const command = { all: "solve", walkthrough: "hint" }[what];
  for (const game of games) query.append("part", book.query(game, command));
  query.set("what", what === "all" || what === "walkthrough" ? what : "parts");

  const reply = await post("download", query, book.bytes, say("working.file"), signal);
  const statuses = JSON.parse(reply.getResponseHeader("Kuromasu-Statuses"));
  const unsolved = Object.entries(statuses).reduce((sum, [status, count]) => sum + (status === "solved" ? 0 : count), 0);
  const commands = new Set(games.map((game) => command ?? game.kept.command));
  const [only] = commands.size === 1 ? commands : [];
  const tag = what === "walkthrough" ? what : unsolved ? (TAGS[only] ?? "marked") : "solved";
  const { type } = reply.response;
  const kind = type.split(/[/;]/)[1];
  const file = new File([reply.response], `${stemOf(book)}.${tag}.${EXTENSIONS[kind] ?? kind}`, { type });
  return { file, unsolved: what === "all" ? unsolved : 0 };
}

function save(file) {
  const href = URL.createObjectURL(file);
  html("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function shared(file) {
  try {
    await navigator.share({ files: [file] });
    return true;
  } catch (error) {
    if (error.name === "NotAllowedError") $("share").textContent = say("share.ready");
    else if (error.name !== "AbortError") throw error; // which is the user's own Cancel
    return false;
  }
}
