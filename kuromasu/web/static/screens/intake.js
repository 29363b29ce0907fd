// Every way to bring a puzzle: the camera, a file, a drop, a paste, typing, and the sample.

import { $, byId, isInTextField, setText } from "../lib/dom.js";
import { Unreachable } from "../lib/errors.js";
import { recall, remember } from "../lib/preferences.js";
import { uploadOf } from "../model/uploads.js";
import { isArchive } from "../storage/archive.js";
import { exportAll, importFrom } from "./recent.js";

const textBox = byId("text", HTMLTextAreaElement);

/** @param {string} text */
const uploadOfText = (text) => uploadOf(new Blob([text]), "");

/**
 * @param {(uploads: Upload[]) => void} open
 * @param {(upload: Upload) => void} addShot Gets another shot of the open puzzle.
 */
export function listenToIntake(open, addShot) {
  /** @param {File[]} files */
  async function takeFiles(files) {
    if (files.length === 1 && (await isArchive(files[0]))) importFrom(files[0]);
    else open(files.map((file) => uploadOf(file, file.name)));
  }

  /** @type {(event: Event, transfer: DataTransfer | null) => void} */
  function takeTransfer(event, transfer) {
    if (!transfer) return;
    const text = transfer.getData("text/plain");
    // A spreadsheet adds a picture of the cells that it copies. Beside a real picture, any text is only its name.
    const isCells = text.includes("\t") || (text && /<table\b/i.test(transfer.getData("text/html")));
    const files = isCells ? [] : [...transfer.files];
    if (!files.length && isInTextField(event)) return;
    event.preventDefault();
    if (files.length) takeFiles(files);
    else if (text.trim()) open([uploadOfText(text)]);
  }

  connectFileInput("camera", "camera-file", ([file]) => open([uploadOf(file, file.name, true)]));
  connectFileInput("add-shot", "shot-file", ([file]) => addShot(uploadOf(file, file.name, true)));
  connectFileInput("choose", "chosen-file", takeFiles);
  connectFileInput("import", "imported-file", ([file]) => importFrom(file));
  $("export").onclick = exportAll;
  $("sample").onclick = () => open([{ name: "sample.jpg", getBytes: fetchSample }]);
  listenToTextBox(open);
  addEventListener("paste", (event) => takeTransfer(event, event.clipboardData));
  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    takeTransfer(event, event.dataTransfer);
  });
}

/** @type {(buttonId: string, inputId: string, take: (files: File[]) => unknown) => void} */
function connectFileInput(buttonId, inputId, take) {
  const input = byId(inputId, HTMLInputElement);
  $(buttonId).onclick = () => input.click();
  input.onchange = () => {
    if (input.files?.length) take([...input.files]);
    input.value = ""; // Otherwise choosing the same file again would do nothing.
  };
}

/** @param {(uploads: Upload[]) => void} open */
function listenToTextBox(open) {
  const form = byId("typed", HTMLFormElement);
  textBox.value = recall("sessionStorage", "typed") ?? ""; // A half-typed grid outlasts a reload.
  textBox.oninput = () => remember("sessionStorage", "typed", textBox.value);
  textBox.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    showTextError("");
    open([{ ...uploadOfText(textBox.value), onOpened: emptyTextBox, onRefused: showTextError }]);
  };
}

/**
 * The error stands beside the box, and stays while the text is being put right.
 * @param {string} message
 */
function showTextError(message) {
  setText($("text-error"), message);
  textBox.setAttribute("aria-invalid", String(Boolean(message)));
  if (!message) return;
  textBox.focus({ preventScroll: true });
  $("typed").scrollIntoView({ block: "nearest" });
}

function emptyTextBox() {
  textBox.value = "";
  remember("sessionStorage", "typed", "");
}

/** @param {AbortSignal} signal */
async function fetchSample(signal) {
  const reply = await fetch("sample.jpg", { signal }).catch(() => null);
  if (!reply?.ok) throw new Unreachable();
  return reply.arrayBuffer();
}
