// Lets the user correct a label in the report: click a crop, type what is truly there, and save the file.
// It is inlined in the page, because a page that is opened from disk cannot load a module.

/**
 * @typedef {{index: number, clues: string[][], marks: string[][], is_puzzle: boolean}} Grid
 * @typedef {{name: string, label: string, grids: Record<string, Grid>}} EditableLabel
 */

const VALUE = /^(?:0*(\d{1,4})|([?*#o.]))$/;
/** The signs that the report itself shows are accepted too. @type {Record<string, string>} */
const SYNONYMS = { "": ".", "-": ".", "–": ".", "■": "#", "•": "o", "∗": "*" };
/** @type {Record<string, string>} */
const SIGNS = { ".": "–", "#": "■", o: "•", "*": "∗" };

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 */
function find(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new TypeError(selector);
  return element;
}

/** @type {EditableLabel} */
const start = JSON.parse(find("#label-data", HTMLScriptElement).text);
const dialog = find("#editor", HTMLDialogElement);
const input = find("#editor input", HTMLInputElement);
/** The typed values, by a crop's `data-edit`, which is its grid, row and column. @type {Map<string, string>} */
const corrections = new Map();
let editing = "";
let unsaved = false;

/** @param {string} key */
function cellOf(key) {
  const [grid, row, col] = key.split(" ");
  return { grid: start.grids[grid], row: Number(row), col: Number(col) };
}

/** @param {string} key */
function labelled(key) {
  const { grid, row, col } = cellOf(key);
  return grid.clues[row][col] === "." ? grid.marks[row][col] : grid.clues[row][col];
}

/** Returns a clue or a mark as a label spells it, or undefined if the text is neither. @param {string} typed */
function parsed(typed) {
  const text = typed.normalize("NFKC").trim().toLowerCase();
  const match = VALUE.exec(SYNONYMS[text] ?? text);
  return match?.[1] ?? match?.[2];
}

/** @param {HTMLElement} crop */
function edit(crop) {
  editing = crop.dataset.edit ?? "";
  const { backgroundImage, backgroundSize, backgroundPosition } = getComputedStyle(crop);
  Object.assign(find("#editor .crop", HTMLElement).style, { backgroundImage, backgroundSize, backgroundPosition });
  find("#editor b", HTMLElement).textContent = crop.title;
  input.value = corrections.get(editing) ?? labelled(editing);
  input.setCustomValidity("");
  dialog.showModal();
  input.select();
}

/** @param {string} key @param {string} value */
function correct(key, value) {
  corrections.set(key, value);
  for (const crop of document.querySelectorAll(`[data-edit="${key}"]`)) {
    crop.setAttribute("data-true", SIGNS[value] ?? value);
  }
  find("#label-bar output", HTMLOutputElement).value = String(corrections.size);
  unsaved = true;
}

/** The label with the corrections. Whatever they do not touch stays as it was. */
function correctedLabel() {
  const label = JSON.parse(start.label);
  for (const grid of Object.values(start.grids)) {
    const entry = label.puzzles[grid.index];
    const [clues, marks] = structuredClone([grid.clues, grid.marks]);
    let hasMarks = Boolean(entry.marks?.length);
    for (const [key, value] of corrections) {
      const { grid: own, row, col } = cellOf(key);
      if (own !== grid) continue;
      const isMark = "#o.".includes(value);
      hasMarks ||= isMark && (value !== "." || marks[row][col] !== ".");
      [clues[row][col], marks[row][col]] = isMark ? [".", value] : [value, "."];
    }
    const changed = String(clues) !== String(grid.clues);
    if (changed) entry.clues = clues.map((row) => row.join(" "));
    if (hasMarks) entry.marks = marks.map((row) => row.join(""));
    if (grid.is_puzzle && (changed || (entry.count ?? entry.solution ?? null) === null)) {
      delete entry.count;
      entry.solution = "auto"; // The program works it out from the clues when it reads the label.
    }
  }
  if (Object.keys(start.grids).length === label.puzzles.length) label.draft = false;
  return label;
}

function save() {
  const file = new Blob([`${JSON.stringify(correctedLabel(), null, 1)}\n`], { type: "application/json" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: start.name }).click();
  unsaved = false;
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.edit) edit(target);
});
input.addEventListener("input", () => input.setCustomValidity(parsed(input.value) ? "" : input.title));
find("#editor form", HTMLFormElement).addEventListener("submit", () => correct(editing, parsed(input.value) ?? "."));
find("#editor [type=button]", HTMLButtonElement).addEventListener("click", () => dialog.close());
find("#label-bar button", HTMLButtonElement).addEventListener("click", save);
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
