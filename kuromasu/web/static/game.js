// One puzzle's state: how it was read, the player's steps since, and the last result. No elements, no requests.
//
// A step is {edits}, which sets cells (null is back to what was read), or {outline, edits}, which reads afresh.
// An outline is {corners, size, read}: it carries its own reading, so that undoing it needs no server.
// A typed grid's outline has no corners, and carries its own `picture`.
// Its size is null unless the player has said that the grid is whole.
// A step may also answer a question that no cell does: {whole: true} for the size, or {passed: name} for "I cannot tell".

import { MARKS, cellName, cellsOf, placeOf } from "./cells.js";
import { at, pitch } from "./geometry.js";
import { lang } from "./words.js";

export class Game {
  #read;
  #changed;

  /** `read` is missing on a page with no grid. `changed` gets `kept`, which is all there is to store. */
  constructor(read, kept, changed) {
    this.kept = kept ?? { steps: [], done: 0, command: "read", layer: "read", result: null };
    this.#read = read;
    this.#changed = changed;
  }

  get state() {
    const afresh = (outline) => ({ outline, read: outline?.read ?? this.#read, edits: new Map(), whole: false, passed: new Set() });
    let state = afresh(null);
    for (const step of this.kept.steps.slice(0, this.kept.done)) {
      if (step.outline) state = afresh(step.outline);
      state.whole = step.whole ?? state.whole;
      if (step.passed) state.passed.add(step.passed);
      for (const [name, value] of Object.entries(step.edits)) {
        if (value === null) state.edits.delete(name);
        else state.edits.set(name, value);
      }
    }
    return state;
  }

  /** The result for just this state, if it has come. */
  get result() {
    const { outline, read } = this.state;
    const asRead = read && { question: question("read", read.lang, { outline, edits: [] }), puzzle: read };
    const wanted = this.question();
    return [this.kept.result, asRead].find((result) => result?.question === wanted);
  }

  get cells() {
    const { read, edits } = this.state;
    return read ? cellsOf((this.result?.puzzle ?? read).record, edits) : [];
  }

  get canUndo() {
    return this.kept.done > 0;
  }

  /** Whether the last step gave a clue. */
  get justTold() {
    return Object.values(this.kept.steps[this.kept.done - 1]?.edits ?? {}).some((value) => value && !MARKS.includes(value));
  }

  get canRedo() {
    return this.kept.done < this.kept.steps.length;
  }

  /** The state as a query string, by which a result is known to be for it. */
  question(command = this.kept.command) {
    return question(command, lang, this.state);
  }

  edit(edits) {
    const { layer, command } = this.kept;
    this.#step({ edits }, { layer: layer === "original" ? layerFor(command) : layer });
  }

  reply(answer) {
    this.#step({ edits: {}, ...answer });
  }

  /** The edits stay where they are in the picture, but a mark does not cover a clue that has only now been read. */
  outline(outline) {
    const { read, edits } = this.state;
    const moved = [...edits].flatMap(([name, value]) => {
      const next = follow(name, read.lattice, outline.read.lattice);
      const covers = next && MARKS.includes(value) && hasClue(outline.read, next) && !hasClue(read, name);
      return next && !covers ? [[next, value]] : [];
    });
    this.#step({ outline, edits: Object.fromEntries(moved) }, UNASKED);
  }

  undo() {
    if (this.canUndo) this.#keep({ done: this.kept.done - 1 });
  }

  redo() {
    if (this.canRedo) this.#keep({ done: this.kept.done + 1 });
  }

  /** With a command, it is one that the player has just asked for. */
  take(result, command) {
    this.#keep(command ? { result, command, layer: layerFor(command) } : { result });
  }

  stopAsking() {
    this.#keep(UNASKED);
  }

  showLayer(layer) {
    this.#keep({ layer });
  }

  /** What Download adds to this puzzle, as it was typed: {ring, label, text}. */
  annotate(notes) {
    this.#keep({ notes });
  }

  #step(step, more) {
    const steps = [...this.kept.steps.slice(0, this.kept.done), step];
    this.#keep({ steps, done: steps.length, ...more });
  }

  #keep(changes) {
    this.kept = { ...this.kept, ...changes };
    this.#changed(this.kept);
  }
}

const UNASKED = { command: "read", layer: "read" };
const layerFor = (command) => (command === "read" ? "read" : "result");

export function outlineQuery(outline) {
  const { corners, size } = outline ?? {};
  return { ...(corners && { corners: corners.flat().map((value) => value.toFixed(1)) }), ...(size && { size: size.join("x") }) };
}

function question(command, language, { outline, edits, whole }) {
  const query = new URLSearchParams({ command, lang: language, ...outlineQuery(outline), ...(whole && { whole: 1 }) });
  for (const [name, value] of [...edits].sort()) {
    query.append("set", `${name}=${MARKS.includes(value) ? "." : value}`);
    if (MARKS.includes(value)) query.append("mark", `${name}=${value}`);
  }
  return query.toString();
}

function hasClue({ record }, name) {
  const { row, col } = placeOf(name);
  return record.clues[row].split(" ")[col] !== ".";
}

/** The name of the cell that another lattice has in this one's place, if any. */
function follow(name, from, to) {
  const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  const { row, col } = placeOf(name);
  const middle = at(from, row + 0.5, col + 0.5);
  const places = to.slice(1).flatMap((line, r) => line.slice(1).map((_, c) => [r, c]));
  const away = ([r, c]) => apart(middle, at(to, r + 0.5, c + 0.5)) / pitch(to, r, c);
  const nearest = places.reduce((best, place) => (away(place) < away(best) ? place : best));
  return away(nearest) < Math.SQRT1_2 ? cellName(...nearest) : null;
}
