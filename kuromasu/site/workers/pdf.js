// Renders PDFs with pdf.js. In a worker it has no DOM, so it draws text as paths and goes without SVG filters.

import { addressOf, importBundled } from "./bundled.js";
import { heldBy, hold } from "./held.js";
import { BadFile, newContext, pixelsOf, release } from "./pictures.js";

class CanvasFactory {
  /** @type {(width: number, height: number) => object} */
  create(width, height) {
    const context = newContext(width, height);
    return { canvas: context.canvas, context };
  }

  /** @type {(made: {canvas: OffscreenCanvas}, width: number, height: number) => void} */
  reset({ canvas }, width, height) {
    Object.assign(canvas, { width, height });
  }

  /** @param {{context: OffscreenCanvasRenderingContext2D}} made */
  destroy({ context }) {
    release(context);
  }

  /** @param {OffscreenCanvas} canvas */
  getNoAlphaContext(canvas) {
    return canvas.getContext("2d", { alpha: false, willReadFrequently: true });
  }
}

/** Each of its methods names a filter, and the name is always "none". */
function FilterFactory() {
  return new Proxy({}, { get: () => () => "none" });
}

const SETTINGS = {
  CanvasFactory,
  FilterFactory,
  disableFontFace: true,
  useWorkerFetch: true,
  standardFontDataUrl: addressOf("pdf/"),
  cMapUrl: addressOf("pdf/"),
  wasmUrl: addressOf("pdf/"),
  verbosity: 0,
};

/** @param {Error} error */
function refuse(error) {
  throw error.name === "PasswordException" ? new BadFile("password") : new BadFile("damaged", { format: "PDF" });
}

/** @type {(data: Uint8Array) => Promise<MediaResult>} */
export async function openPdf(data) {
  // Once its worker's script is loaded here, pdf.js runs that in this thread.
  const [{ getDocument }] = await Promise.all(["pdf.mjs", "pdf.worker.mjs"].map(importBundled));
  const loading = getDocument({ data, ...SETTINGS });
  const handle = hold({ loading, close: () => loading.destroy() });
  return { value: [handle, (await loading.promise.catch(refuse)).numPages] };
}

/** @type {(handle: number, number: number) => Promise<any>} */
const pageOf = async (handle, number) => (await heldBy(handle).loading.promise).getPage(number).catch(refuse);

/** @type {(_: Uint8Array, handle: number, number: number) => Promise<MediaResult>} */
export async function pdfLayout(_, handle, number) {
  const { width, height, transform } = (await pageOf(handle, number)).getViewport({ scale: 1 });
  return { value: [[width, height], transform] };
}

/** @type {(_: Uint8Array, handle: number, number: number, scale: number) => Promise<MediaResult>} */
export async function renderPdf(_, handle, number, scale) {
  const page = await pageOf(handle, number);
  const viewport = page.getViewport({ scale });
  const [width, height] = [viewport.width, viewport.height].map(Math.ceil);
  const whole = newContext(width, height);
  await page.render({ canvas: whole.canvas, viewport }).promise.catch(refuse);
  const result = pixelsOf((context, ...box) => context.drawImage(whole.canvas, ...box), [height, width, 3]);
  release(whole);
  page.cleanup();
  return result;
}
