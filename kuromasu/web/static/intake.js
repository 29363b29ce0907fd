// Every way in: the camera, a file, a drop, a paste, typing, and the sample.

import { Refusal } from "./api.js";
import { $ } from "./dom.js";
import { say, settings } from "./words.js";

/** `bring` gets a name, which is empty for text, and a function that fetches the bytes. */
export function listen(bring) {
  function takeFile(file) {
    let bytes; // a copy, since a phone may withdraw the file while it is still needed
    bring(file.name, async () => {
      if (file.size > settings.limit * 1e6) throw new Refusal(say("too-large", settings));
      return (bytes ??= await file.arrayBuffer().catch(() => Promise.reject(new Refusal(say("unreadable")))));
    });
  }
  const takeText = (text) => takeFile(new File([text], ""));

  function takeTransfer(event, transfer) {
    const text = transfer.getData("text/plain");
    // A spreadsheet adds a picture of the cells that it copies. Beside a true picture, any text is only its name.
    const cells = text.includes("\t") || (text && /<table\b/i.test(transfer.getData("text/html")));
    const file = cells ? null : transfer.files[0];
    if (!file && event.target.matches?.("input, textarea")) return;
    event.preventDefault();
    if (file) takeFile(file);
    else if (text.trim()) takeText(text);
  }

  for (const [button, input] of [[$("camera"), $("camera-file")], [$("choose"), $("chosen-file")]]) {
    button.onclick = () => input.click();
    input.onchange = () => {
      if (input.files.length) takeFile(input.files[0]);
      input.value = ""; // so that the same file can be chosen again
    };
  }
  $("typed").onsubmit = (event) => {
    event.preventDefault();
    takeText($("text").value);
  };
  $("text").onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) $("typed").requestSubmit();
  };
  keepDraft($("text"));
  $("sample").onclick = () =>
    bring("sample.jpg", async (signal) => {
      const reply = await fetch("sample.jpg", { signal }).catch(() => null);
      if (!reply?.ok) throw new Error(say("offline"));
      return reply.arrayBuffer();
    });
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

/** A half-typed grid outlasts a reload. */
function keepDraft(box) {
  try {
    box.value = sessionStorage.getItem("typed") ?? "";
    box.oninput = () => sessionStorage.setItem("typed", box.value);
  } catch {
    // a browser may forbid storage
  }
}
