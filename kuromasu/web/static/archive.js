// Export and Import: the saved puzzles as one file, which carries them to another address or device.
//
// It is JSON Lines, so that no string holds more than one book: {kuromasu, format, count}, then each book's
// {summary, parts}, with the file's bytes in base64.

import { Refusal } from "./api.js";
import { bytesOf } from "./dom.js";
import { FORMAT, gamesIn, upgraded } from "./format.js";
import * as store from "./store.js";
import { say } from "./words.js";

const HEAD = { kuromasu: "saved puzzles", format: 1 };
const OPENING = JSON.stringify({ kuromasu: HEAD.kuromasu }).slice(0, -1);
const BOM = 3; // bytes, which an editor may have put first

export const isArchive = async (file) => (await file.slice(0, BOM + OPENING.length).text().catch(() => "")).startsWith(OPENING);

export async function exported(signal) {
  const lines = [];
  for (const { id } of await store.summaries()) {
    const book = await store.read(id);
    signal.throwIfAborted();
    if (book) lines.push(line({ ...book, parts: { ...book.parts, bytes: await base64(book.parts.bytes) } }));
  }
  const name = `kuromasu-puzzles-${new Date().toISOString().slice(0, 10)}.jsonl`;
  return new File([line({ ...HEAD, count: lines.length }), ...lines], name, { type: "application/octet-stream" });
}

/** Adds the file's books to the device's. Counts those that were `added`, `known` already, `damaged` or `refused`. */
export async function imported(file, signal) {
  const lines = linesOf(file);
  const head = (await isArchive(file)) && parsed((await lines.next()).value);
  if (!head) throw new Refusal(say("import.foreign"));
  if (head.format !== HEAD.format) throw new Refusal(say("import.newer"));
  const counts = { added: 0, known: 0, refused: 0 };
  for await (const text of lines) {
    signal.throwIfAborted();
    const book = bookIn(text);
    if (book) counts[await add(book)] += 1;
  }
  return { ...counts, damaged: Math.max(0, head.count - counts.added - counts.known - counts.refused) };
}

/** No step is lost on either side: where each has some of its own, both are kept. */
async function add(book) {
  const { summary, parts } = book;
  const own = upgraded(await store.read(summary.id));
  if (own && holdsAllOf(own, book)) return "known";
  if (own && !holdsAllOf(book, own)) return add({ summary: { ...summary, id: `${summary.id} ${summary.used}` }, parts });
  await store.write(summary, parts);
  return store.isRefused(summary.id) ? "refused" : "added";
}

function holdsAllOf(one, other) {
  const goesOn = ([name, { steps }]) => JSON.stringify(one.parts[name]?.steps?.slice(0, steps?.length) ?? []) === JSON.stringify(steps);
  return one.summary.format === other.summary.format && gamesIn(other.parts).every(goesOn);
}

/** Nothing, if it is not whole. One in a later format is carried as it is. */
function bookIn(text) {
  try {
    const { summary, parts } = upgraded(JSON.parse(text));
    const opens = summary.format > FORMAT || summary.unread || Array.isArray(parts[`sheet ${summary.page}`].puzzles);
    const listed = typeof summary.id === "string" && typeof summary.name === "string" && Number.isFinite(summary.used);
    return opens && listed && { summary, parts: { ...parts, bytes: bytesOf(parts.bytes) } };
  } catch {
    return null;
  }
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

async function* linesOf(file) {
  const reader = file.stream().pipeThrough(new TextDecoderStream()).getReader();
  let open = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    const [first, ...others] = chunk.value.split("\n");
    const lines = [open + first, ...others];
    open = lines.pop();
    yield* lines;
  }
  yield open;
}

const line = (value) => new Blob([JSON.stringify(value), "\n"]);

const base64 = (bytes) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([bytes]));
  });
