// Where the user is, tied to the browser's history: {} is the start, {book} a file, and {book, screen} lies over it.

const PATIENCE = 3000; // milliseconds for the browser to go back, which it may do only inside a frame

export let route = history.state ?? {};

let changed = () => {};
let queue = Promise.resolve(); // the page changes at once; the history follows, one move at a time
let arrived = null;

export function follow(listener) {
  changed = listener;
  addEventListener("popstate", ({ state }) => {
    if (arrived) return arrived();
    route = state ?? {};
    changed();
  });
  return changed();
}

export function go(next, { replace = false } = {}) {
  move(next, () => (replace ? history.replaceState(next, "") : history.pushState(next, "")));
}

export function openScreen(screen, more) {
  go({ book: route.book, screen, ...more }, { replace: Boolean(route.screen) });
}

/** As Back does, so that Forward opens it again. */
export function closeScreen() {
  if (!route.screen) return;
  move({ book: route.book }, async () => {
    await new Promise((resolve) => {
      arrived = resolve;
      setTimeout(resolve, PATIENCE);
      history.back();
    });
    arrived = null;
  });
}

function move(next, inHistory) {
  route = next;
  queue = queue.then(inHistory).catch(() => {}); // Safari refuses a burst of moves
  changed();
}
