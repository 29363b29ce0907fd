// The sheet that makes a file of the results: what goes in it, how it looks, and whether it is saved or shared.

import { post } from "./api.js";
import { titleOf } from "./book.js";
import { $, save, showIf } from "./dom.js";
import { closeScreen } from "./route.js";
import { attempt, cancel, tell } from "./tasks.js";
import { lang, say } from "./words.js";

const TAGS = { read: "read", check: "checked", hint: "hint" }; // as the commands name their pictures
const LOOKS = ["view", "style", "color", "opacity", "coordinates", "caption", "format"];
// What parts the cells that are typed in one field. A label may itself hold a space or a comma.
const NOTES = { ring: /[\s,;]+/, label: /[\s,;]+(?=r\d+c\d+\s*=)|[\s,;]+$/i, text: undefined };
const EXTENSIONS = { jpeg: "jpg", "svg+xml": "svg" };

const form = $("takeaway").querySelector("form");
const field = (name) => form.elements[name];
let offered = null; // what the formats were last offered for

export const stemOf = (book) => book.summary.name.replace(/\.[^.]*$/, "") || "puzzle";

const hasSeveral = ({ sheet }) => sheet.pages > 1 || sheet.puzzles.length > 1;

/** Returns what closes it. */
export function openDownload(book) {
  const answered = book.games.filter((game) => game.kept.command !== "read");
  const others = answered.some((game) => game !== book.game);
  let made = null; // a browser shares only just after a tap, so a file that took long waits here for another

  $("answered-text").textContent = say("what.answered", { count: answered.length });
  $("share").textContent = say("share");
  const share = navigator.canShare?.({ files: [new File([""], "a.png", { type: "image/png" })] });
  showIf({ "what-answered": others, "what-all": hasSeveral(book), share });
  field("what").value = "this";
  for (const name in NOTES) field(name).value = book.game.kept.notes?.[name] ?? "";
  $("own-notes").open = Object.keys(NOTES).some((name) => field(name).value);
  form.oninput = ({ target }) => {
    if (target.name in NOTES) book.game.annotate({ ...book.game.kept.notes, [target.name]: target.value });
    cancel("file");
    made = null;
    $("share").textContent = say("share");
    offer(book);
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
  offer(book);
  $("takeaway").showModal();
  return () => {
    cancel("file");
    $("takeaway").close();
  };
}

/** Only what fits the choice so far. */
function offer(book) {
  const what = field("what").value;
  const clean = field("view").value === "clean" || book.sheet.typed;
  const single = ["", "png", "pdf", ...(clean ? ["svg"] : [])];
  const formats = { walkthrough: ["gif", "pdf", "html"], this: single }[what] ?? ["", "pdf"];
  for (const option of field("format").options) option.hidden = option.disabled = !formats.includes(option.value);
  if (what !== offered || !formats.includes(field("format").value)) field("format").value = formats[0];
  offered = what;
  field("view").closest("label").hidden = book.sheet.typed;
  showIf({ margins: what !== "walkthrough" }); // it always has them
  showIf({ "own-notes": ["this", "walkthrough"].includes(what) });
}

async function make(book, answered, signal) {
  const what = field("what").value;
  const isChosen = (input) => input.value && !input.closest("[hidden]") && (input.type !== "checkbox" || input.checked);
  const looks = LOOKS.map(field).filter(isChosen);
  const query = new URLSearchParams([["lang", lang], ...looks.map(({ name, value }) => [name, value])]);
  for (const [name, separator] of Object.entries(NOTES).filter(([name]) => isChosen(field(name)))) {
    for (const value of field(name).value.split(separator).filter(Boolean)) query.append(name, value);
  }
  const corrected = book.games.filter(({ state }) => state.edits.size || state.outline || state.whole);
  const games = { answered, all: corrected }[what] ?? [book.game];
  const command = { all: "solve", walkthrough: "walkthrough" }[what];
  for (const game of games) query.append("part", book.query(game, command));
  if (command) query.set("command", command);
  if (what === "all") query.set("every", 1);
  if (!query.has("view") && what === "this" && hasSeveral(book)) query.set("view", "crop");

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
