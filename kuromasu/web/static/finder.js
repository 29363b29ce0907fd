// The viewfinder. One frame at a time goes to the server, and the next is taken only once its reply has come.
//
// An answer is drawn on the very frame that it was sent for, which then stands in for the live picture. So it cannot
// lag behind the grid, nor lie on a puzzle that the server has not seen.

import { $, $$, announce, enableIf, html, showIf, svg } from "./dom.js";
import { square } from "./geometry.js";
import { together } from "./shots.js";
import { lang, say } from "./words.js";

const SIDE = 1280; // pixels along a frame's longer side
const QUALITY = 0.85;
const STALE = 700; // milliseconds with no reply, after which the live picture comes back, bare
const PAUSE = 1000; // and after a failure
const CAMERA = { video: { facingMode: "environment", width: { ideal: SIDE }, height: { ideal: (SIDE * 3) / 4 } } };

/** Returns what closes it. `keep(arrival, command)` makes a saved puzzle, and `photo()` asks for a photo instead. */
export function openFinder({ keep, photo }) {
  const video = $("finder-live");
  const session = { viewer: crypto.getRandomValues(new Uint32Array(4)).join("-"), command: "read", frames: new Map(), best: [], count: 0 };
  let running = null;

  function stop() {
    running?.abort();
    for (const track of video.srcObject?.getTracks() ?? []) track.stop();
    video.srcObject = running = null;
    clear();
  }

  async function start() {
    const { signal } = (running = new AbortController());
    tell(say("finder.starting"));
    showIf({ "finder-photo": false, "finder-keep": true, "finder-commands": true });
    try {
      const stream = await navigator.mediaDevices.getUserMedia(CAMERA);
      if (signal.aborted) return stream.getTracks().forEach((track) => track.stop());
      video.srcObject = stream;
      stream.getTracks()[0].onended = () => fail("finder.no-camera");
      await video.play();
    } catch (error) {
      const denied = error.name === "NotAllowedError";
      return signal.aborted || fail(!isSecureContext ? "finder.insecure" : denied ? "finder.denied" : "finder.no-camera");
    }
    await watch(video, session, signal);
  }

  function fail(key) {
    stop();
    tell(say(key));
    showIf({ "finder-photo": true, "finder-keep": false, "finder-commands": false });
  }

  function choose(command) {
    session.command = command;
    for (const button of $$("[data-wanted]")) button.setAttribute("aria-pressed", button.dataset.wanted === command);
    clear();
  }

  const onVisibility = () => (document.hidden ? stop() : running || start());
  for (const button of $$("[data-wanted]")) button.onclick = () => choose(button.dataset.wanted);
  $("finder-photo").onclick = photo;
  $("finder-keep").onclick = () => session.best.length && keep(together(session.best, say("finder.name")), session.command);
  choose("read");
  enableIf({ "finder-keep": false });
  $("finder").showModal();
  document.addEventListener("visibilitychange", onVisibility);
  onVisibility();
  return () => {
    document.removeEventListener("visibilitychange", onVisibility);
    stop();
    $("finder").close();
  };
}

async function watch(video, session, signal) {
  const canvas = html("canvas");
  let stale;
  while (!signal.aborted) {
    const { command, viewer, frames } = session;
    const name = String(++session.count);
    try {
      const frame = await capture(video, canvas);
      const reply = await send(frame, { ticket: viewer, name, command, lang }, signal);
      if (signal.aborted) return;
      frames.set(name, frame);
      for (const held of frames.keys()) if (!reply.frames.includes(held)) frames.delete(held);
      session.best = reply.best.map((one) => frames.get(one)).filter(Boolean);
      enableIf({ "finder-keep": session.best.length > 0 });
      if (command === session.command) draw(reply, canvas);
      clearTimeout(stale);
      stale = setTimeout(() => signal.aborted || clear(), STALE);
    } catch (error) {
      if (signal.aborted) return;
      clear();
      tell(error.said ?? say("offline"));
      await new Promise((resume) => setTimeout(resume, PAUSE));
    }
  }
}

/** Waits for a frame that has not been sent yet. */
async function capture(video, canvas) {
  while (video.srcObject && (!video.videoWidth || video.currentTime === canvas.time)) await new Promise(requestAnimationFrame);
  const scale = Math.min(SIDE / Math.max(video.videoWidth, video.videoHeight), 1);
  Object.assign(canvas, { time: video.currentTime, width: video.videoWidth * scale, height: video.videoHeight * scale });
  canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY));
}

async function send(body, query, signal) {
  const reply = await fetch(`api/frame?${new URLSearchParams(query)}`, { method: "POST", body, signal });
  if (reply.ok) return reply.json();
  const isRecord = reply.headers.get("Content-Type")?.includes("json");
  throw { said: isRecord ? (await reply.json())[0].message : await reply.text() };
}

function draw({ status, text, lattice, unseen, shapes }, frame) {
  const { width, height } = frame;
  const rim = lattice && [...lattice[0], ...lattice.map((line) => line.at(-1)), ...[...lattice.at(-1)].reverse(), ...lattice.map(([first]) => first).reverse()];
  $("finder-marks").setAttribute("viewBox", `0 0 ${width} ${height}`);
  $("finder-marks").replaceChildren(
    ...(rim ? [svg("polygon", { class: "rim", points: rim })] : []),
    ...unseen.map(([row, col]) => svg("polygon", { class: "unseen", points: square(lattice, row, col, 0.9) })),
    ...(shapes ?? []).map((shape) => svg("path", { ...shape, "fill-rule": "evenodd" })),
  );
  if (shapes) Object.assign($("finder-frame"), { width, height }).getContext("2d").drawImage(frame, 0, 0);
  showIf({ "finder-frame": shapes });
  tell(text, status);
}

function clear() {
  $("finder-marks").replaceChildren();
  showIf({ "finder-frame": false });
}

function tell(text, status = "") {
  $("finder").dataset.status = status;
  announce($("finder-text"), text.replace(/(\d) x (\d)/g, "$1 × $2"));
}
