// The banner that says how the last request ended.

import { $, html, setText, showIf } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { notice, showNotice } from "../lib/tasks.js";

/** @type {Notice | null} */
let drawn = null;

/** It moves into an open dialog, since all else is out of reach then. */
export function drawNotice() {
  const parent = document.querySelector("dialog[open] .notice-place") ?? $("notice-place");
  if ($("notice").parentNode !== parent) parent.append($("notice"));
  if (notice === drawn) return;
  drawn = notice;
  $("notice").className = `card ${notice?.plain ? "plain" : "bad"}`;
  showIf({ notice, "notice-action": notice?.action, "notice-more": notice?.details?.length });
  setText($("notice-text"), notice?.message ?? "");
  $("notice-details").replaceChildren(...(notice?.details ?? []).map((line) => html("li", {}, line)));
  $("notice-more").removeAttribute("open");
  if (notice?.action) setText($("notice-action"), say(notice.action.label));
}

export function listenToNotice() {
  $("notice-action").onclick = () => notice?.action?.run();
  $("dismiss").onclick = () => showNotice(null);
}
