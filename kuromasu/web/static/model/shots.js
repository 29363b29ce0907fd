// Several shots of one puzzle are one book. Its bytes are a multipart form with a file for each shot.

import { say } from "../lib/i18n.js";
import * as store from "../storage/store.js";
import { Book } from "./book.js";
import { shiftBy } from "./game.js";
import { movedNotes, uniteNotes } from "./notes.js";
import { checkSize, readUploads } from "./uploads.js";

/** @import { Game } from "./game.js" */

/**
 * One upload that holds all of these shots.
 * @type {(shots: Blob[], name: string) => Upload}
 */
export function uploadOfShots(shots, name) {
  /** @type {ArrayBuffer | undefined} Each encoding of a form has a new boundary, so it is encoded only once. */
  let bytes;
  async function getBytes() {
    const form = new FormData();
    for (const [index, shot] of shots.entries()) form.append("shot", shot, String(index + 1));
    bytes ??= await (shots.length > 1 ? new Response(form) : shots[0]).arrayBuffer();
    checkSize(bytes.byteLength);
    return bytes;
  }
  return { name, shot: true, getBytes };
}

/**
 * Makes a book with one more shot, and carries the player's work over to it. A shot that cannot be joined gives its own
 * book. The old book stays in either case, and `remark` tells the user what is to be found only there.
 * @type {(old: Book, upload: Upload, task: Task) => Promise<{book: Book, isJoined: boolean, remark?: string}>}
 */
export async function joinShot(old, upload, task) {
  const [alone] = (await readUploads([upload], task, true)).books;
  if (alone.summary.id === old.summary.id) return { book: old, isJoined: false };
  const shots = [...(await shotsIn(old.bytes)), new Blob([alone.bytes])];
  task.describe(say("working.join"));
  const bytes = await uploadOfShots(shots, "").getBytes(task.signal);
  const { book, sheet } = await Book.read(bytes, old.summary.name, task, old.game);
  const index = sheet.shots.findIndex((names) => names.length > 1 && names.includes(String(shots.length)));
  if (index < 0) return { book: alone, isJoined: false, remark: say("apart", { name: old.title }) };
  await book.save();
  if (!alone.games.some(({ saved }) => saved.steps.length || saved.notes.length)) await store.remove(alone.summary.id);
  book.pick(index);
  const problem = carryWork(old.game, book.game, sheet.puzzles[index]);
  return { book, isJoined: true, remark: problem && say(problem.key, { count: problem.count, name: old.title }) };
}

/** @param {ArrayBuffer} bytes */
async function shotsIn(bytes) {
  const start = new TextDecoder().decode(bytes.slice(0, 200));
  const boundary = start.match(/^--(\S+)\r\nContent-Disposition: form-data/i)?.[1];
  if (!boundary) return [new Blob([bytes])];
  const headers = { "Content-Type": `multipart/form-data; boundary=${boundary}` };
  return [...(await new Response(bytes, { headers }).formData()).values()].map((part) => new Blob([part]));
}

/**
 * Copies the marks, corrections and notes, as one step. If any stay behind, it says why.
 * @type {(from: Game, to: Game, reading: Reading) => {key: string, count: number} | undefined}
 */
function carryWork(from, to, reading) {
  const { offset } = reading;
  const count = from.state.edits.size;
  if (!count && !from.saved.notes.length) return undefined;
  if (!offset) return { key: "not-carried", count };
  const { edits, played } = from.editsOn(reading, shiftBy(offset));
  const notes = movedNotes(from.saved.notes, shiftBy(offset));
  const carried = Object.keys(edits).length;
  to.setNotes(uniteNotes(to.saved.notes, notes));
  if (carried) to.edit(edits, played);
  return carried < count ? { key: "partly-carried", count: count - carried } : undefined;
}
