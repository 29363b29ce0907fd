// One file, all that the user has said about it, and the server's latest word. It touches no element.

import { post } from "./api.js";
import { MARKS } from "./cells.js";
import { lang, say } from "./words.js";

export class Session {
  command = "read"; // no answer is asked for until the user asks
  show = false;
  layer = "read";
  sheet = null; // the page in view as it was first read: its picture, and its puzzles
  index = 0; // of the puzzle that is picked
  view = null; // the latest reply
  error = null;
  waiting = 0; // requests under way
  #wantedPage = null;
  #games = new Map();
  #stale = false;
  #refreshing = false;
  #stop = new AbortController();

  /** `changed` is called whenever there is something new to show. */
  constructor(file, name, changed) {
    Object.assign(this, { file, name, changed });
  }

  /** The user's changes to the puzzle that is picked. */
  get game() {
    const key = `${this.sheet?.page}/${this.index}`;
    if (!this.#games.has(key)) this.#games.set(key, { edits: new Map(), outline: null });
    return this.#games.get(key);
  }

  get puzzle() {
    return this.view?.puzzles[0];
  }

  ask(command, show = false) {
    Object.assign(this, { command, show, layer: command === "read" ? "read" : "result" });
    if (this.puzzle) this.puzzle.shapes = [];
    return this.refresh();
  }

  /** A value of undefined goes back to what was read. */
  edit(changes) {
    for (const [name, value] of changes) {
      if (value === undefined) this.game.edits.delete(name);
      else this.game.edits.set(name, value);
    }
    if (this.layer === "original") this.layer = this.command === "read" ? "read" : "result";
    return this.refresh();
  }

  /** Edits name cells, so they cannot outlive the outline. */
  startOver(outline = null) {
    Object.assign(this.game, { edits: new Map(), outline });
    return this.ask(outline ? "read" : this.command);
  }

  pick(index) {
    this.index = index;
    this.view = { ...this.sheet, puzzles: this.sheet.puzzles.slice(index, index + 1) };
    return this.ask("read");
  }

  turnTo(page) {
    this.#wantedPage = page;
    return this.ask("read");
  }

  /** One request at a time: changes made meanwhile go together in the next, and a stale reply is never shown. */
  async refresh() {
    this.#stale = true;
    if (this.#refreshing) return this.changed();
    this.#refreshing = true;
    await this.#whileWaiting(async () => {
      while (this.#stale) {
        this.#stale = false;
        const newPage = !this.sheet || this.#wantedPage !== null;
        const reply = await this.#post("view", say(`working.${this.command}`), newPage);
        if (!this.#stale) this.#take(JSON.parse(await reply.text()), newPage);
      }
    });
    this.#refreshing = false;
    if (this.error && this.puzzle) this.puzzle.shapes = [];
    this.changed();
  }

  /** The reply of "picture" or "report", or nothing if that failed. */
  async fetchFile(route) {
    const file = await this.#whileWaiting(() => this.#post(route, say("working.file"), false));
    this.changed();
    return file;
  }

  /** Gives up the requests under way. */
  stop() {
    this.#stop.abort();
    this.#stop = new AbortController();
  }

  async #whileWaiting(work) {
    this.waiting++;
    this.changed();
    try {
      return await work();
    } catch (error) {
      this.error = error.message;
    } finally {
      this.waiting--;
    }
  }

  #take(view, newPage) {
    if (view.error) throw new Error(view.error);
    if (newPage) {
      Object.assign(this, { sheet: view, index: 0 });
      this.#wantedPage = null;
      this.#stale ||= this.game.edits.size > 0 || this.game.outline !== null; // a page that was played before
    }
    Object.assign(this, { view, error: null });
  }

  #post(route, doing, newPage) {
    const query = new URLSearchParams({ command: this.command, lang, name: this.name });
    const page = this.#wantedPage ?? this.sheet?.page;
    if (page) query.set("pages", page);
    if (!newPage) {
      const { edits, outline } = this.game;
      query.set("picture", 0);
      query.set("show", this.show);
      if (outline) {
        query.set("corners", outline.corners.flat().map((value) => value.toFixed(1)));
        query.set("size", outline.size.join("x"));
      } else if (this.sheet.puzzles.length > 1) {
        query.set("puzzle", this.index + 1);
      }
      for (const [name, value] of edits) {
        query.append("set", `${name}=${MARKS.includes(value) ? "." : value}`);
        if (MARKS.includes(value)) query.append("mark", `${name}=${value}`);
      }
    }
    return post(route, query, this.file, doing, this.#stop.signal);
  }
}
