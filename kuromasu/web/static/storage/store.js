// The books that the device keeps in IndexedDB: a summary of each, and its parts (the file, its sheets and its games).
// What the browser refuses to store stays in memory, and is read from there as if it had been stored.

import { say } from "../lib/i18n.js";

const DATABASE_VERSION = 1; // This is the layout of the two object stores. Each book has its own `format`.

/** @type {Map<string, {summary: Summary, parts: SomeParts, refused?: boolean}>} Writes that are not yet stored. */
const pending = new Map();
const otherTabs = new BroadcastChannel("kuromasu");

/** @param {string} id */
const partsOf = (id) => IDBKeyRange.bound([id], [id, []]);

/** @param {unknown} error */
const isQuotaError = (error) => error instanceof DOMException && error.name === "QuotaExceededError";

/** @type {{refused(isFull: boolean): void, changedElsewhere(id: string): void}} */
export const storeListeners = { refused() {}, changedElsewhere() {} };
otherTabs.onmessage = ({ data }) => storeListeners.changedElsewhere(data);

/** @param {string} id */
export const isRefused = (id) => Boolean(pending.get(id)?.refused);
addEventListener("beforeunload", (event) => [...pending.keys()].some(isRefused) && event.preventDefault());

/** @returns {Promise<IDBDatabase>} */
const connect = () =>
  new Promise((resolve, reject) => {
    const request = indexedDB.open("kuromasu", DATABASE_VERSION);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("books", { keyPath: "id" });
      request.result.createObjectStore("parts", { keyPath: ["id", "name"] });
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let connection = connect().catch(connect);
const isAllowed = connection.then(
  () => true,
  () => false, // A browser may forbid storage.
);

/** @typedef {(books: IDBObjectStore, parts: IDBObjectStore) => IDBRequest[]} Work */

/**
 * Runs `work` in one transaction, and gives the results of the requests that it returns.
 * @type {(mode: IDBTransactionMode, work: Work) => Promise<any[]>}
 */
async function transact(mode, work) {
  /** @param {Promise<IDBDatabase>} database */
  async function run(database) {
    const transaction = (await database).transaction(["books", "parts"], mode);
    const requests = work(transaction.objectStore("books"), transaction.objectStore("parts"));
    // The page may be closed before a write would commit by itself. A read is left alone: if it is committed, Chromium
    // completes it before a large value has come from the disk.
    if (mode === "readwrite") transaction.commit?.();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return requests.map((request) => request.result);
  }
  const used = connection;
  return run(used).catch(async (error) => {
    if (isQuotaError(error) || !(await isAllowed)) throw error;
    if (connection === used) connection = connect(); // Safari may close a connection at any time.
    return run(connection);
  });
}

/**
 * A failure must not look like an empty store, or a new book would be written over the stored one.
 * @type {(mode: IDBTransactionMode, work: Work) => Promise<any[]>}
 */
async function transactOrFail(mode, work) {
  if (!(await isAllowed)) return [];
  return transact(mode, work).catch(() => Promise.reject(new Error(say("storage.broken"))));
}

/** Every book's summary, the most recently used first. */
export async function summaries() {
  const unstored = [...pending.values()].map(({ summary }) => summary);
  /** @type {Summary[][]} */
  const [stored = []] = await transactOrFail("readonly", (books) => [books.getAll()]);
  const byId = new Map([...stored, ...unstored].map((summary) => [summary.id, summary]));
  return [...byId.values()].sort((a, b) => b.used - a.used);
}

/** @type {(id: string) => Promise<StoredBook | undefined>} */
export async function read(id) {
  const unstored = pending.get(id);
  const [stored, rows = []] = await transactOrFail("readonly", (books, parts) => [
    books.get(id),
    parts.getAll(partsOf(id)),
  ]);
  const summary = unstored?.summary ?? stored;
  const parts = Object.fromEntries(
    rows.map((/** @type {{name: string, value: unknown}} */ row) => [row.name, row.value]),
  );
  return summary && { summary, parts: { ...parts, ...unstored?.parts } };
}

/**
 * Stores the summary and the given parts. The book's other parts stay as they are.
 * @type {(summary: Summary, parts: SomeParts) => Promise<void>}
 */
export function write(summary, parts) {
  const earlier = pending.get(summary.id);
  pending.set(summary.id, { ...earlier, summary, parts: { ...earlier?.parts, ...parts } });
  return flush(summary.id);
}

/** @param {string} id */
async function flush(id) {
  let written;
  try {
    await transact("readwrite", (books, parts) => {
      written = pending.get(id);
      if (!written) return [];
      books.put(written.summary);
      return Object.entries(written.parts).map(([name, value]) => parts.put({ id, name, value }));
    });
    if (pending.get(id) === written) pending.delete(id);
    otherTabs.postMessage(id);
  } catch (error) {
    const unstored = pending.get(id);
    if (!unstored || unstored.refused) return;
    unstored.refused = true;
    storeListeners.refused(isQuotaError(error));
  }
}

/**
 * Deletes a book, and then retries the writes for which there was no room.
 * @param {string} id
 */
export async function remove(id) {
  pending.delete(id);
  await transactOrFail("readwrite", (books, parts) => [books.delete(id), parts.delete(partsOf(id))]);
  otherTabs.postMessage(id);
  for (const other of [...pending.keys()].filter(isRefused)) await flush(other);
}
