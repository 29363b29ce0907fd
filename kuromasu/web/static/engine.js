// Every call to the engine. This back end reaches it through the routes of `kuromasu serve`, which keep no session.
// Another back end needs only to export the same functions.

import { Refusal, Unreachable } from "./lib/errors.js";

const BUSY = 503;
const REFUSED = [400, 413];
const MOST_TRIES = 20;
const RETRY_MS = 1000;

/** @returns {Promise<Settings>} */
export async function loadSettings() {
  return (await fetch("api/settings")).json();
}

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
 * Looks at one frame of the camera.
 * @type {(frame: Blob, query: URLSearchParams, task: Task) => Promise<FrameReply>}
 */
export const readFrame = (frame, query, task) => postForJson("frame", query, frame, task);

/**
 * Draws results on the file, and counts their statuses.
 * @type {(bytes: ArrayBuffer, query: URLSearchParams, task: Task) =>
 *   Promise<{file: Blob, statuses: Record<string, number>}>}
 */
export async function drawFile(bytes, query, task) {
  const reply = await post("download", query, bytes, task);
  return { file: reply.response, statuses: JSON.parse(reply.getResponseHeader("Kuromasu-Statuses") ?? "{}") };
}

/** @type {(bytes: ArrayBuffer, query: URLSearchParams, task: Task) => Promise<Blob>} */
export const makeReport = async (bytes, query, task) => (await post("report", query, bytes, task)).response;

/** @type {(route: string, query: URLSearchParams, body: BlobPart | null, task: Task) => Promise<any>} */
async function postForJson(route, query, body, task) {
  const text = await (await post(route, query, body, task)).response.text();
  task.signal.throwIfAborted();
  return JSON.parse(text);
}

/** @type {(route: string, query: URLSearchParams, body: BlobPart | null, task: Task) => Promise<XMLHttpRequest>} */
async function post(route, query, body, task) {
  for (let tries = 1; ; tries++) {
    const reply = await send(`api/${route}?${query}`, body, task);
    if (reply.status === 200) return reply;
    if (reply.status !== BUSY || tries === MOST_TRIES) throw await failureOf(reply);
    task.progress("waiting");
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

/**
 * Unlike fetch, XMLHttpRequest reports the progress of an upload.
 * @type {(address: string, body: BlobPart | null, task: Task) => Promise<XMLHttpRequest>}
 */
function send(address, body, { signal, progress }) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const request = new XMLHttpRequest();
    const abort = () => request.abort();
    request.open("POST", address);
    request.responseType = "blob";
    request.upload.onprogress = ({ loaded, total }) => loaded < total && progress("sending", loaded / total);
    request.upload.onload = () => progress("working");
    request.onload = () => resolve(request);
    request.onerror = request.onabort = () => reject(new Unreachable());
    request.onloadend = () => signal.removeEventListener("abort", abort);
    signal.addEventListener("abort", abort);
    progress("working");
    request.send(body && new Blob([body]));
  });
}

/** @param {XMLHttpRequest} reply */
async function failureOf({ status, response }) {
  const text = await response.text();
  const message = response.type.includes("json") ? JSON.parse(text)[0].message : text.trim();
  if (!message) return new Unreachable();
  return REFUSED.includes(status) ? new Refusal(message) : new Error(message);
}
