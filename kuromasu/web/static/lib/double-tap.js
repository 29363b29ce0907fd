// Makes a double tap one action. Its second click would act again, or land on whatever the first one has opened.
// Controls that are meant to be tapped in quick succession, such as Undo, have the attribute data-repeats.

const INTERVAL_MS = 350;
const DISTANCE_PX = 24;

let byMouse = false;
/** @type {MouseEvent | null} */
let firstTap = null;

/**
 * The system counts a mouse's clicks, but not every phone counts taps.
 * @param {MouseEvent} event
 */
function isSecondClick(event) {
  if (byMouse) return event.detail % 2 === 0;
  const isSecond =
    firstTap !== null &&
    event.timeStamp - firstTap.timeStamp < INTERVAL_MS &&
    Math.hypot(event.clientX - firstTap.clientX, event.clientY - firstTap.clientY) < DISTANCE_PX;
  firstTap = isSecond ? null : event;
  return isSecond;
}

/** @param {MouseEvent} event */
function dropSecondClick(event) {
  const { target } = event;
  const mayRepeat = target instanceof Element && target.closest("label, input, textarea, select, [data-repeats]");
  if (!event.detail || !event.isTrusted || mayRepeat || !isSecondClick(event)) return;
  event.preventDefault();
  event.stopPropagation();
}

export function guardAgainstDoubleTaps() {
  addEventListener("pointerdown", ({ pointerType }) => (byMouse = pointerType === "mouse"), true);
  addEventListener("click", dropSecondClick, true);
}
