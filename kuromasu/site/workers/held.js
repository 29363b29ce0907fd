// The PDFs and the videos that are open. Python names each by its handle.

/** @type {Held[]} */
const held = [];

/** @type {<T extends Held>(opened: T) => number} */
export const hold = (opened) => held.push(opened) - 1;

/** @type {(handle: number) => any} */
export const heldBy = (handle) => held[handle];

export function closeAll() {
  for (const opened of held.splice(0)) opened.close();
}
