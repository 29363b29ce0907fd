/**
 * Frees a large buffer now, where the browser can. Left to the garbage collector, several photos would pile up.
 * @param {ArrayBuffer} buffer
 */
export function discard(buffer) {
  buffer.transfer?.(0);
}
