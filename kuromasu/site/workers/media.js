// The worker that decodes and encodes files for Python. The browser does that asynchronously, so it cannot happen in
// the engine's own worker, which is blocked while it waits. Its first message is a port to that worker.

import { closeAll } from "./held.js";
import { discard } from "./memory.js";
import { openPdf, pdfLayout, renderPdf } from "./pdf.js";
import { BadFile, decode, encode } from "./pictures.js";
import { isAnimatedGif, nextFrame, openAnimation, openVideo, still } from "./video.js";

/** @type {Record<string, (data: Uint8Array<ArrayBuffer>, ...values: any[]) => Promise<MediaResult>>} */
const OPERATIONS = {
  decode,
  encode,
  openPdf,
  pdfLayout,
  renderPdf,
  openVideo,
  isAnimatedGif,
  openAnimation,
  nextFrame,
  still,
};

self.onmessage = ({ ports: [engine] }) => {
  engine.onmessage = async ({ data: { operation, data, values, mailbox } }) => {
    if (!operation) return closeAll();
    const result = await OPERATIONS[operation](data, ...values).catch(failure);
    const headers = { "Kuromasu-Value": encodeURIComponent(JSON.stringify(result.value ?? null)) };
    const delivery = fetch(mailbox, { method: "POST", headers, body: result.data });
    if (result.data instanceof Uint8Array) discard(result.data.buffer); // The request has its own copy.
    await delivery.catch(reportError);
  };
};

/** @type {(error: unknown) => MediaResult} */
const failure = (error) => ({
  value: error instanceof BadFile ? error.details : { error: "internal", detail: `${error}` },
});
