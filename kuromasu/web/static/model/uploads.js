// Files on their way in. Each is stored before it is read, since a photo that the page took exists nowhere else.
// The tab also remembers which files it is reading, so that it can go on after a reload.

import { Refusal } from "../lib/errors.js";
import { messageOf, say, settings } from "../lib/i18n.js";
import { recall, remember } from "../lib/preferences.js";
import { FORMAT } from "../storage/format.js";
import * as store from "../storage/store.js";
import { Book, titleOf } from "./book.js";

/** @type {(file: Blob, name: string, shot?: boolean) => Upload} */
export function uploadOf(file, name, shot = false) {
  /** @type {ArrayBuffer | undefined} A copy, since a phone may withdraw the file while it is still needed. */
  let bytes;
  async function getBytes() {
    checkSize(file.size);
    try {
      bytes ??= await file.arrayBuffer();
      return bytes;
    } catch {
      throw new Refusal(say("unreadable"));
    }
  }
  return { name, shot, getBytes };
}

/** @param {number} bytes */
export function checkSize(bytes) {
  if (bytes > settings.limit * 1e6) throw new Refusal(say("too-large", { limit: settings.limit }));
}

/**
 * The upload of a file that is stored already.
 * @type {(stored: {id: string, name: string, shot?: boolean}) => Upload}
 */
export function storedUpload({ id, name, shot }) {
  async function getBytes() {
    const stored = await store.read(id);
    if (!stored) throw new Refusal(say("not-kept"));
    return stored.parts.bytes;
  }
  return { id, name, shot, getBytes };
}

/**
 * Reads files into books. Of several files, one that fails gives a line in `failures`, and the others go on.
 * `joining` says that the file is another shot of the open puzzle.
 * @type {(uploads: Upload[], task: Task, joining?: boolean) => Promise<{books: Book[], failures: string[]}>}
 */
export async function readUploads(uploads, task, joining = false) {
  const count = uploads.length;
  const unstored = uploads.filter(({ name, id }) => name && !id);
  const recordProgress = () => task.signal.aborted || rememberBatch(uploads, joining);
  for (const upload of unstored) upload.id = `unread ${crypto.getRandomValues(new Uint32Array(2))}`;
  recordProgress();
  await Promise.allSettled(unstored.map((upload) => storeUnread(upload, task.signal)));
  const [books, failures] = [/** @type {Book[]} */ ([]), /** @type {string[]} */ ([])];
  for (const [index, upload] of uploads.entries()) {
    try {
      task.describe(say(count > 1 ? "working.several" : "working.read", { number: index + 1, count }));
      books.push(await readUpload(upload, task, recordProgress));
    } catch (error) {
      if (count === 1 && error instanceof Refusal) forgetBatch();
      if (count === 1 || task.signal.aborted) throw error;
      failures.push(`${titleOf(upload.name)}: ${messageOf(error)}`);
    }
  }
  return { books, failures };
}

/** @returns {{uploads: Upload[], joining: boolean}} The files that this tab was reading when it was reloaded. */
export function interruptedBatch() {
  const { files = [], joining = false } = JSON.parse(recall("sessionStorage", "reading") ?? "{}");
  return { uploads: files.map(storedUpload), joining };
}

/** Call it when the reading has ended, or the user has cancelled it. */
export function forgetBatch() {
  rememberBatch([], false);
}

/** @type {(uploads: Upload[], joining: boolean) => void} */
function rememberBatch(uploads, joining) {
  const files = uploads.filter(({ id }) => id).map(({ id, name, shot }) => ({ id, name, shot }));
  remember("sessionStorage", "reading", JSON.stringify({ files, joining }));
}

/** @type {(upload: Upload, signal: AbortSignal) => Promise<void>} */
async function storeUnread({ id = "", name, shot, getBytes }, signal) {
  const summary = { format: FORMAT, id, name, shot, unread: true, used: Date.now(), page: 1, index: 0 };
  await store.write(summary, { bytes: await getBytes(signal) });
}

/** @type {(upload: Upload, task: Task, recordProgress: () => void) => Promise<Book>} */
async function readUpload(upload, task, recordProgress) {
  const { id, name, shot, getBytes } = upload;
  const alreadyRead = id && (await Book.load(id));
  if (alreadyRead) return alreadyRead;
  try {
    const { book } = await Book.read(await getBytes(task.signal), name, task);
    if (!id) return book; // Text is stored only once it is opened.
    await book.save();
    upload.id = book.summary.id;
    recordProgress();
    const isTheOnlyCopy = store.isRefused(book.summary.id) && !store.isRefused(id);
    if (!isTheOnlyCopy && id !== book.summary.id) await store.remove(id);
    return book;
  } catch (error) {
    if (id && error instanceof Refusal && !shot) await store.remove(id);
    throw error;
  }
}
