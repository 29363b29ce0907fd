// The static site's back end, in place of the server's. It queues the requests for an engine that runs in the browser.

import { Ended, EngineWorkers } from "./engine-workers.js";
import { download, installed } from "./installation.js";
import settings from "./settings.js";

const GRACE_MS = 3000; // A cancelled request may run on for this long, as a new engine would take as long to start.
const FAILED = 500;
const BMP_HEADER = 66; // bytes

/** @type {EngineWorkers | undefined} */
let engine;
/** @type {Promise<unknown>} It settles when the engine has finished every request so far. */
let queue = installed.then((isInstalled) => isInstalled && runningEngine());

/** @returns {Promise<Settings>} */
export const loadSettings = async () => settings;

/**
 * A frame of the camera goes as a BMP of the canvas's own pixels. A JPEG and its decoding would cost a third of the time.
 * @type {(canvas: HTMLCanvasElement) => Promise<BlobPart>}
 */
export async function frameFile(canvas) {
  const { width, height } = canvas;
  const pixels = canvas.getContext("2d")?.getImageData(0, 0, width, height).data ?? [];
  const file = new Uint8Array(BMP_HEADER + pixels.length);
  const [oneImageOf32Bits, withMasks, masks] = [1 | (32 << 16), 3, [0xff, 0xff00, 0xff0000]];
  const header = [file.length, 0, BMP_HEADER, 40, width, -height, oneImageOf32Bits, withMasks, 0, 0, 0, 0, 0, ...masks];
  file.set(new TextEncoder().encode("BM"));
  file.set(new Uint8Array(Int32Array.from(header).buffer), 2);
  file.set(pixels, BMP_HEADER);
  return file.buffer;
}

/** @type {Send} */
export function send(route, query, body, task) {
  const { signal, progress } = task;
  const showDownload = () => {
    if (download.stage !== "done") progress(download.stage, download.share);
  };
  const reply = queue.then(() => inTurn(route, query, body, task)).catch((error) => failure(error, query));
  queue = reply.catch(() => {});
  progress("working");
  showDownload();
  download.addEventListener("change", showDownload, { signal });
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort);
    reply.then(resolve, reject).finally(() => {
      signal.removeEventListener("abort", abort);
      download.removeEventListener("change", showDownload);
    });
  });
}

function runningEngine() {
  if (!engine || engine.hasEnded) engine = new EngineWorkers();
  return engine;
}

/** @type {Send} */
async function inTurn(route, query, body, { signal, progress }) {
  signal.throwIfAborted();
  if (!(await installed)) throw new Ended("site.unsupported");
  // The buffer is given away, and a book still needs its own.
  const content = route === "frame" && body instanceof ArrayBuffer ? body : await new Blob([body ?? ""]).arrayBuffer();
  const workers = runningEngine();
  if (!workers.isReady) progress("site.starting");
  await workers.ready;
  signal.throwIfAborted();
  progress("working");

  function restart() {
    workers.end("site.failed");
    runningEngine();
  }
  let grace = 0;
  const cancel = () => {
    grace = setTimeout(restart, GRACE_MS);
  };
  signal.addEventListener("abort", cancel);
  try {
    const reply = await workers.request(route, query, content);
    if (reply.status === FAILED) restart(); // After a crash or a lack of memory, a library's state is unknown.
    return reply;
  } finally {
    signal.removeEventListener("abort", cancel);
    clearTimeout(grace);
  }
}

/** @type {(error: unknown, query: URLSearchParams) => never} */
function failure(error, query) {
  const words = /** @type {Settings} */ (settings).words[query.get("lang") ?? "en"];
  throw error instanceof Ended ? new Error(words[error.message]) : error;
}
