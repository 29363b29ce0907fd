// The requests under way, their progress, and the one notice that says how the last of them ended.

import { $$ } from "./dom.js";
import { Refusal } from "./errors.js";
import { messageOf, say } from "./i18n.js";

/** @type {Map<string, {controller: AbortController, background: boolean}>} By kind. */
const running = new Map();

/** @type {Notice | null} */
export let notice = null;
export const taskListeners = { changed() {} };

/** @param {string} [kind] */
export const isRunning = (kind) => (kind ? running.has(kind) : running.size > 0);

/** Whether the user is waiting for a task, as they are not for one in the background. */
export const isWaiting = () => [...running.values()].some(({ background }) => !background);

/** @param {Notice | null} next */
export function showNotice(next) {
  notice = next;
  taskListeners.changed();
}

/**
 * Runs `work` in place of any other task of its kind. A failure becomes the notice, whose Try again repeats the work,
 * and a success clears it. A task in the background leaves the notice alone, so the board never moves under a finger.
 * @type {(kind: string, title: string, work: (task: Task) => Promise<unknown>, background?: boolean) => Promise<void>}
 */
export async function runTask(kind, title, work, background = false) {
  running.get(kind)?.controller.abort();
  const controller = new AbortController();
  const earlier = notice;
  running.set(kind, { controller, background });
  taskListeners.changed();
  try {
    await work(background ? silentTask(controller.signal) : visibleTask(controller.signal));
    if (notice === earlier && !notice?.lasting && !background) notice = null;
  } catch (error) {
    const action = error instanceof Refusal ? null : { label: "retry", run: () => runTask(kind, title, work) };
    if (!controller.signal.aborted && !background) notice = { kind, message: `${title}: ${messageOf(error)}`, action };
  }
  if (running.get(kind)?.controller === controller) running.delete(kind);
  taskListeners.changed();
}

/**
 * Stops the tasks of these kinds, and withdraws the offer to try them again.
 * @param {string[]} kinds
 */
export function cancelTasks(...kinds) {
  for (const kind of kinds) {
    running.get(kind)?.controller.abort();
    running.delete(kind);
  }
  if (notice?.kind && kinds.includes(notice.kind)) notice = null;
}

/** @type {(signal: AbortSignal) => Task} */
export const silentTask = (signal) => ({ signal, describe() {}, progress() {} });

/** @type {(signal: AbortSignal) => Task} */
function visibleTask(signal) {
  let description = say("working.read");
  return {
    signal,
    describe(text) {
      description = text;
      showProgress(text);
    },
    progress(stage, share) {
      const percent = Math.floor(100 * (share ?? 0));
      showProgress(stage === "working" ? description : say(stage, { percent }), share);
    },
  };
}

/** @type {(text: string, share?: number) => void} */
function showProgress(text, share) {
  for (const element of $$(".progress-text")) element.textContent = text;
  for (const bar of $$("progress")) {
    if (share === undefined) bar.removeAttribute("value");
    else bar.setAttribute("value", String(share));
  }
}
