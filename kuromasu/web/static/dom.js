// Making elements. Text only ever goes in as text.

export const $ = (id) => document.getElementById(id);
export const $$ = (selector) => [...document.querySelectorAll(selector)];

export const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function filled(element, attributes = {}, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.flat());
  return element;
}

/** Sets only the attributes that differ, as each costs the browser a new look at the element. */
export function update(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}

/** Shows just those of the elements whose condition holds. */
export function showIf(conditions) {
  for (const [id, shown] of Object.entries(conditions)) $(id).toggleAttribute("hidden", !shown);
}

// A button that is truly disabled would drop the focus.
export function enableIf(conditions) {
  for (const [id, enabled] of Object.entries(conditions)) $(id).setAttribute("aria-disabled", !enabled);
}

// A screen reader speaks at every change, so the same words are not written again.
export function announce(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Replaces the children, and gives the focus back to the one with the same data-key. */
export function refill(parent, children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...children);
  if (key) parent.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

/** If what had the focus is gone, the heart of the screen takes it. */
export function keepFocus() {
  const isShown = (element) => element.getClientRects().length > 0;
  if (document.activeElement !== document.body && isShown(document.activeElement)) return;
  const within = document.querySelector("dialog[open]") ?? document;
  [...within.querySelectorAll("[data-heart]")].find(isShown)?.focus({ preventScroll: true });
}

/** Hands a file to the browser's downloads. */
export function save(file) {
  const href = URL.createObjectURL(file);
  html("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function bytesOf(base64) {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index)).buffer;
}

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
