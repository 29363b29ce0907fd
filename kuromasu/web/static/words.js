// The page's sentences, from the same catalogues as the commands'.

import { $$ } from "./dom.js";

export const settings = await (await fetch("api/settings")).json();

const languages = Object.keys(settings.words);
const wanted = [remembered(), ...navigator.languages.map((tag) => tag.slice(0, 2))];
export let lang = wanted.find((code) => languages.includes(code)) ?? languages[0];

export const say = (key, values = {}) => settings.words[lang][key].replace(/\{(\w+)\}/g, (_, name) => values[name]);

export function switchLanguage() {
  lang = otherLanguage();
  remembered(lang);
  translate();
}

export function translate() {
  document.documentElement.lang = lang;
  for (const element of $$("[data-say]")) element.textContent = say(element.dataset.say);
  for (const element of $$("[data-say-label]")) element.setAttribute("aria-label", say(element.dataset.sayLabel));
  document.getElementById("language").lang = otherLanguage();
}

function otherLanguage() {
  return languages[(languages.indexOf(lang) + 1) % languages.length];
}

function remembered(choice) {
  try {
    if (choice) localStorage.setItem("lang", choice);
    return localStorage.getItem("lang");
  } catch {
    return null; // a browser may forbid storage
  }
}
