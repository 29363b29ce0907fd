// Export and Import: all the saved puzzles as one file, which carries them to another address or device.
//
// The file is JSON Lines, so that no string holds more than one book. The first line is {kuromasu, format, count}.
// Each other line is a book's {summary, parts}, with the bytes of its file in base64.

import { decodeBase64 } from "../lib/dom.js";
import { Refusal } from "../lib/errors.js";
import { say } from "../lib/i18n.js";
import { Book } from "../model/book.js";
import { addToLibrary, listBooks } from "../model/library.js";
import { FORMAT, migrate } from "./format.js";
import * as store from "./store.js";

const HEADER = { kuromasu: "saved puzzles", format: 1 };
const SIGNATURE = JSON.stringify({ kuromasu: HEADER.kuromasu }).slice(0, -1);
const BOM_BYTES = 3; // An editor may have added a byte order mark.

/** @param {File} file */
export async function isArchive(file) {
  const start = file.slice(0, BOM_BYTES + SIGNATURE.length);
  return (await start.text().catch(() => "")).startsWith(SIGNATURE);
}

/** @param {AbortSignal} signal */
export async function exportBooks(signal) {
  const lines = [];
  for (const { id } of await listBooks()) {
    const book = await store.read(id);
    signal.throwIfAborted();
    if (book) lines.push(jsonLine({ ...book, parts: { ...book.parts, bytes: await encodeBase64(book.parts.bytes) } }));
  }
  const name = `kuromasu-puzzles-${new Date().toISOString().slice(0, 10)}.jsonl`;
  return new File([jsonLine({ ...HEADER, count: lines.length }), ...lines], name, { type: "application/octet-stream" });
}

/**
 * Adds the file's books to the device's, and counts what became of them.
 * @type {(file: File, signal: AbortSignal) => Promise<Record<string, number>>}
 */
export async function importBooks(file, signal) {
  const lines = linesOf(file);
  const header = (await isArchive(file)) && parseHeader((await lines.next()).value ?? "");
  if (!header) throw new Refusal(say("import.foreign"));
  if (header.format !== HEADER.format) throw new Refusal(say("import.newer"));
  const counts = { added: 0, forked: 0, known: 0, refused: 0 };
  let whole = 0;
  for await (const line of lines) {
    signal.throwIfAborted();
    const book = parseBook(line);
    if (!book) continue;
    counts[await addToLibrary(book)] += 1;
    whole += 1;
  }
  return { ...counts, added: counts.added + counts.forked, damaged: Math.max(0, header.count - whole) };
}

/** @type {(line: string) => {format: number, count: number} | null} */
function parseHeader(line) {
  try {
    return JSON.parse(line);
  } catch {
    return null;
  }
}

/**
 * Gives null for a damaged book. One in a later format is carried over as it is.
 * @type {(line: string) => StoredBook | null}
 */
function parseBook(line) {
  try {
    const book = JSON.parse(line);
    const { summary, parts } = migrate({ ...book, parts: { ...book.parts, bytes: decodeBase64(book.parts.bytes) } });
    if (summary.format <= FORMAT && !summary.unread) new Book({ summary, parts }).refreshSummary(); // This may throw.
    const canBeListed =
      typeof summary.id === "string" && typeof summary.name === "string" && Number.isFinite(summary.used);
    return canBeListed ? { summary, parts } : null;
  } catch {
    return null;
  }
}

/** @param {File} file */
async function* linesOf(file) {
  const reader = file.stream().pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const [first, ...others] = chunk.value.split("\n");
    const lines = [unfinished + first, ...others];
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
  yield unfinished;
}

/** @param {object} value */
const jsonLine = (value) => new Blob([JSON.stringify(value), "\n"]);

/** @type {(bytes: ArrayBuffer) => Promise<string>} */
const encodeBase64 = (bytes) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([bytes]));
  });
