// Every way in: the camera, a file, a drop, a paste, typing, and the sample.

import { $ } from "./dom.js";
import { say, settings } from "./words.js";

/** `open` gets a Blob and its name; `refuse` gets a message. */
export function listen(open, refuse) {
  async function takeFile(file) {
    if (file.size > settings.limit * 1e6) return refuse(say("too-large", settings));
    // A copy, since a phone may withdraw the file while it is still needed.
    const bytes = await file.arrayBuffer().catch(() => null);
    return bytes ? open(new Blob([bytes]), file.name) : refuse(say("unreadable"));
  }
  const takeText = (text) => takeFile(new File([text], "puzzle.txt"));

  function takeTransfer(event, transfer) {
    const text = transfer.getData("text/plain");
    const inField = event.target.matches?.("input, textarea");
    if (!transfer.files.length && (inField || !text.trim())) return;
    event.preventDefault();
    if (transfer.files.length) takeFile(transfer.files[0]);
    else takeText(text);
  }

  for (const [button, input] of [[$("camera"), $("camera-file")], [$("choose"), $("chosen-file")]]) {
    button.onclick = () => input.click();
    input.onchange = async () => {
      if (input.files.length) await takeFile(input.files[0]);
      input.value = ""; // so that the same file can be chosen again
    };
  }
  $("typed").onsubmit = (event) => {
    event.preventDefault();
    takeText($("text").value);
  };
  $("text").onkeydown = (event) => {
    const isLink = /^\S*[:?]\S+$/.test($("text").value.trim()); // in a grid, Enter starts the next row
    if (event.key === "Enter" && (isLink || event.ctrlKey || event.metaKey)) $("typed").onsubmit(event);
  };
  $("sample").onclick = async () => {
    const sample = await fetch("sample.jpg").then((reply) => (reply.ok ? reply.blob() : null), () => null);
    if (sample) open(sample, "sample.jpg");
    else refuse(say("offline"));
  };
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
