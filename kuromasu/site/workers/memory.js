const { port1: drain, port2 } = new MessageChannel();
port2.close();

/**
 * Frees a large buffer now, by sending it to a closed port. Left to the garbage collector, several photos would pile up.
 * In Chromium, `buffer.transfer(0)` does not free the buffer of an ImageData or of a reply.
 * @param {ArrayBuffer} buffer
 */
export function discard(buffer) {
  drain.postMessage(null, [buffer]);
}
