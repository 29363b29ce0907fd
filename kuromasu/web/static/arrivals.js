// Files on their way in. Each is stored before it is sent, since a photo that the page took exists nowhere else.
//
// An arrival is {name, fetchBytes(signal), shot?, id?, opened?()}. Text has no name, and is not stored unread.

import { Refusal } from "./api.js";
import { Book, titleOf } from "./book.js";
import { FORMAT } from "./format.js";
import * as store from "./store.js";
import { say } from "./words.js";

/** Their books. Of several arrivals, one that fails gives a line of `troubles`, and the others go on. */
export async function takeIn(arrivals, signal) {
  await Promise.allSettled(arrivals.map((arrival) => hold(arrival, signal)));
  const [books, troubles, count] = [[], [], arrivals.length];
  for (const [index, arrival] of arrivals.entries()) {
    try {
      books.push(await read(arrival, say(count > 1 ? "working.several" : "working.read", { number: index + 1, count }), signal));
    } catch (error) {
      if (count === 1 || signal.aborted) throw error;
      troubles.push(`${titleOf(arrival.name)}: ${error.message}`);
    }
  }
  return { books, troubles };
}

/** A file that was stored, and never read. */
export const resumed = ({ id, name, shot }) => ({ id, name, shot, fetchBytes: async () => (await store.read(id)).parts.bytes });

async function hold(arrival, signal) {
  const { name, shot } = arrival;
  if (!name || arrival.id) return;
  const bytes = await arrival.fetchBytes(signal);
  arrival.id = `unread ${crypto.getRandomValues(new Uint32Array(2))}`;
  await store.write({ format: FORMAT, id: arrival.id, name, shot, unread: true, used: Date.now() }, { bytes });
}

async function read({ id, name, shot, fetchBytes }, doing, signal) {
  try {
    const book = await Book.read(await fetchBytes(signal), name, doing, signal);
    if (id) await book.keep();
    const isTheOnlyCopy = store.isRefused(book.summary.id) && !store.isRefused(id);
    if (id && !isTheOnlyCopy) await store.remove(id);
    return book;
  } catch (error) {
    if (id && error instanceof Refusal && !shot) await store.remove(id);
    throw error;
  }
}
