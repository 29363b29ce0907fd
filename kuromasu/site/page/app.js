// Adds the engine's download and the system's Share sheet to the page.

import "./main.js";
import { download, INBOX, installed } from "./installation.js";
import { $, byId, setText, showIf } from "./lib/dom.js";
import { say } from "./lib/i18n.js";
import { uploadOf } from "./model/uploads.js";
import { openUploads } from "./screens/opening.js";

function drawDownload() {
  const { stage, share } = download;
  showIf({ "engine-download": stage !== "done", "engine-bar": stage !== "site.unsupported" });
  if (stage !== "done") setText($("engine-text"), say(stage, { percent: Math.floor(100 * share) }));
  byId("engine-bar", HTMLProgressElement).value = share;
}

/** Opens what the service worker has received from other apps. */
async function openShared() {
  const inbox = await caches.open(INBOX);
  const uploads = [];
  const keys = await inbox.keys();
  for (const key of keys) {
    for (const shared of (await (await inbox.match(key))?.formData())?.values() ?? []) {
      if (shared)
        uploads.push(shared instanceof File ? uploadOf(shared, shared.name) : uploadOf(new Blob([shared]), ""));
    }
  }
  if (uploads.length) openUploads(uploads);
  await Promise.all(keys.map((key) => inbox.delete(key)));
}

download.addEventListener("change", drawDownload);
$("language").addEventListener("click", drawDownload);
drawDownload();
installed.then((isInstalled) => (isInstalled ? openShared() : undefined));
