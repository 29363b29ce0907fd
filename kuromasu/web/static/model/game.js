// One puzzle's state: how it was read, the player's steps since then, and the last result.
// It touches no element and makes no request.

import { samePlace, sizeOf } from "../lib/geometry.js";
import { lang } from "../lib/i18n.js";
import { cellName, cellsOf, isFree, MARKS, placeOfName, valuesOf } from "./cells.js";
import { changedNotes, movedNotes, withoutNotes } from "./notes.js";

/**
 * What the steps that are in force add up to. `read` is missing on a page with no grid.
 * @typedef {{read?: Reading, outline?: Outline, edits: Map<string, string>, played: Set<string>, whole: boolean,
 *   passed: Set<string>}} State
 */

export class Game {
  #reading;
  #onChange;
  /** @type {{saved?: SavedGame, lang?: string, state?: State, question?: string, cells?: Cell[][]}} */
  #memo = {};

  /**
   * @param {{page: number, index: number}} position Its page, and its index among that page's puzzles.
   * @param {Reading | undefined} reading
   * @param {SavedGame | undefined} saved
   * @param {(saved: SavedGame) => void} onChange
   */
  constructor({ page, index }, reading, saved, onChange) {
    this.page = page;
    this.index = index;
    /** @type {SavedGame} All that there is to store. It is replaced at each change, and never modified. */
    this.saved = saved ?? { steps: [], done: 0, command: "read", layer: "read", result: null, notes: [] };
    this.#reading = reading;
    this.#onChange = onChange;
  }

  /** Values that are derived from `saved` are computed once for each change, since every tap needs them many times. */
  get #derived() {
    if (this.#memo.saved !== this.saved || this.#memo.lang !== lang) this.#memo = { saved: this.saved, lang };
    return this.#memo;
  }

  get state() {
    const derived = this.#derived;
    derived.state ??= replay(this.#reading, this.saved.steps.slice(0, this.saved.done));
    return derived.state;
  }

  /** The state as a query string. A result is current if it answers this very string. */
  question(command = this.saved.command) {
    if (command !== this.saved.command) return questionFor(command, lang, this.state);
    const derived = this.#derived;
    derived.question ??= questionFor(command, lang, this.state);
    return derived.question;
  }

  /** @returns {Result | undefined} The result for the present state, if it has come. */
  get result() {
    const { outline, read } = this.state;
    const wanted = this.question();
    if (this.saved.result?.question === wanted) return this.saved.result;
    const isUntouched = read && wanted === questionFor("read", read.lang, untouched(read, outline));
    return isUntouched ? { question: wanted, puzzle: read } : undefined;
  }

  get cells() {
    const { read, edits } = this.state;
    const derived = this.#derived;
    derived.cells ??= read ? cellsOf(read.record, (this.result?.puzzle ?? read).record, edits) : [];
    return derived.cells;
  }

  /** @returns {GameProgress} */
  get progress() {
    const free = this.cells.flat().filter(isFree);
    const marked = free.filter(({ value }) => value !== ".").length;
    const status = this.result?.puzzle.record.status;
    return { page: this.page, index: this.index, marked, free: free.length, status };
  }

  /** Whether the player has marked or corrected it, or has asked something about it. */
  get isStarted() {
    return this.isChanged || this.saved.command !== "read";
  }

  /** Whether it differs from what the engine would read by itself. */
  get isChanged() {
    const { edits, outline, whole } = this.state;
    return Boolean(edits.size || outline || whole);
  }

  get canUndo() {
    return this.saved.done > 0;
  }

  get canRedo() {
    return this.saved.done < this.saved.steps.length;
  }

  get lastStepGaveClue() {
    const edits = this.saved.steps[this.saved.done - 1]?.edits ?? {};
    return Object.values(edits).some((value) => value && !MARKS.includes(value));
  }

  /**
   * Corrects cells. The command stays, so its result is brought up to date.
   * @type {(edits: Step["edits"], played?: string[]) => void}
   */
  edit(edits, played = []) {
    const { layer, command } = this.saved;
    this.#addStep(stepOf(edits, played), { layer: layer === "original" ? layerFor(command) : layer });
  }

  /**
   * Makes a move. It ends the command, since a check or a hint after every move would give the answer away.
   * @type {(edits: Step["edits"], played?: string[]) => void}
   */
  move(edits, played = Object.keys(edits)) {
    this.#addStep(stepOf(edits, played), PLAYING);
  }

  /**
   * Makes a move on a hint's own cells. The hint stays in view as it is.
   * @type {(edits: Step["edits"], hint: Result) => void}
   */
  moveWithinHint(edits, hint) {
    const step = stepOf(edits, Object.keys(edits));
    const steps = [...this.saved.steps.slice(0, this.saved.done), step];
    const question = questionFor(this.saved.command, lang, replay(this.#reading, steps));
    this.#addStep(step, { layer: "result", result: { ...hint, question } });
  }

  /** @param {{whole: true} | {passed: string}} answer To a question that no cell's value answers. */
  reply(answer) {
    this.#addStep({ edits: {}, ...answer });
  }

  /**
   * Takes another reading of the grid. Edits and notes stay where they are in the picture, unless it gives an offset.
   * @type {(outline: Outline, keepsCommand: boolean) => void}
   */
  setOutline(outline, keepsCommand) {
    const { read } = this.state;
    const { offset, lattice } = outline.read;
    /** @type {(place: Place) => Place | null} */
    const locate = offset ? shiftBy(offset) : (place) => (read ? samePlace(place, read.lattice, lattice) : null);
    const { edits, played } = this.editsOn(outline.read, locate);
    const [before, after] = [this.saved.notes, read ? movedNotes(this.saved.notes, locate) : this.saved.notes];
    const notes = { added: withoutNotes(after, before), removed: withoutNotes(before, after) };
    const step = { outline, ...stepOf(edits, played), ...(notes.removed.length ? { notes } : {}) };
    this.#addStep(step, { notes: after, ...(keepsCommand ? {} : { command: "read", layer: "read" }) });
  }

  /**
   * The edits, renamed for another reading of the same puzzle. Those that fall outside it are left out, and so is a
   * mark that would cover a clue which only that reading has.
   * @type {(reading: Reading, locate: (place: Place) => Place | null) => {edits: Step["edits"], played: string[]}}
   */
  editsOn(reading, locate) {
    const values = valuesOf(reading.record);
    const carried = [...this.state.edits].flatMap(([name, value]) => {
      const from = placeOfName(name);
      const to = locate(from);
      const there = to && values[to.row]?.[to.col];
      if (!to || !there) return [];
      const isNewClue = !MARKS.includes(there) && MARKS.includes(this.cells[from.row][from.col].original);
      return isNewClue && MARKS.includes(value)
        ? []
        : [{ name: cellName(to), value, isPlayed: this.state.played.has(name) }];
    });
    const played = carried.filter(({ isPlayed }) => isPlayed).map(({ name }) => name);
    return { edits: Object.fromEntries(carried.map(({ name, value }) => [name, value])), played };
  }

  undo() {
    if (!this.canUndo) return;
    const { steps, done, notes } = this.saved;
    const { added = [], removed = [] } = steps[done - 1].notes ?? {};
    this.#update({ done: done - 1, notes: changedNotes(notes, { added: removed, removed: added }) });
  }

  redo() {
    if (!this.canRedo) return;
    const { steps, done, notes } = this.saved;
    this.#update({ done: done + 1, notes: changedNotes(notes, steps[done].notes ?? { added: [], removed: [] }) });
  }

  /** @type {(result: Result, command?: string) => void} `command` is one that the player has just chosen. */
  setResult(result, command) {
    this.#update(command ? { result, command, layer: layerFor(command) } : { result });
  }

  /** Puts away the hint, the check or the solution. */
  resumePlay() {
    this.#update(PLAYING);
  }

  /** @param {Layer} layer */
  showLayer(layer) {
    this.#update({ layer });
  }

  /**
   * Draws or erases notes, as one step.
   * @param {NotesChange} change
   */
  changeNotes(change) {
    this.#addStep({ edits: {}, notes: change }, { notes: changedNotes(this.saved.notes, change) });
  }

  /** @param {Note[]} notes They were typed or copied, which is no step. */
  setNotes(notes) {
    this.#update({ notes });
  }

  /** @returns {Size | undefined} */
  get size() {
    const { read } = this.state;
    return read && sizeOf(read.lattice);
  }

  /** @type {(step: Step, changes?: Partial<SavedGame>) => void} */
  #addStep(step, changes) {
    const steps = [...this.saved.steps.slice(0, this.saved.done), step];
    this.#update({ steps, done: steps.length, ...changes });
  }

  /** @param {Partial<SavedGame>} changes */
  #update(changes) {
    this.saved = { ...this.saved, ...changes };
    this.#onChange(this.saved);
  }
}

/** @type {Partial<SavedGame>} */
const PLAYING = { command: "read", layer: "result" };

/** @type {(command: string) => Layer} */
const layerFor = (command) => (command === "read" ? "read" : "result");

/** @type {(offset: number[]) => (place: Place) => Place} */
export const shiftBy = (offset) => (place) => ({ row: place.row + offset[0], col: place.col + offset[1] });

/** @type {(edits: Step["edits"], played: string[]) => Step} */
const stepOf = (edits, played) => (played.length ? { edits, played } : { edits });

/** @type {(read: Reading | undefined, outline?: Outline) => State} */
const untouched = (read, outline) => ({
  outline,
  read,
  edits: new Map(),
  played: new Set(),
  whole: false,
  passed: new Set(),
});

/** @type {(reading: Reading | undefined, steps: Step[]) => State} */
function replay(reading, steps) {
  let state = untouched(reading);
  for (const step of steps) {
    if (step.outline) state = untouched(step.outline.read, step.outline);
    state.whole = step.whole ?? state.whole;
    if (step.passed) state.passed.add(step.passed);
    for (const [name, value] of Object.entries(step.edits)) {
      if (value === null) state.edits.delete(name);
      else state.edits.set(name, value);
      state.played.delete(name);
    }
    for (const name of step.played ?? []) if (state.edits.has(name)) state.played.add(name);
  }
  return state;
}

/** @type {(outline?: Omit<Outline, "read">) => Record<string, string>} */
export function outlineParameters(outline) {
  const corners = outline?.corners?.flat().map((value) => value.toFixed(1));
  return { ...(corners && { corners: corners.join(",") }), ...(outline?.size && { size: outline.size.join("x") }) };
}

/** @type {(command: string, language: string, state: Omit<State, "passed">) => string} */
function questionFor(command, language, { outline, edits, played, whole }) {
  const query = new URLSearchParams({
    command,
    lang: language,
    ...outlineParameters(outline),
    ...(whole && { whole: "1" }),
  });
  for (const [name, value] of [...edits].sort()) {
    query.append("set", `${name}=${MARKS.includes(value) ? "." : value}`);
    if (MARKS.includes(value)) query.append("mark", `${name}=${value}`);
    if (played.has(name)) query.append("move", name); // A move says nothing of what the picture's marks mean.
  }
  return query.toString();
}
