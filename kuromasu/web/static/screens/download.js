// The dialog that makes a file of the results: what goes in it, how it looks, and whether it is saved or shared.

import { drawFile } from "../engine.js";
import { $, byId, saveFile, showIf } from "../lib/dom.js";
import { lang, say } from "../lib/i18n.js";
import { closeScreen } from "../lib/route.js";
import { cancelTasks, runTask, showNotice } from "../lib/tasks.js";
import { fieldsFromNotes, NOTE_FIELDS, noteParameters, notesFromFields } from "../model/notes.js";

/** @import { Book } from "../model/book.js" */

/** @type {Record<string, string>} The word in a file's name, as the commands name their pictures. */
const TAGS = { read: "read", check: "checked", hint: "hint", annotate: "annotated" };
/** @type {Record<string, string>} The media subtypes that are not themselves the extension. */
const EXTENSIONS = { jpeg: "jpg", "svg+xml": "svg" };
/** @type {Record<string, string>} The contents that have a command of their own, whatever is on the screen. */
const COMMANDS = { all: "solve", walkthrough: "walkthrough", notes: "annotate" };
const DRAWING_OPTIONS = ["view", "style", "color", "opacity", "coordinates", "caption", "format"];

const dialog = byId("download-dialog", HTMLDialogElement);
const form = byId("download-form", HTMLFormElement);

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** The choice of content that the formats were last offered for. */
let formatsOfferedFor = "";

/** @param {Book} book */
export const fileStem = (book) => book.summary.name.replace(/\.[^.]*$/, "") || "puzzle";

/**
 * Whether one file can show several of its puzzles. Those of a video lie in different frames, so it cannot.
 * @param {Book} book
 */
const hasSeveral = ({ sheet }) =>
  sheet.pages > 1 || (sheet.puzzles.length > 1 && !sheet.puzzles.some(({ picture }) => picture));

/** @param {Book} book */
const startedGames = (book) => book.games.filter((game) => game.isStarted);

/** @type {(book: Book, what: string) => (() => void) | undefined} `what` is the content that is offered first. */
export function openDownload(book, what) {
  const { game } = book;
  if (!game.state.read) return undefined;
  const started = startedGames(book);
  /** @type {{file: File, unsolved: number} | null} A browser shares only just after a tap, so a slow file waits here. */
  let made = null;

  $("started-text").textContent = say("what.started", { count: started.length });
  $("share").textContent = say("share");
  showIf({
    "what-started": hasSeveral(book) && started.length,
    "what-notes": what === "notes" || game.saved.notes.length,
    "what-all": hasSeveral(book),
    share: navigator.canShare?.({ files: [new File([""], "a.png", { type: "image/png" })] }),
  });
  field("what").value = what;
  for (const [name, text] of Object.entries(fieldsFromNotes(game.saved.notes))) field(name).value = text;
  byId("own-notes", HTMLDetailsElement).open = what !== "notes" && NOTE_FIELDS.some((name) => field(name).value);

  form.oninput = ({ target }) => {
    if (NOTE_FIELDS.some((name) => field(name) === target)) {
      const typed = notesFromFields(Object.fromEntries(NOTE_FIELDS.map((name) => [name, field(name).value])));
      game.setNotes([...game.saved.notes.filter(({ kind }) => !NOTE_FIELDS.includes(kind)), ...typed]);
    }
    cancelTasks("file");
    made = null;
    $("share").textContent = say("share");
    offerWhatFits(book);
    showNotice(null);
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    const isSharing = event.submitter === $("share");
    runTask("file", book.title, async (task) => {
      made ??= await makeFile(book, task);
      const { file, unsolved } = made;
      if (!isSharing || !navigator.canShare({ files: [file] })) saveFile(file);
      else if (!(await share(file))) return;
      closeScreen();
      if (unsolved) showNotice({ message: say("unsolved", { name: file.name, count: unsolved }), plain: true });
    });
  };
  offerWhatFits(book);
  dialog.showModal();
  return () => {
    cancelTasks("file");
    dialog.close();
  };
}

/** @param {Book} book */
function offerWhatFits(book) {
  const what = field("what").value;
  const isClean = field("view").value === "clean" || book.sheet.typed;
  const ofOnePuzzle = ["", "png", "pdf", ...(isClean ? ["svg"] : [])];
  const formats = { walkthrough: ["gif", "pdf", "html"], this: ofOnePuzzle, notes: ofOnePuzzle }[what] ?? ["", "pdf"];
  for (const option of field("format").querySelectorAll("option")) {
    option.hidden = option.disabled = !formats.includes(option.value);
  }
  if (what !== formatsOfferedFor || !formats.includes(field("format").value)) field("format").value = formats[0];
  formatsOfferedFor = what;
  // An option that could have no effect is not offered.
  const commands =
    what === "started" ? startedGames(book).map(({ saved }) => saved.command) : [book.game.saved.command];
  const hasShading =
    what !== "notes" && (what in COMMANDS || commands.some((name) => ["solve", "hint"].includes(name)));
  for (const option of field("style").querySelectorAll("option")) {
    option.hidden = option.disabled = option.value === "circled" ? !isClean : Boolean(option.value) && !hasShading;
    if (option.selected && option.disabled) field("style").value = "";
  }
  showIf({
    "style-option": hasShading || isClean,
    "color-option": hasShading,
    "opacity-option": hasShading,
    "caption-option": what !== "notes",
    "view-option": !book.sheet.typed,
    margins: what !== "walkthrough", // A walkthrough always has coordinates and captions.
    "own-notes": ["this", "notes", "walkthrough"].includes(what),
  });
}

/** @type {(book: Book, task: Task) => Promise<{file: File, unsolved: number}>} */
async function makeFile(book, task) {
  const what = field("what").value;
  const isChosen = (/** @type {HTMLInputElement} */ input) =>
    input.value && !input.closest("[hidden]") && (input.type !== "checkbox" || input.checked);
  const options = DRAWING_OPTIONS.map(field).filter(isChosen);
  const notes = $("own-notes").hidden ? [] : noteParameters(book.game.saved.notes);
  const query = new URLSearchParams([["lang", lang], ...options.map(({ name, value }) => [name, value]), ...notes]);
  const games = { started: startedGames(book), all: book.games.filter((game) => game.isChanged) }[what] ?? [book.game];
  const command = /** @type {string | undefined} */ (COMMANDS[what]);
  for (const game of games) query.append("part", book.query(game, command));
  if (command) query.set("command", command);
  if (what === "all") query.set("every", "1");
  if (!query.has("view") && ["this", "notes"].includes(what) && hasSeveral(book)) query.set("view", "crop");

  task.describe(say("working.file"));
  const { file, statuses } = await drawFile(book.bytes, query, task);
  const unsolved = Object.entries(statuses).reduce(
    (sum, [status, count]) => sum + (status === "solved" ? 0 : count),
    0,
  );
  const commands = [...new Set(games.map((game) => command ?? game.saved.command))];
  const isOnlyMarked = commands.includes("read") && games.some((game) => game.state.edits.size);
  const unsolvedTag = (commands.length === 1 && !isOnlyMarked && TAGS[commands[0]]) || "marked";
  const tag = what === "walkthrough" ? what : unsolved ? unsolvedTag : "solved";
  const subtype = file.type.split(/[/;]/)[1];
  const name = `${fileStem(book)}.${tag}.${EXTENSIONS[subtype] ?? subtype}`;
  return { file: new File([file], name, { type: file.type }), unsolved: what === "all" ? unsolved : 0 };
}

/**
 * Returns whether the file was shared.
 * @param {File} file
 */
async function share(file) {
  try {
    await navigator.share({ files: [file] });
    return true;
  } catch (error) {
    const name = error instanceof DOMException && error.name;
    if (name === "NotAllowedError") $("share").textContent = say("share.ready");
    else if (name !== "AbortError") throw error; // AbortError is the user's own Cancel.
    return false;
  }
}
