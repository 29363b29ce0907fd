// The user's notes on a puzzle. Each is a drawing option with its value, which only the engine interprets, so a new
// kind of note needs no new storage format.

/** How Download's text fields hold several notes of one kind. A label may itself contain a space or a comma. */
const FIELDS = {
  ring: { separator: /[\s,;]+/, joiner: " " },
  label: { separator: /[\s,;]+(?=r\d+c\d+\s*=)|[\s,;]+$/i, joiner: " " },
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

/** @type {(own: Note[], other: Note[]) => Note[]} */
export const uniteNotes = (own, other) => [
  ...own,
  ...other.filter((note) => !own.some(({ kind, value }) => kind === note.kind && value === note.value)),
];

/**
 * The note with its cells moved by some rows and columns. A label's own words, after the "=", stay as they are.
 * @type {(note: Note, offset: number[]) => Note}
 */
export function shiftNote({ kind, value }, [down, across]) {
  if (kind === "text") return { kind, value };
  const [cells, ...words] = value.split("=");
  const shifted = cells.replace(/r(\d+)c(\d+)/gi, (_, row, col) => `r${Number(row) + down}c${Number(col) + across}`);
  return { kind, value: [shifted, ...words].join("=") };
}
