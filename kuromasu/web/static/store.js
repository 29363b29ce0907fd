// What the device keeps, in IndexedDB: a summary of each book, and its parts (the file, its sheets and its games).

const VERSION = 1; // of the two stores. Each book has its own `format`

const database = new Promise((resolve, reject) => {
  const request = indexedDB.open("kuromasu", VERSION);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("books", { keyPath: "id" });
    request.result.createObjectStore("parts", { keyPath: ["id", "name"] });
  };
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});
database.catch(() => {}); // a browser may forbid storage: the first write then says so

const tabs = new BroadcastChannel("kuromasu");
const partsOf = (id) => IDBKeyRange.bound([id], [id, []]);

/** All or nothing. `work` makes requests of the two stores, and those that it returns give their results. */
async function transact(mode, work) {
  const transaction = (await database).transaction(["books", "parts"], mode);
  const requests = work(transaction.objectStore("books"), transaction.objectStore("parts")) ?? [];
  transaction.commit?.(); // at once, as the page may be gone before its next task
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  return requests.map((request) => request.result);
}

/** The latest first. */
export async function summaries() {
  const [all] = await transact("readonly", (books) => [books.getAll()]).catch(() => [[]]);
  return all.sort((a, b) => b.used - a.used);
}

/** The summary and the parts by name, or nothing. */
export async function read(id) {
  const both = (books, parts) => [books.get(id), parts.getAll(partsOf(id))];
  const [summary, parts] = await transact("readonly", both).catch(() => []);
  return summary && { summary, parts: Object.fromEntries(parts.map(({ name, value }) => [name, value])) };
}

export async function write(summary, changed) {
  await transact("readwrite", (books, parts) => {
    books.put(summary);
    for (const [name, value] of Object.entries(changed)) parts.put({ id: summary.id, name, value });
  });
  tabs.postMessage(summary.id);
}

export async function remove(id) {
  await transact("readwrite", (books, parts) => {
    books.delete(id);
    parts.delete(partsOf(id));
  });
  tabs.postMessage(id);
}

/** `changed` gets the id of a book that another tab has written or removed. */
export function watch(changed) {
  tabs.onmessage = ({ data }) => changed(data);
}
