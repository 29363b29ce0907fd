// The back end of `kuromasu serve`. The static site replaces this file with one that runs the engine in the browser.

import { jpegOf } from "./lib/dom.js";
import { Unreachable } from "./lib/errors.js";

const BUSY = 503;
const MOST_TRIES = 20;
const RETRY_MS = 1000;

/** @returns {Promise<Settings>} */
export async function loadSettings() {
  return (await fetch("api/settings")).json();
}

/** A frame of the camera, in the form in which it is sent. */
export const frameFile = jpegOf;

/** @type {Send} */
export async function send(route, query, body, task) {
  for (let tries = 1; ; tries++) {
    const reply = await upload(`api/${route}?${query}`, body, task);
    if (reply.status !== BUSY || tries === MOST_TRIES) {
      return { status: reply.status, body: reply.response, header: (name) => reply.getResponseHeader(name) };
    }
    task.progress("waiting");
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

/**
 * Unlike fetch, XMLHttpRequest reports the progress of an upload.
 * @type {(address: string, body: BlobPart | null, task: Task) => Promise<XMLHttpRequest>}
 */
function upload(address, body, { signal, progress }) {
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
