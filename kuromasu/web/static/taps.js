// One double tap is one action. Its second half would act again, or land on whatever the first half has opened.

const SOON = 350; // milliseconds
const NEAR = 24; // pixels

let byMouse = false;
let last = null;

/** A mouse's clicks are counted by the system. Not every phone counts taps. */
function isSecond({ detail, timeStamp, clientX, clientY }) {
  if (byMouse) return detail % 2 === 0;
  const second = last && timeStamp - last.timeStamp < SOON && Math.hypot(clientX - last.x, clientY - last.y) < NEAR;
  last = second ? null : { timeStamp, x: clientX, y: clientY };
  return second;
}

addEventListener("pointerdown", ({ pointerType }) => (byMouse = pointerType === "mouse"), true);
addEventListener(
  "click",
  (event) => {
    const isTap = event.detail && event.isTrusted && !event.target.closest("label, input, textarea, select");
    if (!isTap || !isSecond(event)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);
