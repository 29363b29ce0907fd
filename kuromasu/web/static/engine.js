// Every call to the engine. Each is a request to a route, which backend.js delivers. The routes keep no session.

import { frameFile, send } from "./backend.js";
import { Refusal, Unreachable } from "./lib/errors.js";

export { loadSettings } from "./backend.js";

const REFUSED = [400, 413];

/**
 * Reads the first of the query's pages that has a grid.
 * @type {(bytes: ArrayBuffer, query: URLSearchParams, task: Task) => Promise<Sheet>}
 */
export const readSheet = (bytes, query, task) => postForJson("view", query, bytes, task);

/**
 * Runs a command on a puzzle that has been read. It gives null if the engine no longer caches the query's ticket.
 * @type {(query: URLSearchParams, task: Task) => Promise<Puzzle | null>}
 */
export const runCommand = (query, task) => postForJson("play", query, null, task);

/**
 * Explains the query's cell, or gives null as `runCommand` does.
 * @type {(query: URLSearchParams, task: Task) => Promise<Explanation | null>}
 */
export const explainCell = (query, task) => postForJson("play", query, null, task);

/**
 * Gives the shapes of the query's notes, or null as `runCommand` does.
 * @type {(query: URLSearchParams, task: Task) => Promise<DrawnNote[] | null>}
 */
export const drawNotes = (query, task) => postForJson("play", query, null, task);

/**
 * Looks at one frame of the camera.
 * @type {(frame: HTMLCanvasElement, query: URLSearchParams, task: Task) => Promise<FrameReply>}
 */
export const readFrame = async (frame, query, task) => postForJson("frame", query, await frameFile(frame), task);

/**
 * Draws results on the file, and counts their statuses.
 * @type {(bytes: ArrayBuffer, query: URLSearchParams, task: Task) =>
 *   Promise<{file: Blob, statuses: Record<string, number>}>}
 */
export async function drawFile(bytes, query, task) {
  const reply = await post("download", query, bytes, task);
  return { file: reply.body, statuses: JSON.parse(reply.header("Kuromasu-Statuses") ?? "{}") };
}

/** @type {(bytes: ArrayBuffer, query: URLSearchParams, task: Task) => Promise<Blob>} */
export const makeReport = async (bytes, query, task) => (await post("report", query, bytes, task)).body;

/** @type {(route: string, query: URLSearchParams, body: BlobPart | null, task: Task) => Promise<any>} */
async function postForJson(route, query, body, task) {
  const text = await (await post(route, query, body, task)).body.text();
  task.signal.throwIfAborted();
  return JSON.parse(text);
}

/** @type {Send} */
async function post(route, query, body, task) {
  const reply = await send(route, query, body, task);
  if (reply.status !== 200) throw await failureOf(reply);
  return reply;
}

/** @param {RouteReply} reply */
async function failureOf({ status, body }) {
  const text = await body.text();
  const message = body.type.includes("json") ? JSON.parse(text)[0].message : text.trim();
  if (!message) return new Unreachable();
  return REFUSED.includes(status) ? new Refusal(message) : new Error(message);
}
