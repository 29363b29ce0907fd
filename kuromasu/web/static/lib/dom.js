// Helpers for finding and making elements. Text is only ever inserted as text, never as markup.

/** @typedef {Record<string, unknown>} Attributes A name that starts with "on" adds a listener. */
/** @typedef {Node | string | (Node | string)[]} Children */

/**
 * The element with this id, which must be of the given class.
 * @type {<T extends Element>(id: string, type: new () => T) => T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new TypeError(`#${id} is no ${type.name}`);
  return element;
}

/** @param {string} id */
export const $ = (id) => byId(id, HTMLElement);

/** @param {string} selector */
export const $$ = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/**
 * @type {<K extends keyof HTMLElementTagNameMap>(tag: K, attributes?: Attributes, ...children: Children[]) =>
 *   HTMLElementTagNameMap[K]}
 */
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Children[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {<T extends Element>(element: T, attributes: Attributes, children: Children[]) => T} */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...children.flat());
  return element;
}

/**
 * Sets only the attributes that differ, since each change makes the browser restyle the element.
 * @type {(element: Element, attributes: Attributes) => void}
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
}

/**
 * The names whose condition holds, as a class attribute.
 * @param {Record<string, unknown>} conditions
 */
export const classes = (conditions) =>
  Object.keys(conditions)
    .filter((name) => conditions[name])
    .join(" ");

/** @param {Record<string, unknown>} conditions By element id. */
export function showIf(conditions) {
  for (const [id, shown] of Object.entries(conditions)) byId(id, Element).toggleAttribute("hidden", !shown);
}

/**
 * Uses aria-disabled, since a button that is really disabled would drop the focus.
 * @param {Record<string, boolean>} conditions By element id.
 */
export function enableIf(conditions) {
  for (const [id, enabled] of Object.entries(conditions)) setAttributes($(id), { "aria-disabled": !enabled });
}

/**
 * Leaves unchanged text alone, since a screen reader would speak it again.
 * @type {(element: Element, text: string) => void}
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Replaces the children, and gives the focus back to the one with the same data-key.
 * @type {(parent: Element, children: Node[]) => void}
 */
export function refill(parent, children) {
  const key = parent.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  parent.replaceChildren(...children);
  if (key) focus(parent.querySelector(`[data-key="${CSS.escape(key)}"]`));
}

/** @param {Element | null | undefined} element */
export function focus(element) {
  if (element instanceof HTMLElement || element instanceof SVGElement) element.focus({ preventScroll: true });
}

/** If the focused element has gone, focuses the screen's default instead. */
export function keepFocus() {
  const isShown = (/** @type {Element} */ element) => element.getClientRects().length > 0;
  const focused = document.activeElement;
  if (focused && focused !== document.body && isShown(focused)) return;
  const within = document.querySelector("dialog[open]") ?? document;
  focus([...within.querySelectorAll("[data-default-focus]")].find(isShown));
}

/** @param {Event} event */
export const isInTextField = ({ target }) => target instanceof Element && target.matches("input, textarea, select");

/**
 * Hands a file to the browser's downloads.
 * @param {File} file
 */
export function saveFile(file) {
  const href = URL.createObjectURL(file);
  html("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} base64 */
export function decodeBase64(base64) {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index)).buffer;
}

/** @type {Record<string, Point>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(canvas: HTMLCanvasElement) => Promise<Blob>} */
export const jpegOf = (canvas) =>
  new Promise((resolve) => canvas.toBlob((blob) => resolve(blob ?? new Blob()), "image/jpeg", 0.85));
