// Tesseract, as WebAssembly.

import { addressOf, bytesOf, importBundled } from "./bundled.js";

const LSTM_ONLY = 1;

/** Returns a function that reads a picture file, and gives its hOCR. */
export async function loadTesseract() {
  const [core, english] = await Promise.all([
    importBundled("tesseract.js").then((module) => module.default({ locateFile: addressOf, printErr() {} })),
    bytesOf("eng.traineddata"),
  ]);
  core.FS.writeFile("/eng.traineddata", english, { canOwn: true });
  const api = new core.TessBaseAPI();
  let configured = "";

  /** @type {(picture: Uint8Array, config: string) => string} `config` is the content of a configuration file. */
  return (picture, config) => {
    if (config !== configured) {
      core.FS.writeFile("/config", config);
      if (api.Init("/", "eng", LSTM_ONLY, "/config")) return "";
      configured = config;
    }
    core.FS.writeFile("/input", picture);
    const hocr = api.SetImageFile() || api.Recognize(null) ? "" : api.GetHOCRText();
    api.Clear();
    return hocr;
  };
}
