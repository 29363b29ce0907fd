// A book is one file that the user brought: a sheet for each page that was read, and a game for each puzzle.
// A request changes it only once it has succeeded, and every change is stored.

import { Refusal, ask } from "./api.js";
import { FORMAT, gamesIn, upgraded } from "./format.js";
import { Game, outlineQuery } from "./game.js";
import { coincide, sizeOf, thumbnail } from "./geometry.js";
import * as store from "./store.js";
import { lang, say } from "./words.js";

const SEARCH = 12; // pages at a time
const REREADINGS = 3; // a busy server may drop a grid again before it is asked about

const tickets = new WeakMap(); // by a puzzle as read: what today's server calls it, if another read it first

/** `changed` is called after every change. */
export const listeners = { changed() {} };

export const titleOf = (name) => name || say("text");

export class Book {
  #parts;
  #games = new Map();

  constructor({ summary, parts }) {
    this.summary = summary;
    this.#parts = parts;
  }

  static async load(id) {
    const stored = await store.read(id);
    if (stored?.summary.format > FORMAT) throw new Refusal(say("newer"));
    const book = upgraded(stored);
    if (book !== stored) await store.write(book.summary, book.parts);
    return book?.parts.bytes && new Book(book);
  }

  /** Reads a file, and stores nothing yet. One that was brought before comes back with its games. */
  static async read(bytes, name, doing, signal) {
    const sheet = await ask("view", { lang, pages: `1-${SEARCH}` }, bytes, doing, signal);
    const summary = { format: FORMAT, id: sheet.digest, name, page: sheet.page, index: sheet.first };
    const book = (await Book.load(sheet.digest)) ?? new Book({ summary, parts: { bytes, [`sheet ${sheet.page}`]: sheet } });
    book.summary.thumbnail ??= await thumbnail(sheet.picture, sheet.puzzles[sheet.first]?.lattice);
    signal.throwIfAborted();
    return book;
  }

  /** Returns what undoes it. */
  static async forget(id) {
    const stored = await store.read(id);
    if (stored) await store.remove(id);
    return () => stored && store.write(stored.summary, stored.parts);
  }

  keep() {
    navigator.storage?.persist?.().catch(() => {}); // or the browser may clear it when space is short
    return this.#store(this.#parts);
  }

  get sheet() {
    return this.#parts[`sheet ${this.summary.page}`];
  }

  get game() {
    return this.#gameAt(this.summary.page, this.summary.index);
  }

  /** The puzzles that were changed or asked about, in the file's order, and the one in view. */
  get games() {
    const places = gamesIn(this.#parts).map(([name]) => name.match(/\d+/g));
    const games = new Set([...places.map(([page, index]) => this.#gameAt(Number(page), Number(index))), this.game]);
    return [...games].filter((game) => game.state.read).sort((a, b) => a.page - b.page || a.index - b.index);
  }

  pick(index) {
    this.#goTo(this.summary.page, index);
  }

  async turnTo(page, signal) {
    if (this.#parts[`sheet ${page}`]) this.#goTo(page);
    else await this.#readPages(page, signal);
  }

  searchOn(signal) {
    return this.#readPages(`${this.summary.page + 1}-${this.summary.page + SEARCH}`, signal);
  }

  /** Reads the grid within these corners, or a typed grid at this size, as the game's next step. */
  async outline(outline, signal) {
    const { game } = this;
    const { puzzles, message, picture } = await this.#readAgain(game, outline, signal);
    if (!puzzles.length) throw new Error(outline.size ? message[lang] : say("corners.uncounted"));
    game.outline({ ...outline, read: puzzles[0], ...(picture && { picture }) });
  }

  /** The result of a question of the game's. The file is sent only if the server no longer holds its reading. */
  async answer(game, question, doing, signal) {
    const { read, outline } = game.state;
    for (let tries = 0; tries <= REREADINGS; tries++) {
      const ticket = tickets.get(read) ?? read.ticket;
      const reply = await ask("play", `${question}&ticket=${ticket}`, null, doing, signal);
      if (reply) return reply;
      const { puzzles } = await this.#readAgain(game, outline, signal, ticket);
      const same = puzzles.find(({ lattice }) => coincide(lattice, read.lattice));
      if (!same) throw new Refusal(say("lost"));
      tickets.set(read, same.ticket);
    }
    throw new Error(say("crowded"));
  }

  /** A game as the parameters of a request that carries the file. */
  query(game, command) {
    const pages = this.sheet.typed ? "" : `&pages=${game.page}`;
    return `${game.question(command)}${pages}&puzzle=${game.index + 1}&show=${Boolean(game.result?.shown)}`;
  }

  get bytes() {
    return this.#parts.bytes;
  }

  #readAgain(game, outline, signal, ticket = "") {
    const picture = Number(this.sheet.typed); // a typed grid is drawn anew at another size
    const query = { lang, pages: game.page, picture, ticket, ...outlineQuery(outline) };
    return ask("view", query, this.bytes, say("working.read"), signal);
  }

  async #readPages(pages, signal) {
    const sheet = await ask("view", { lang, pages }, this.bytes, say("working.read"), signal);
    const name = `sheet ${sheet.page}`;
    this.#goTo(sheet.page, undefined, { [name]: { ...(this.#parts[name] ?? sheet), searched: sheet.searched } });
  }

  #goTo(page, index, parts = {}) {
    Object.assign(this.#parts, parts);
    index ??= this.summary.picked?.[page] ?? this.#parts[`sheet ${page}`].first;
    Object.assign(this.summary, { page, index, picked: { ...this.summary.picked, [page]: index } });
    this.#change(parts);
  }

  #gameAt(page, index) {
    const name = `game ${page} ${index}`;
    if (!this.#games.has(name)) {
      const read = this.#parts[`sheet ${page}`].puzzles[index];
      const game = new Game(read, this.#parts[name], (kept) => this.#change({ [name]: kept }));
      this.#games.set(name, Object.assign(game, { page, index }));
    }
    return this.#games.get(name);
  }

  #change(parts) {
    Object.assign(this.#parts, parts);
    this.#store(parts);
    listeners.changed();
  }

  #store(parts) {
    const { summary, sheet } = this;
    const lattice = this.game.state.read?.lattice;
    Object.assign(summary, { used: Date.now(), pages: sheet.pages, size: lattice && sizeOf(lattice) });
    return store.write(summary, parts);
  }
}
