// A book is one file that the user brought, with a sheet for each page that was read and a game for each puzzle.
// A request changes it only once it has succeeded, and every change is stored.

import { Scene } from "../board/scene.js";
import * as engine from "../engine.js";
import { Refusal } from "../lib/errors.js";
import { coincide, distance, pointAt, sizeOf } from "../lib/geometry.js";
import { lang, say } from "../lib/i18n.js";
import { FORMAT, gameKey, gamesIn, migrate, sheetKey, sheetsIn } from "../storage/format.js";
import { haveSameGrids } from "../storage/merge.js";
import * as store from "../storage/store.js";
import { Game, outlineParameters } from "./game.js";

const PAGES_PER_SEARCH = 12;
const MOST_REREADINGS = 3; // A busy engine may drop a grid from its cache again before it is asked about.

/** @type {WeakMap<Reading, string>} The present ticket of each reading that had to be read again. */
const renewedTickets = new WeakMap();

export const bookListeners = { changed() {} };

/** @param {string} name Typed text has none. */
export const titleOf = (name) => name || say("text");

export class Book {
  #parts;
  /** @type {Map<string, Game>} */
  #games = new Map();

  /** @param {StoredBook} stored */
  constructor({ summary, parts }) {
    this.summary = summary;
    this.#parts = parts;
  }

  /**
   * Opens a stored book, and migrates it if it is in an earlier format.
   * @param {string} id
   */
  static async load(id) {
    const stored = await store.read(id);
    if (stored && stored.summary.format > FORMAT) throw new Refusal(say("newer"));
    if (!stored?.parts.bytes || stored.summary.unread) return undefined;
    const book = new Book(migrate(stored));
    if (book.summary !== stored.summary) await store.write(book.refreshSummary(), book.#parts);
    return book;
  }

  /**
   * Reads a file, and stores nothing yet. A file that was brought before comes back with its games.
   * @type {(bytes: ArrayBuffer, name: string, task: Task, earlier?: Game) => Promise<{book: Book, sheet: Sheet}>}
   */
  static async read(bytes, name, task, earlier) {
    const query = new URLSearchParams({ lang, pages: `1-${PAGES_PER_SEARCH}`, ...earlierParameter(earlier) });
    const sheet = await engine.readSheet(bytes, query, task);
    const summary = { format: FORMAT, id: sheet.digest, name, used: Date.now(), page: sheet.page, index: sheet.first };
    const book = (await Book.load(sheet.digest)) ?? new Book({ summary, parts: { bytes } });
    book.#addSheet(sheet);
    const reading = sheet.puzzles[sheet.first];
    book.summary.thumbnail ??= await new Scene(reading?.picture ?? sheet.picture, reading?.lattice).thumbnail();
    task.signal.throwIfAborted();
    return { book, sheet };
  }

  get title() {
    return titleOf(this.summary.name);
  }

  get bytes() {
    return this.#parts.bytes;
  }

  get sheet() {
    return this.#parts[sheetKey(this.summary.page)];
  }

  /** The picture that the open puzzle lies in. */
  get picture() {
    return this.sheet.puzzles[this.summary.index]?.picture ?? this.sheet.picture;
  }

  get game() {
    return this.#gameAt(this.summary.page, this.summary.index);
  }

  /** The open puzzle and all those that were changed or asked about, in the file's order. */
  get games() {
    const games = new Set([...gamesIn(this.#parts).map(({ page, index }) => this.#gameAt(page, index)), this.game]);
    return [...games].filter((game) => game.state.read).sort((a, b) => a.page - b.page || a.index - b.index);
  }

  /** Whether the open page has a grid. A single row or column is more likely a stray number or line of text. */
  get hasPuzzle() {
    return Math.min(...(this.game.size ?? [0])) > 1;
  }

  /** Stores all of it. */
  save() {
    navigator.storage?.persist?.().catch(() => {}); // Otherwise the browser may clear it when space is short.
    return this.#store(this.#parts);
  }

  /** Brings what the list of recent puzzles shows up to date, and returns the summary. */
  refreshSummary() {
    const games = this.games.filter((game) => game.isStarted || game === this.game);
    const progress = games.map((game) => game.progress);
    return Object.assign(this.summary, { pages: this.sheet.pages, size: this.game.size, progress });
  }

  /** @param {number} index */
  pick(index) {
    this.#goTo(this.summary.page, index);
  }

  /** Opens the puzzle that lies nearest to the middle of its picture, measured by its own size. */
  pickMostCentral() {
    const offCentre = this.sheet.puzzles.map(({ lattice, picture = this.sheet.picture }) => {
      const [rows, cols] = sizeOf(lattice);
      const [middle, [width, height]] = [pointAt(lattice, rows / 2, cols / 2), picture.size];
      return distance(middle, [width / 2, height / 2]) / distance(middle, lattice[0][0]);
    });
    if (offCentre.length > 1) this.pick(offCentre.indexOf(Math.min(...offCentre)));
  }

  /** @type {(page: number, task: Task) => Promise<void>} */
  async turnTo(page, task) {
    if (this.#parts[sheetKey(page)]) this.#goTo(page);
    else await this.#readPages(String(page), task);
  }

  /** @param {Task} task */
  searchNextPages(task) {
    return this.#readPages(`${this.summary.page + 1}-${this.summary.page + PAGES_PER_SEARCH}`, task);
  }

  /**
   * Reads the open puzzle within these corners or at this size, as the game's next step.
   * It returns false, and changes nothing, if the corners alone were not enough to count the cells.
   * @type {(outline: Omit<Outline, "read">, task: Task, acceptsGuess?: boolean) => Promise<boolean>}
   */
  async readOutline(outline, task, acceptsGuess = false) {
    const { game, sheet } = this;
    // A typed grid has no picture in which its cells would stay put, so the engine says how far they move.
    const earlier = sheet.typed ? earlierParameter(game) : {};
    const { puzzles, message } = await this.#readAgain(game, { ...outlineParameters(outline), ...earlier }, task);
    if (!puzzles.length && outline.size) throw new Refusal(message[lang]);
    if (!puzzles.length || (puzzles[0].uncounted && !outline.size && !acceptsGuess)) return false;
    game.setOutline({ ...outline, read: puzzles[0] }, !outline.corners);
    return true;
  }

  /**
   * Asks the engine about a game. The file is sent again only if the engine no longer caches its reading.
   * @type {<T>(game: Game, call: (query: URLSearchParams, task: Task) => Promise<T | null>, question: string,
   *   task: Task) => Promise<T>}
   */
  async ask(game, call, question, task) {
    const { read, outline } = game.state;
    for (let tries = 0; read && tries <= MOST_REREADINGS; tries++) {
      const ticket = renewedTickets.get(read) ?? read.ticket;
      const reply = await call(new URLSearchParams(`${question}&ticket=${ticket}`), task);
      if (reply) return reply;
      const { puzzles } = await this.#readAgain(game, { ticket, ...outlineParameters(outline) }, task);
      // Two frames of a video may have their grids in the same place, so the one at the same index comes first.
      const same = [puzzles[game.index], ...puzzles].find((other) => other && coincide(other.lattice, read.lattice));
      if (!same) throw new Refusal(say("lost"));
      renewedTickets.set(read, same.ticket);
    }
    throw new Error(say("crowded"));
  }

  /**
   * A game as the parameters of a request that carries the file.
   * @type {(game: Game, command?: string) => string}
   */
  query(game, command) {
    const pages = this.sheet.typed ? "" : `&pages=${game.page}`;
    return `${game.question(command)}${pages}&puzzle=${game.index + 1}&show=${Boolean(game.result?.shown)}`;
  }

  /** @type {(game: Game, parameters: Record<string, string>, task: Task) => Promise<Sheet>} */
  #readAgain(game, parameters, task) {
    const query = new URLSearchParams({ lang, pages: String(game.page), picture: "0", ...parameters });
    if (parameters.corners || parameters.size) query.set("puzzle", String(game.index + 1));
    return engine.readSheet(this.bytes, query, task);
  }

  /** @type {(pages: string, task: Task) => Promise<void>} */
  async #readPages(pages, task) {
    const sheet = await engine.readSheet(this.bytes, new URLSearchParams({ lang, pages }), task);
    const key = sheetKey(sheet.page);
    this.#addSheet(sheet);
    this.#goTo(sheet.page, undefined, { [key]: { ...this.#parts[key], searched: sheet.searched } });
  }

  /**
   * Games refer to the stored sheet, so a new one replaces it only if it adds puzzles and moves none.
   * @param {Sheet} sheet
   */
  #addSheet(sheet) {
    const stored = this.#parts[sheetKey(sheet.page)];
    if (stored && !(sheet.puzzles.length > stored.puzzles.length && haveSameGrids(stored, sheet))) return;
    this.#parts[sheetKey(sheet.page)] = sheet;
  }

  /** @type {(page: number, index?: number, parts?: SomeParts) => void} */
  #goTo(page, index, parts = {}) {
    index ??= this.summary.picked?.[page] ?? this.#parts[sheetKey(page)].first;
    Object.assign(this.summary, { page, index, picked: { ...this.summary.picked, [page]: index } });
    this.#change(parts);
  }

  /** @type {(page: number, index: number) => Game} */
  #gameAt(page, index) {
    const key = gameKey(page, index);
    const reading = this.#parts[sheetKey(page)].puzzles[index];
    const game =
      this.#games.get(key) ??
      new Game({ page, index }, reading, this.#parts[key], (saved) => this.#change({ [key]: saved }));
    this.#games.set(key, game);
    return game;
  }

  /** @param {SomeParts} parts */
  #change(parts) {
    Object.assign(this.#parts, parts);
    this.#store(parts);
    bookListeners.changed();
  }

  /** @param {SomeParts} parts */
  #store(parts) {
    const hasGrid = sheetsIn(this.#parts).some(({ puzzles }) => puzzles.length);
    const hasSteps = gamesIn(this.#parts).some(({ game }) => game.steps.length);
    return store.write(Object.assign(this.refreshSummary(), { used: Date.now(), empty: !hasGrid && !hasSteps }), parts);
  }
}

/**
 * Asks the engine where a game's clues lie in the grids that it is about to read.
 * @type {(game?: Game) => Record<string, string>}
 */
function earlierParameter(game) {
  const clues = game?.state.read?.record.clues;
  return clues && game.saved.steps.length + game.saved.notes.length > 0 ? { earlier: clues.join("/") } : {};
}
