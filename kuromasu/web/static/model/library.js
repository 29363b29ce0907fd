// All the books on this device: listing them, adding another device's copy, and forgetting one.

import { FORMAT, migrate } from "../storage/format.js";
import { partsToMerge } from "../storage/merge.js";
import * as store from "../storage/store.js";
import { Book } from "./book.js";

const EMPTY_BOOK_LIFE_MS = 60 * 60 * 1000; // Until then, Forward or another tab can still show it.

/** @type {Map<string, StoredBook>} The books that were forgotten since the page was loaded, by id. */
const forgotten = new Map();

/** The summaries of the books that are worth going back to, the most recently used first. */
export async function listBooks() {
  const summaries = await store.summaries();
  for (const [index, { id, format }] of summaries.entries()) {
    // Earlier formats stored no progress, and loading a book adds it.
    if (format < FORMAT) summaries[index] = (await Book.load(id).catch(() => null))?.summary ?? summaries[index];
  }
  return summaries.filter(({ empty }) => !empty);
}

/**
 * Deletes the files in which no puzzle was found, and which the user has left.
 * @param {string | undefined} openId
 */
export async function deleteEmptyBooks(openId) {
  for (const { id, empty, used } of await store.summaries()) {
    if (empty && id !== openId && Date.now() - used > EMPTY_BOOK_LIFE_MS) await store.remove(id);
  }
}

/**
 * Merges a book into the device's copy of the same file, or stores it beside that copy if they have forked.
 * @type {(book: StoredBook) => Promise<"added" | "forked" | "known" | "refused">}
 */
export async function addToLibrary(book) {
  const { id, used, unread } = book.summary;
  const digest = (/** @type {string} */ bookId) => (unread ? bookId : bookId.split(" ")[0]);
  const copies = (await store.summaries()).map((summary) => summary.id).filter((other) => digest(other) === digest(id));
  const merges = [];
  for (const copy of copies) {
    const stored = await store.read(copy);
    const own = stored && migrate(stored);
    const changes = own && partsToMerge(own, book);
    if (changes && !Object.keys(changes).length) return "known";
    if (own && changes) merges.push({ own, changes });
  }
  if (merges.length) {
    const [{ own, changes }] = merges;
    const summary = { ...(used > own.summary.used ? book : own).summary, id: own.summary.id };
    summary.empty = own.summary.empty && book.summary.empty;
    return (await storeWhole({ summary, parts: { ...own.parts, ...changes } })) ? "added" : "refused";
  }
  let freeId = id;
  while (copies.includes(freeId)) freeId += ` ${used}`;
  if (!(await storeWhole({ summary: { ...book.summary, id: freeId }, parts: book.parts }))) return "refused";
  return copies.length ? "forked" : "added";
}

/**
 * Returns whether the browser took it.
 * @param {StoredBook} book
 */
async function storeWhole(book) {
  const { summary, parts } = book;
  const isReadable = summary.format === FORMAT && !summary.unread;
  await store.write(isReadable ? new Book(book).refreshSummary() : summary, parts);
  return !store.isRefused(summary.id);
}

/**
 * Deletes a book from the device. It stays in memory, so that `restoreBook` can bring it back until the page is closed.
 * @param {string} id
 */
export async function forgetBook(id) {
  const stored = await store.read(id);
  if (!stored) return;
  await store.remove(id);
  forgotten.set(`${id} ${stored.summary.used}`, stored);
}

/** The key for `restoreBook` and the summary of each forgotten book. */
export const forgottenBooks = () => [...forgotten].map(([key, { summary }]) => ({ key, summary }));

/**
 * The same file may have been brought again meanwhile, so the book is merged as an imported one is.
 * @param {string} key
 */
export async function restoreBook(key) {
  const book = forgotten.get(key);
  if (book) await addToLibrary(migrate(book));
  forgotten.delete(key);
}
