// The data that the page's modules share. Only `tsc` reads this file.
//
// A BOOK is one file that the user brought. It has a SHEET for each page that was read, and a GAME for each puzzle
// on those pages. The ENGINE is the Python program, which reads pictures and knows the rules.

// ---- Geometry ----

/** [x, y], in the units of the picture. */
type Point = number[];
/** [left, top, width, height], as in an SVG viewBox. */
type Box = number[];
/** The crossings of a grid's lines, row by row. */
type Lattice = Point[][];
/** [rows, columns]. */
type Size = number[];

// ---- What the engine returns ----

/** [row, column], counted from 1 as in a record. */
type Pair = number[];
/** A text in every language, by the language's code. */
type Translated<T> = Record<string, T>;
/** The attributes of an SVG path. */
type Shape = { d: string; fill: string; opacity: number };
type Picture = { address: string; size: number[] };
type Deduction = { black: Pair[]; white: Pair[]; because: Pair[]; text: string };
type Doubt = { row: number; col: number; candidates?: string[]; marks?: string[] };
type LegendGroup = { mark: string; cells: Pair[]; sure: boolean };
/** `name` is the note's kind, a space and its value. One that cannot be drawn has an `error`. */
type DrawnNote = { name: string; shapes: Shape[]; error?: string };
type Question = Partial<Doubt> & { size?: Size; sizes?: Size[] };

/** The keys that the page uses of a command's record. See docs/commands.md. */
interface PuzzleRecord {
  status: string;
  message: string;
  clues: string[];
  marks?: string[];
  solution?: string[];
  corners: Point[];
  doubts?: Doubt[];
  repairs?: object[];
  fixes?: { row: number; col: number; candidates: string[] }[];
  legend?: LegendGroup[];
  steps?: Deduction[];
  mistakes?: Pair[];
  question?: Question;
  cut_off?: string[];
}

/** One puzzle under one command. */
interface Puzzle {
  lang: string;
  record: PuzzleRecord;
  /** The message in three parts. A puzzle that was saved in format 1 or 2 has only the record's whole message. */
  brief?: { outcome: string; action: string; details: string };
  reminders?: string[];
  /** What another shot would have to show. */
  needs?: string;
  /** Whether a number that the user gave leaves no solution. */
  slip?: boolean;
  /** Whether another shot would be quicker than answering questions. */
  retake?: boolean;
  unsure: boolean;
  /** Whether the numbers of rows and columns are only a guess. */
  uncounted?: boolean;
  /** Whether the grid seems to be another kind of puzzle. */
  foreign?: boolean;
  lattice: Lattice;
  shapes: Shape[];
  link: string | null;
}

/** A puzzle as it was read, before any of the player's changes. */
interface Reading extends Puzzle {
  /** The name under which the engine caches it. */
  ticket: string;
  /** Its own picture, if it lies in another frame or shot than the sheet's. */
  picture?: Picture;
  /** Where the first cell of the request's `earlier` grid lies in this one, counted from 0, if that is certain. */
  offset?: number[] | null;
}

interface Sheet {
  digest: string;
  page: number;
  pages: number;
  /** The first and last page that were searched to find this one. */
  searched: number[];
  typed: boolean;
  picture: Picture;
  puzzles: Reading[];
  /** For each puzzle, the names of the shots that it was joined from. */
  shots: string[][];
  /** The index of the puzzle to open. */
  first: number;
  message: Translated<string>;
  notes: Translated<string[]>;
}

interface Explanation {
  message: string;
  /** `leaves` are the shapes that stay on the board during the later steps. */
  steps: (Deduction & { heading: string; shapes: Shape[]; leaves: Shape[] })[];
}

interface FrameReply {
  status: string;
  text: string;
  lattice: Lattice | null;
  /** Cells that have not been seen clearly, counted from 0. */
  unseen: number[][];
  shapes: Shape[] | null;
  /** The names of the frames that the engine still uses, and of those that make the best saved puzzle. */
  frames: string[];
  best: string[];
}

interface Settings {
  words: Translated<Record<string, string>>;
  /** The largest file, in megabytes. */
  limit: number;
}

interface RouteReply {
  /** An HTTP status. */
  status: number;
  body: Blob;
  header(name: string): string | null;
}

/** Delivers one request to a route of the engine. */
type Send = (route: string, query: URLSearchParams, body: BlobPart | null, task: Task) => Promise<RouteReply>;

// ---- What the device stores. docs/web.md describes the format. ----

/** Where the user said that the grid is, with the reading that this gave, so that Undo and Redo need no engine. */
interface Outline {
  corners: Point[] | null;
  /** Null unless the user has said that the grid is whole. */
  size: Size | null;
  read: Reading;
}

/** What one Undo takes back. */
interface Step {
  /** New values by cell name. Null goes back to what was read. */
  edits: Record<string, string | null>;
  /** Those of the edits that are moves in the game. The others say what the picture shows. */
  played?: string[];
  /** The game's `notes` already have this change. It is kept for Undo and Redo. */
  notes?: NotesChange;
  outline?: Outline;
  /** The answer to "Is this all of the grid?" */
  whole?: boolean;
  /** The cell, or "size", whose question the user could not answer. */
  passed?: string;
}

/** A drawing option and its value, spelt as on the command line: {kind: "label", value: "r3c4=A"}. */
type Note = { kind: string; value: string };
type NotesChange = { added: Note[]; removed: Note[] };
/** `question` is the query that it answers, and `shown` says whether it points at the mistakes. */
type Result = { question: string; puzzle: Puzzle; shown?: boolean };
type Layer = "result" | "read" | "original";

interface SavedGame {
  steps: Step[];
  /** How many of the steps are in force. The others can be redone. */
  done: number;
  command: string;
  layer: Layer;
  result: Result | null;
  notes: Note[];
}

type GameProgress = { page: number; index: number; marked: number; free: number; status?: string };

/** What the list of recent puzzles needs to know of a book. */
interface Summary {
  format: number;
  id: string;
  name: string;
  used: number;
  page: number;
  index: number;
  /** For each page, the puzzle that was last open. */
  picked?: Record<number, number>;
  pages?: number;
  size?: Size;
  thumbnail?: string;
  progress?: GameProgress[];
  /** No puzzle has been found in it. */
  empty?: boolean;
  /** Only its bytes are stored so far. */
  unread?: boolean;
  /** The page took the photo, so it exists nowhere else. */
  shot?: boolean;
}

interface Parts {
  bytes: ArrayBuffer;
  [sheet: `sheet ${string}`]: Sheet;
  [game: `game ${string}`]: SavedGame;
}

/** Some of a book's parts, by the same keys. */
type SomeParts = Record<string, ArrayBuffer | Sheet | SavedGame> | Parts;
type StoredBook = { summary: Summary; parts: Parts };

// ---- What lives only in memory ----

/** Counted from 0. */
type Place = { row: number; col: number };

/** A value is a number or "?" for a clue, "#" or "o" for a mark, or "." for an empty cell. */
interface Cell extends Place {
  name: string;
  value: string;
  /** What was read there, before the user's edits. */
  original: string;
  edited: boolean;
  /** What else it may be, if it is in doubt. */
  candidates: string[];
  /** Its place in the engine's list of doubts. */
  rank: number;
}

/** One run of a request, which the user can watch and cancel. */
interface Task {
  signal: AbortSignal;
  /** Says what the task is working on. */
  describe(text: string): void;
  progress(stage: "sending" | "waiting" | "working" | `site.${string}`, share?: number): void;
}

interface Notice {
  message: string;
  /** Lines that are folded away. */
  details?: string[];
  action?: { label: string; run(): void } | null;
  /** The kind of the task that it is about. */
  kind?: string;
  /** It is information, and no failure. */
  plain?: boolean;
  /** The next success does not clear it. */
  lasting?: boolean;
}

/** A file on its way in. Typed text has no name. */
interface Upload {
  name: string;
  getBytes(signal: AbortSignal): Promise<ArrayBuffer>;
  shot?: boolean;
  /** The id under which it is stored. */
  id?: string;
  /** The camera was aimed at the puzzle that is meant. */
  isAimed?: boolean;
  onOpened?(): void;
  /** Shows why it was refused, in place of the notice. */
  onRefused?(message: string): void;
}

/** A drag across cells. Nothing is stored until it is committed, and then it is one step. */
interface Stroke {
  extend(cell: Cell): void;
  /** Returns whether it changed anything. */
  commit(): boolean;
  cancel(): void;
}

/** What gestures on the board do. */
interface Tool {
  /** `secondary` stands for the right button, a long press or Space. Without this method, a drag moves the view. */
  startStroke?(cell: Cell, secondary: boolean): Stroke;
  /** Handles a tap that changed nothing as a stroke. */
  open(cell: Cell): void;
  /** Handles a value that was typed. */
  type?(cells: Cell[], value: string): void;
}

type Route = { book?: string; screen?: string; cell?: string };
