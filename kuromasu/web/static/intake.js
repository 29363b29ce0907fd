// Every way in: the camera, a file, a drop, a paste, typing, and the sample.

import { Refusal } from "./api.js";
import { isArchive } from "./archive.js";
import { $ } from "./dom.js";
import { exportAll, importFrom } from "./recent.js";
import { say, settings } from "./words.js";

function arrival(file, shot = false) {
  let bytes; // a copy, since a phone may withdraw the file while it is still needed
  async function fetchBytes() {
    if (file.size > settings.limit * 1e6) throw new Refusal(say("too-large", settings));
    return (bytes ??= await file.arrayBuffer().catch(() => Promise.reject(new Refusal(say("unreadable")))));
  }
  return { name: file.name, shot, fetchBytes };
}

/** `bring` gets a list of arrivals, and `addShot` one more of the puzzle in view. */
export function listen(bring, addShot) {
  async function takeFiles(files) {
    if (files.length === 1 && (await isArchive(files[0]))) importFrom(files[0]);
    else bring(files.map((file) => arrival(file)));
  }
  const takeText = (text) => bring([arrival(new File([text], ""))]);

  function takeTransfer(event, transfer) {
    const text = transfer.getData("text/plain");
    // A spreadsheet adds a picture of the cells that it copies. Beside a true picture, any text is only its name.
    const cells = text.includes("\t") || (text && /<table\b/i.test(transfer.getData("text/html")));
    const files = cells ? [] : [...transfer.files];
    if (!files.length && event.target.matches?.("input, textarea")) return;
    event.preventDefault();
    if (files.length) takeFiles(files);
    else if (text.trim()) takeText(text);
  }

  for (const [button, input, take] of [
    [$("camera"), $("camera-file"), ([file]) => bring([arrival(file, true)])],
    [$("add-shot"), $("shot-file"), ([file]) => addShot(arrival(file, true))],
    [$("choose"), $("chosen-file"), takeFiles],
    [$("import"), $("imported-file"), ([file]) => importFrom(file)],
  ]) {
    button.onclick = () => input.click();
    input.onchange = () => {
      if (input.files.length) take([...input.files]);
      input.value = ""; // so that the same file can be chosen again
    };
  }
  $("export").onclick = exportAll;
  $("typed").onsubmit = (event) => {
    event.preventDefault();
    bring([{ ...arrival(new File([$("text").value], "")), opened: emptyBox }]);
  };
  $("text").onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) $("typed").requestSubmit();
  };
  keepDraft($("text"));
  $("sample").onclick = () => bring([{ name: "sample.jpg", fetchBytes: fetchSample }]);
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

async function fetchSample(signal) {
  const reply = await fetch("sample.jpg", { signal }).catch(() => null);
  if (!reply?.ok) throw new Error(say("offline"));
  return reply.arrayBuffer();
}

/** What was typed is now a saved puzzle, and the next starts afresh. */
function emptyBox() {
  $("text").value = "";
  $("text").dispatchEvent(new Event("input"));
}

/** A half-typed grid outlasts a reload. */
function keepDraft(box) {
  try {
    box.value = sessionStorage.getItem("typed") ?? "";
    box.oninput = () => sessionStorage.setItem("typed", box.value);
  } catch {
    // a browser may forbid storage
  }
}
