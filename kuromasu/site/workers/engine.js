// The worker that runs the Python core, one request at a time. Its first message is a port to the media worker.

import { addressOf, bytesOf, importBundled } from "./bundled.js";
import { discard } from "./memory.js";
import { loadRuntime } from "./networks.js";
import { copyPixels } from "./pictures.js";
import { loadTesseract } from "./tesseract.js";

const ARCHIVES = ["numpy.zip", "libraries.zip", "weights.zip", "kuromasu.zip"];
const PACKAGES = "/packages";

/** @type {ImageBitmap | undefined} The request's body, if that is a picture. */
let picture;

self.onunhandledrejection = ({ reason }) => reportError(reason); // Unlike a rejected promise, this reaches the page.

self.onmessage = async ({ ports: [media] }) => {
  const { answer, is_picture: isPicture } = await startPython(media);
  self.onmessage = async ({ data: { route, query, body } }) => {
    // Most files are one photo. It is decoded here, since pixels are slow to pass through the mailbox.
    picture =
      route !== "frame" && isPicture(body)
        ? await createImageBitmap(new Blob([body])).catch(() => undefined)
        : undefined;
    const reply = answer(route, query, body, (/** @type {number} */ seconds) => postMessage({ seconds }));
    postMessage({ reply }, [reply.body.buffer]);
    picture?.close();
    discard(body);
  };
  postMessage({}); // The first message says that it is ready.
};

/** @param {MessagePort} media */
async function startPython(media) {
  const [python, opencv, loadNetwork, recognise, gifenc, ...archives] = await Promise.all([
    importBundled("pyodide.mjs").then(({ loadPyodide }) => loadPyodide({ indexURL: addressOf("") })),
    importBundled("opencv.js").then((module) => module.default()),
    loadRuntime(),
    loadTesseract(),
    importBundled("gifenc.js"),
    ...ARCHIVES.map(bytesOf),
  ]);
  for (const archive of archives) {
    python.unpackArchive(archive, "zip", { extractDir: PACKAGES });
    discard(archive.buffer);
  }
  python.registerJsModule("browser", {
    opencv,
    loadNetwork,
    recognise,
    gifenc,
    cssColour,
    discard,
    pictureSize: () => picture && [picture.width, picture.height],
    copyPicture,
    decodesAnimations: "ImageDecoder" in self,
    askMedia: askMedia.bind(null, media),
    closeMedia: () => media.postMessage({}),
  });
  python.pyimport("sys").path.insert(0, PACKAGES);
  python.pyimport("kuromasu.site.runtime.edges").install();
  return python.pyimport("kuromasu.site.runtime.requests");
}

/**
 * Draws the request's picture into a numpy array.
 * @param {{getBuffer(): {shape: number[], data: Uint8Array, release(): void}}} array
 */
function copyPicture(array) {
  const buffer = array.getBuffer();
  copyPixels((context, ...box) => picture && context.drawImage(picture, ...box), buffer.shape, buffer.data);
  buffer.release();
}

/**
 * Blocks until the media worker has answered, by way of the service worker's mailbox.
 * @type {(media: MessagePort, operation: string, json: string, data: Uint8Array) => {value: string, data: ArrayBuffer}}
 */
function askMedia(media, operation, json, data) {
  const mailbox = new URL(`../../mailbox/${crypto.randomUUID()}`, import.meta.url).href;
  media.postMessage({ operation, values: JSON.parse(json), data, mailbox }, [data.buffer]);
  const request = new XMLHttpRequest();
  request.open("GET", mailbox, false);
  request.responseType = "arraybuffer";
  request.send();
  return { value: decodeURIComponent(request.getResponseHeader("Kuromasu-Value") ?? ""), data: request.response };
}

/**
 * Gives a CSS colour as #rrggbb, or gives something else if it is not an opaque colour.
 * @param {string} name
 */
function cssColour(name) {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  return context && Object.assign(Object.assign(context, { fillStyle: "transparent" }), { fillStyle: name }).fillStyle;
}
