// Several shots of one puzzle are one book. Its bytes are a form with a file for each, as the routes take them.

import { Refusal } from "./api.js";
import { takeIn } from "./arrivals.js";
import { Book } from "./book.js";
import { sizeOf } from "./geometry.js";
import { say, settings } from "./words.js";

/** The arrival of these files as one. */
export function together(files, name) {
  let bytes;
  async function fetchBytes() {
    const form = new FormData();
    for (const [index, file] of files.entries()) form.append("shot", file, String(index + 1));
    bytes ??= await (files.length > 1 ? new Response(form) : files[0]).arrayBuffer();
    if (bytes.byteLength > settings.limit * 1e6) throw new Refusal(say("too-large", settings));
    return bytes;
  }
  return { name, shot: true, fetchBytes };
}

/** The book with one more shot; or, if that cannot be joined, the shot's own book and `apart`. The old book stays. */
export async function withShot(book, arrival, signal) {
  const [own] = (await takeIn([arrival], signal)).books;
  if (own.summary.id === book.summary.id) return { brought: book };
  const files = [...(await shotsIn(book.bytes)), new Blob([own.bytes])];
  const joined = await Book.read(await together(files).fetchBytes(), book.summary.name, say("working.join"), signal);
  const index = joined.sheet.shots.findIndex((names) => names.length > 1 && names.includes(String(files.length)));
  if (index < 0) return { brought: own, apart: true };
  await joined.keep();
  if (!own.game.kept.steps.length) await Book.forget(own.summary.id);
  joined.pick(index);
  carryEdits(book.game.state, joined.game);
  return { brought: joined };
}

async function shotsIn(bytes) {
  const boundary = new TextDecoder().decode(bytes.slice(0, 200)).match(/^--(\S+)\r\nContent-Disposition: form-data/i)?.[1];
  if (!boundary) return [new Blob([bytes])];
  const headers = { "Content-Type": `multipart/form-data; boundary=${boundary}` };
  return [...(await new Response(bytes, { headers }).formData()).values()].map((part) => new Blob([part]));
}

/** Only where the cells are sure to have the same names. */
function carryEdits({ read, edits }, game) {
  const same = !read.record.cut_off && String(sizeOf(read.lattice)) === String(sizeOf(game.state.read.lattice));
  if (same && edits.size && !game.canUndo) game.edit(Object.fromEntries(edits));
}
