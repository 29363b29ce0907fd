// What the device keeps, in IndexedDB: a summary of each book, and its parts (the file, its sheets and its games).
// What the browser will not take waits in memory, where it is read as if it were stored.

import { say } from "./words.js";

const VERSION = 1; // of the two stores. Each book has its own `format`

const waiting = new Map(); // by id: {summary, parts, refused?}
const tabs = new BroadcastChannel("kuromasu");
const partsOf = (id) => IDBKeyRange.bound([id], [id, []]);

/** `refused(isFull)` is called when a book first fails to be stored, and `elsewhere(id)` when another tab changes one. */
export const listeners = { refused() {}, elsewhere() {} };
tabs.onmessage = ({ data }) => listeners.elsewhere(data);

export const isRefused = (id) => Boolean(waiting.get(id)?.refused);
addEventListener("beforeunload", (event) => [...waiting.keys()].some(isRefused) && event.preventDefault());

const connect = () =>
  new Promise((resolve, reject) => {
    const request = indexedDB.open("kuromasu", VERSION);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("books", { keyPath: "id" });
      request.result.createObjectStore("parts", { keyPath: ["id", "name"] });
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let connection = connect().catch(connect);
const allowed = connection.then(() => true, () => false); // a browser may forbid storage

/** All or nothing. `work` makes requests of the two stores, and those that it returns give their results. */
async function transact(mode, work) {
  async function once(database) {
    const transaction = (await database).transaction(["books", "parts"], mode);
    const requests = work(transaction.objectStore("books"), transaction.objectStore("parts")) ?? [];
    transaction.commit?.(); // at once, as the page may be gone before its next task
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return requests.map((request) => request.result);
  }
  const used = connection;
  return once(used).catch(async (error) => {
    if (isFull(error) || !(await allowed)) throw error;
    if (connection === used) connection = connect(); // Safari closes it at any time
    return once(connection);
  });
}

const isFull = (error) => error?.name === "QuotaExceededError";

/** A failure must not pass for an empty store, or a fresh book would be written over the one that is there. */
async function look(work) {
  if (!(await allowed)) return [];
  return transact("readonly", work).catch(() => Promise.reject(new Error(say("storage.broken"))));
}

/** The latest first. */
export async function summaries() {
  const [stored = []] = await look((books) => [books.getAll()]);
  const held = [...waiting.values()].map(({ summary }) => summary);
  return [...held, ...stored.filter(({ id }) => !waiting.has(id))].sort((a, b) => b.used - a.used);
}

/** The summary and the parts by name, or nothing. */
export async function read(id) {
  const held = waiting.get(id);
  const [stored, parts = []] = await look((books, parts) => [books.get(id), parts.getAll(partsOf(id))]);
  const summary = held?.summary ?? stored;
  return summary && { summary, parts: { ...Object.fromEntries(parts.map(({ name, value }) => [name, value])), ...held?.parts } };
}

export function write(summary, changed) {
  const earlier = waiting.get(summary.id);
  waiting.set(summary.id, { ...earlier, summary, parts: { ...earlier?.parts, ...changed } });
  return flush(summary.id);
}

async function flush(id) {
  let written;
  try {
    await transact("readwrite", (books, parts) => {
      if (!(written = waiting.get(id))) return;
      books.put(written.summary);
      for (const [name, value] of Object.entries(written.parts)) parts.put({ id, name, value });
    });
    if (waiting.get(id) === written) waiting.delete(id);
    tabs.postMessage(id);
  } catch (error) {
    if (!waiting.has(id) || isRefused(id)) return;
    waiting.get(id).refused = true;
    listeners.refused(isFull(error));
  }
}

/** The room that it leaves goes to those that wait. */
export async function remove(id) {
  waiting.delete(id);
  if (!(await allowed)) return;
  await transact("readwrite", (books, parts) => {
    books.delete(id);
    parts.delete(partsOf(id));
  }).catch(() => Promise.reject(new Error(say("storage.broken"))));
  tabs.postMessage(id);
  for (const other of [...waiting.keys()].filter(isRefused)) await flush(other);
}
