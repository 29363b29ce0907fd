// The user's notes on a puzzle. Each is a drawing option with its value, spelt as on the command line, so a new
// kind of note needs no new storage format.

import { cellName, placeOfName } from "./cells.js";

export const DEFAULT_COLOUR = "#cc007a";
const PARTS = /^(r\d+c\d+)(?:-(r\d+c\d+))?(?::([^=]*))?(?:=(.*))?$/is;

/** How Download's text fields hold several notes of one kind. A label may itself contain a space or a comma. */
const FIELDS = {
  ring: { separator: /[\s,;]+/, joiner: " " },
  label: { separator: /[\s,;]+(?=r\d+c\d+(?::[^\s=]+)?\s*=)|[\s,;]+$/i, joiner: " " },
  text: { separator: /\r?\n/, joiner: "\n" },
};

export const NOTE_FIELDS = Object.keys(FIELDS);

/** @type {(fields: Record<string, string>) => Note[]} */
export function notesFromFields(fields) {
  return Object.entries(FIELDS).flatMap(([kind, { separator }]) => {
    const values = (fields[kind] ?? "").trim().split(separator);
    const isKept = (/** @type {string} */ value) => value || (kind === "text" && values.length > 1); // A caption keeps its blank lines.
    return values.filter(isKept).map((value) => ({ kind, value }));
  });
}

/** @type {(notes: Note[]) => Record<string, string>} */
export function fieldsFromNotes(notes) {
  const valuesOf = (/** @type {string} */ kind) => notes.filter((note) => note.kind === kind).map(({ value }) => value);
  return Object.fromEntries(Object.entries(FIELDS).map(([kind, { joiner }]) => [kind, valuesOf(kind).join(joiner)]));
}

/**
 * The notes as a request's parameters. The lines of the caption are one parameter.
 * @type {(notes: Note[]) => string[][]}
 */
export function noteParameters(notes) {
  const { text } = fieldsFromNotes(notes);
  const onCells = notes.filter(({ kind }) => kind !== "text").map(({ kind, value }) => [kind, value]);
  return text ? [...onCells, ["text", text]] : onCells;
}

/** @type {(notes: Note[], others: Note[]) => Note[]} */
export const withoutNotes = (notes, others) =>
  notes.filter((note) => !others.some(({ kind, value }) => kind === note.kind && value === note.value));

/** @type {(own: Note[], other: Note[]) => Note[]} */
export const uniteNotes = (own, other) => [...own, ...withoutNotes(other, own)];

/** @type {(notes: Note[], change: NotesChange) => Note[]} */
export const changedNotes = (notes, { added, removed }) => uniteNotes(withoutNotes(notes, removed), added);

/**
 * A mark always gets a colour, since without one the engine would take it for a correction.
 * @type {(kind: string, first: Place, last: Place, colour: string, text?: string) => Note}
 */
export function noteOn(kind, first, last, colour, text) {
  const cells = [...new Set([first, last].map(cellName))].join("-");
  const named = colour || (kind === "mark" ? DEFAULT_COLOUR : "");
  return { kind, value: `${cells}${named && `:${named}`}${text ? `=${text}` : ""}` };
}

/**
 * Takes apart a note on cells. It gives nothing for a caption, or for a note that was typed in another form.
 * @param {Note} note
 */
export function partsOf({ kind, value }) {
  const match = kind === "text" ? null : PARTS.exec(value);
  if (!match) return undefined;
  const [, from, to = from, colour, text] = match;
  const [first, last] = [from, to].map((name) => placeOfName(name.toLowerCase()));
  return { first, last, colour, text, cells: `${cellName(first)}-${cellName(last)}` };
}

/**
 * Whether a note lies on a cell: anywhere in a fill's rectangle, or along an arrow.
 * @type {(note: Note, place: Place) => boolean}
 */
export function covers(note, { row, col }) {
  const { first, last } = partsOf(note) ?? {};
  if (!first || !last) return false;
  const [down, across] = [last.row - first.row, last.col - first.col];
  const isBetween = (row - first.row) * (row - last.row) <= 0 && (col - first.col) * (col - last.col) <= 0;
  const offLine = Math.abs((row - first.row) * across - (col - first.col) * down);
  return isBetween && (note.kind !== "arrow" || offLine <= Math.hypot(down, across) / 2);
}

/**
 * The notes, renamed for another reading of the same puzzle. One with a cell that the reading lacks is left out.
 * A label's own words, after the "=", stay as they are.
 * @type {(notes: Note[], locate: (place: Place) => Place | null) => Note[]}
 */
export function movedNotes(notes, locate) {
  return notes.flatMap(({ kind, value }) => {
    if (kind === "text") return [{ kind, value }];
    const [cells, ...words] = value.split("=");
    let isLost = false;
    const moved = cells.replace(/r\d+c\d+/gi, (name) => {
      const place = locate(placeOfName(name.toLowerCase()));
      isLost ||= !place;
      return place ? cellName(place) : name;
    });
    return isLost ? [] : [{ kind, value: [moved, ...words].join("=") }];
  });
}
