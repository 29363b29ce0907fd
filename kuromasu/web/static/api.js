// Talking to the server, which keeps no session.

import { $$ } from "./dom.js";
import { say } from "./words.js";

const [BUSY, TRIES] = [503, 20];

/** A failure that trying again would not mend. */
export class Refusal extends Error {
  final = true;
}

/** The finished XMLHttpRequest, whose response is a Blob. It throws an Error whose message is for the user. */
export async function post(route, query, bytes, doing, signal) {
  for (let tries = 1; ; tries++) {
    const reply = await send(`api/${route}?${new URLSearchParams(query)}`, bytes, doing, signal);
    if (reply.status === 200) return reply;
    if (reply.status !== BUSY || tries === TRIES) {
      throw new ([400, 413].includes(reply.status) ? Refusal : Error)(await reason(reply.response));
    }
    progress(say("waiting"));
    await new Promise((resume) => setTimeout(resume, 1000));
  }
}

/** For the routes that answer in JSON. */
export async function ask(route, query, bytes, doing, signal) {
  const reply = JSON.parse(await (await post(route, query, bytes, doing, signal)).response.text());
  signal.throwIfAborted();
  return reply;
}

// Unlike fetch, XMLHttpRequest tells how far an upload has come.
function send(address, bytes, doing, signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const request = new XMLHttpRequest();
    const abort = () => request.abort();
    request.open("POST", address);
    request.responseType = "blob";
    request.upload.onprogress = ({ loaded, total }) => {
      if (loaded < total) progress(say("sending", { percent: Math.floor((100 * loaded) / total) }), loaded / total);
    };
    request.upload.onload = () => progress(doing);
    request.onload = () => resolve(request);
    request.onerror = request.onabort = () => reject(new Error(say("offline")));
    request.onloadend = () => signal.removeEventListener("abort", abort);
    signal.addEventListener("abort", abort);
    progress(doing);
    request.send(bytes && new Blob([bytes]));
  });
}

async function reason(body) {
  const text = await body.text();
  return body.type.includes("json") ? JSON.parse(text)[0].message : text.trim() || say("offline");
}

function progress(text, share) {
  for (const element of $$(".progress-text")) element.textContent = text;
  for (const bar of $$("progress")) {
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
  }
}
