// The page's sentences, which come from the same catalogues as the commands'.

import { loadSettings } from "../engine.js";
import { $, $$ } from "./dom.js";
import { Unreachable } from "./errors.js";
import { recall, remember } from "./preferences.js";

export const settings = await loadSettings();

const languages = Object.keys(settings.words);
const preferred = [recall("localStorage", "lang") ?? "", ...navigator.languages.map((tag) => tag.slice(0, 2))];
export let lang = preferred.find((code) => languages.includes(code)) ?? languages[0];

/** @type {(key: string, values?: Record<string, unknown>) => string} */
export const say = (key, values = {}) =>
  settings.words[lang][key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/** @param {unknown} error */
export function messageOf(error) {
  if (error instanceof Unreachable) return say("offline");
  return error instanceof Error ? error.message : String(error);
}

/**
 * The engine writes sizes for a terminal, as "9 x 9". Here they get a times sign, and never break across lines.
 * @param {string} text
 */
export const withTimesSigns = (text) => text.replace(/(\d) [x×] (\d)/g, "$1\u00a0×\u00a0$2");

export function switchLanguage() {
  lang = otherLanguage();
  remember("localStorage", "lang", lang);
  translate();
}

/** Fills in the fixed texts of index.html. */
export function translate() {
  document.documentElement.lang = lang;
  for (const element of $$("[data-say]")) element.textContent = say(element.dataset.say ?? "");
  for (const element of $$("[data-say-label]")) {
    const label = say(element.dataset.sayLabel ?? "");
    element.setAttribute("aria-label", label);
    if (element.matches("button")) element.title = label;
  }
  $("language").lang = otherLanguage();
}

function otherLanguage() {
  return languages[(languages.indexOf(lang) + 1) % languages.length];
}
