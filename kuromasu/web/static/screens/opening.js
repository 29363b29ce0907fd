// Reads what the user has brought, and decides which book to open.

import { Refusal } from "../lib/errors.js";
import { say } from "../lib/i18n.js";
import { go, route } from "../lib/route.js";
import { notice, runTask, showNotice } from "../lib/tasks.js";
import { titleOf } from "../model/book.js";
import { joinShot } from "../model/shots.js";
import { forgetBatch, readUploads } from "../model/uploads.js";
import { runChosenCommand } from "./puzzle.js";

/** @import { Book } from "../model/book.js" */

/** @type {Book | undefined} The book that the route is just changing to. Loading it again would flash the start screen. */
export let justRead;

/** @param {Book} book */
async function enter(book) {
  await book.save();
  justRead = book;
  go({ book: book.summary.id });
  justRead = undefined;
}

/**
 * Opens the first of the files that has a puzzle. One with none may be a slip of the hand, so it is only offered in
 * place of an open puzzle.
 * @type {(uploads: Upload[], command?: string) => Promise<void>}
 */
export async function openUploads(uploads, command = "read") {
  if (route.screen) return;
  const [{ name, isAimed, onOpened, onRefused }] = uploads;

  /** @param {Book} book */
  async function accept(book) {
    if (isAimed) book.pickMostCentral();
    await enter(book);
    onOpened?.();
    showNotice(notice?.lasting ? notice : null);
    if (command !== "read") runChosenCommand(book, command);
  }

  /** @param {Task} task */
  async function work(task) {
    const { books, failures } = await readUploads(uploads, task);
    forgetBatch();
    const book = books.find(({ hasPuzzle }) => hasPuzzle) ?? books[0];
    const isAnother = book && book.summary.id !== route.book;
    if (isAnother && (!route.book || book.hasPuzzle)) await accept(book);
    else if (isAnother) {
      const action = { label: "open-anyway", run: () => accept(book) };
      showNotice({ kind: "open", message: say("no-puzzle-in", { name: book.title }), action, plain: true });
    }
    if (uploads.length > 1 && !notice?.lasting) reportBatch(books, failures);
  }

  // Typed text is read at once, so its screen stays in view, with the box where it was.
  await runTask(onRefused ? "text" : "open", titleOf(name), (task) =>
    work(task).catch((error) => {
      if (!onRefused || !(error instanceof Refusal)) throw error;
      onRefused(error.message);
    }),
  );
}

/** @type {(books: Book[], failures: string[]) => void} */
function reportBatch(books, failures) {
  const empty = books.filter(({ summary }) => summary.empty).map(({ title }) => say("no-puzzle", { name: title }));
  const details = [...failures, ...empty];
  const message = say("taken", { count: books.length - empty.length, of: books.length + failures.length });
  function showList() {
    go({});
    showNotice(null);
  }
  showNotice({ message, details, action: { label: "recent", run: showList }, plain: !details.length });
}

/**
 * Joins another shot to the open puzzle, and repeats the command that was last asked of it.
 * @type {(old: Book, upload: Upload) => void}
 */
export function addShot(old, upload) {
  const { command } = old.game.saved;
  runTask("open", titleOf(upload.name), async (task) => {
    const { book, isJoined, remark } = await joinShot(old, upload, task);
    forgetBatch();
    if (book === old) return;
    if (!book.hasPuzzle) return showNotice({ message: say("no-puzzle-in", { name: book.title }), plain: true });
    await enter(book);
    if (isJoined && command !== "read") runChosenCommand(book, command);
    const action = { label: "open-earlier", run: () => enter(old).then(() => showNotice(null)) };
    if (remark) showNotice({ message: remark, action, plain: true });
  });
}
