// The requests under way, and the one notice that tells how the last of them failed.

const running = new Map(); // by kind: the means to stop it

/** {message, kind?, action?: {label, run}, plain?, lasting?}. The next success clears it, unless it is lasting. */
export let notice = null;
export const listeners = { changed() {} };

export const isRunning = (kind) => (kind ? running.has(kind) : running.size > 0);

export function tell(news) {
  notice = news;
  listeners.changed();
}

/** Does `work(signal)` in place of any other task of its kind. If it fails, Try again does the very same. */
export async function attempt(kind, title, work) {
  running.get(kind)?.abort();
  const [task, earlier] = [new AbortController(), notice];
  running.set(kind, task);
  listeners.changed();
  try {
    await work(task.signal);
    if (notice === earlier && !notice?.lasting) notice = null;
  } catch (error) {
    const action = error.final ? null : { label: "retry", run: () => attempt(kind, title, work) };
    if (!task.signal.aborted) notice = { kind, message: `${title}: ${error.message}`, action };
  }
  if (running.get(kind) === task) running.delete(kind);
  listeners.changed();
}

/** Gives up tasks of these kinds, and the offer to try them again. */
export function cancel(...kinds) {
  for (const kind of kinds) {
    running.get(kind)?.abort();
    running.delete(kind);
  }
  if (kinds.includes(notice?.kind)) notice = null;
}
