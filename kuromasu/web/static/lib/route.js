// Where the user is, tied to the browser's history: {} is the start screen, {book} is an open file, and
// {book, screen} is a screen over that file.

const BACK_TIMEOUT_MS = 3000; // If Back moves only a frame's history, no popstate event ever comes.

/** @type {Route} */
export let route = history.state ?? {};

/** @type {() => unknown} */
let onChange = () => {};
let historyQueue = Promise.resolve(); // The page changes at once, and the history follows one move at a time.
/** @type {(() => void) | null} */
let onOwnBack = null;

/**
 * Calls the listener now, and whenever the route changes.
 * @param {() => Promise<void>} listener
 */
export function watchRoute(listener) {
  onChange = listener;
  addEventListener("popstate", ({ state }) => {
    if (onOwnBack) return onOwnBack();
    route = state ?? {};
    onChange();
  });
  return listener();
}

/** @param {Route} next */
export function go(next, { replace = false } = {}) {
  move(next, () => (replace ? history.replaceState(next, "") : history.pushState(next, "")));
}

/** @type {(screen: string, cell?: string) => void} */
export function openScreen(screen, cell) {
  go({ book: route.book, screen, cell }, { replace: Boolean(route.screen) });
}

/** Closes the screen as Back does, so that Forward opens it again. */
export function closeScreen() {
  if (!route.screen) return;
  move({ book: route.book }, async () => {
    await new Promise((resolve) => {
      onOwnBack = () => resolve(null);
      setTimeout(resolve, BACK_TIMEOUT_MS);
      history.back();
    });
    onOwnBack = null;
  });
}

/** @type {(next: Route, updateHistory: () => void | Promise<void>) => void} */
function move(next, updateHistory) {
  route = next;
  historyQueue = historyQueue.then(updateHistory).catch(() => {}); // Safari refuses a burst of moves.
  onChange();
}
