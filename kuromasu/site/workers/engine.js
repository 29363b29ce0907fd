// The worker that runs the Python core, one request at a time. Its first message is a port to the media worker.

import { addressOf, bytesOf, importBundled } from "./bundled.js";
import { discard } from "./memory.js";
import { loadRuntime } from "./networks.js";
import { loadTesseract } from "./tesseract.js";

const ARCHIVES = ["numpy.zip", "libraries.zip", "weights.zip", "kuromasu.zip"];
const PACKAGES = "/packages";

self.onmessage = async ({ ports: [media] }) => {
  try {
    const answer = await startPython(media);
    self.onmessage = ({ data: { route, query, body } }) => {
      const reply = answer(route, query, body, (/** @type {number} */ seconds) => postMessage({ seconds }));
      discard(body);
      postMessage({ reply }, [reply.body.buffer]);
    };
    postMessage({}); // The first message says that it is ready.
  } catch (error) {
    reportError(error); // Unlike a rejected promise, this reaches the page.
  }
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
    decodesAnimations: "ImageDecoder" in self,
    askMedia: askMedia.bind(null, media),
    closeMedia: () => media.postMessage({}),
  });
  python.pyimport("sys").path.insert(0, PACKAGES);
  python.pyimport("kuromasu.site.runtime.edges").install();
  return python.pyimport("kuromasu.site.runtime.requests").answer;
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
