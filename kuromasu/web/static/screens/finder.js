// The viewfinder. One frame at a time goes to the engine, and the next is taken only when its reply has come.
//
// An answer is drawn on the very frame that it was made for, which then stands in for the live picture. So it cannot
// lag behind the grid. When that frame is no longer current, the answer goes, and so do its words.

import { ruler } from "../board/figures.js";
import { readFrame } from "../engine.js";
import { $, $$, byId, enableIf, html, jpegOf, setText, showIf, svg } from "../lib/dom.js";
import { boundingBox, perimeter, pitch, square } from "../lib/geometry.js";
import { lang, messageOf, say, withTimesSigns } from "../lib/i18n.js";
import { closeScreen } from "../lib/route.js";
import { silentTask } from "../lib/tasks.js";
import { uploadOfShots } from "../model/shots.js";

const FRAME_SIDE_PX = 1280;
const CAMERA = {
  video: { facingMode: "environment", width: { ideal: FRAME_SIDE_PX }, height: { ideal: 0.75 * FRAME_SIDE_PX } },
};

const STALL_MS = 1000; // After this long with no reply, the live picture comes back bare.
const OLDEST_FRAME_MS = 2000; // A reply about an older frame is not shown at all.
const GIVE_UP_MS = 20_000; // A request that takes longer is abandoned for a new frame.
const RETRY_MS = 1000;

const dialog = byId("finder", HTMLDialogElement);
const video = byId("finder-live", HTMLVideoElement);
const still = byId("finder-frame", HTMLCanvasElement);
const overlay = byId("finder-marks", SVGSVGElement);

class Viewfinder {
  command = "read";
  /** @type {Blob[]} The frames that would make the best saved puzzle. */
  best = [];
  /** While it is paused, the answered frame stays, so that the user can lower the phone and read. */
  paused = false;
  #ticket = crypto.getRandomValues(new Uint32Array(4)).join("-");
  /** @type {Map<string, Blob>} The frames that the engine still uses, by name. */
  #frames = new Map();
  #frameCount = 0;
  #stallTimer = 0;
  /** @type {AbortController | null} */
  #running = null;

  async start() {
    if (this.#running) return;
    this.#running = new AbortController();
    const { signal } = this.#running;
    this.#clear(say("finder.starting"));
    showIf({ "finder-photo": false, "finder-actions": true, "finder-commands": true });
    try {
      const stream = await navigator.mediaDevices.getUserMedia(CAMERA);
      if (signal.aborted) return stopTracks(stream);
      video.srcObject = stream;
      stream.getTracks()[0].onended = () => this.#fail("finder.no-camera");
      await video.play();
    } catch (error) {
      const isDenied = error instanceof DOMException && error.name === "NotAllowedError";
      if (!signal.aborted)
        this.#fail(!isSecureContext ? "finder.insecure" : isDenied ? "finder.denied" : "finder.no-camera");
      return;
    }
    await this.#watch(signal);
  }

  stop() {
    this.#running?.abort();
    if (video.srcObject instanceof MediaStream) stopTracks(video.srcObject);
    video.srcObject = this.#running = null;
    this.#clear();
  }

  /** @param {string} command */
  choose(command) {
    this.command = command;
    dialog.dataset.command = command;
    for (const button of $$("[data-wanted]"))
      button.setAttribute("aria-pressed", String(button.dataset.wanted === command));
    if (this.#running) this.#clear();
  }

  togglePause() {
    if (this.paused) return this.#clear();
    if (still.hidden) return;
    clearTimeout(this.#stallTimer);
    this.#setPaused(true);
  }

  /** @param {boolean} paused */
  #setPaused(paused) {
    this.paused = paused;
    setText($("finder-pause"), say(paused ? "finder.resume" : "finder.pause"));
    showIf({ "finder-paused": paused });
  }

  /** @param {string} key */
  #fail(key) {
    this.stop();
    showText(say(key));
    showIf({ "finder-photo": true, "finder-actions": false, "finder-commands": false });
  }

  /** Goes back to the bare live picture. */
  #clear(text = say("finder.looking")) {
    clearTimeout(this.#stallTimer);
    this.#setPaused(false);
    overlay.replaceChildren();
    showIf({ "finder-frame": false });
    enableIf({ "finder-pause": false });
    showText(text);
  }

  /** @param {AbortSignal} signal */
  async #watch(signal) {
    const canvas = html("canvas");
    let lastTime = -1;
    while (!signal.aborted) {
      if (this.paused || !video.videoWidth || video.currentTime === lastTime) {
        await new Promise(requestAnimationFrame);
        continue;
      }
      lastTime = video.currentTime;
      try {
        await this.#answerFrame(canvas, signal);
      } catch (error) {
        const timedOut = error instanceof DOMException;
        if (!signal.aborted && !this.paused) this.#clear(timedOut ? say("finder.slow") : messageOf(error));
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      }
    }
  }

  /** @type {(canvas: HTMLCanvasElement, signal: AbortSignal) => Promise<void>} */
  async #answerFrame(canvas, signal) {
    const [command, name, takenAt] = [this.command, String(++this.#frameCount), performance.now()];
    capture(canvas);
    const query = new URLSearchParams({ ticket: this.#ticket, name, command, lang });
    const reply = await withTimeout(signal, (task) => readFrame(canvas, query, task));
    if (reply.frames.includes(name)) this.#frames.set(name, await jpegOf(canvas));
    if (signal.aborted || this.paused) return;
    for (const held of this.#frames.keys()) if (!reply.frames.includes(held)) this.#frames.delete(held);
    this.best = reply.best.flatMap((one) => this.#frames.get(one) ?? []);
    enableIf({ "finder-keep": this.best.length > 0 });
    if (command !== this.command) return;
    if (performance.now() - takenAt > OLDEST_FRAME_MS) return this.#clear(say("finder.slow"));
    drawReply(reply, canvas);
    clearTimeout(this.#stallTimer);
    // A hint takes time to read, so it outlasts a short stall. Its own frame stays with it.
    this.#stallTimer = setTimeout(() => this.#clear(), reply.status === "hint" ? OLDEST_FRAME_MS : STALL_MS);
  }
}

/**
 * Opens the viewfinder, and returns what closes it.
 * @param {(upload: Upload, command: string) => void} keep Makes a saved puzzle of what it has seen.
 */
export function openFinder(keep) {
  const finder = new Viewfinder();
  const followVisibility = () => (document.hidden ? finder.stop() : finder.start());
  for (const button of $$("[data-wanted]")) button.onclick = () => finder.choose(button.dataset.wanted ?? "read");
  $("finder-pause").onclick = () => finder.togglePause();
  $("finder-photo").onclick = () => {
    closeScreen();
    $("camera-file").click();
  };
  $("finder-keep").onclick = () => {
    if (!finder.best.length) return;
    closeScreen();
    keep({ ...uploadOfShots(finder.best, say("finder.name")), isAimed: true }, finder.command);
  };
  finder.choose("read");
  enableIf({ "finder-keep": false });
  dialog.showModal();
  document.addEventListener("visibilitychange", followVisibility);
  followVisibility();
  return () => {
    document.removeEventListener("visibilitychange", followVisibility);
    finder.stop();
    dialog.close();
  };
}

/** @param {MediaStream} stream */
function stopTracks(stream) {
  for (const track of stream.getTracks()) track.stop();
}

/**
 * Runs a request that is abandoned if it stalls. AbortSignal.any would do this, but Safari has had it only since 17.4.
 * While the static site's engine downloads or starts, that is shown, and the time does not count.
 * @type {<T>(signal: AbortSignal, work: (task: Task) => Promise<T>) => Promise<T>}
 */
function withTimeout(signal, work) {
  const controller = new AbortController();
  const abort = () => controller.abort();
  let timer = 0;
  /** @type {Task["progress"]} */
  function progress(stage, share = 0) {
    if (stage.startsWith("site.")) {
      clearTimeout(timer);
      timer = 0;
      showText(say(stage, { percent: Math.floor(100 * share) }));
    } else timer ||= setTimeout(abort, GIVE_UP_MS);
  }
  signal.addEventListener("abort", abort);
  return work({ ...silentTask(controller.signal), progress }).finally(() => {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
  });
}

/** @param {HTMLCanvasElement} canvas */
function capture(canvas) {
  const scale = Math.min(FRAME_SIDE_PX / Math.max(video.videoWidth, video.videoHeight), 1);
  const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.floor(side * scale));
  contextOfSize(canvas, width, height)?.drawImage(video, 0, 0, width, height);
}

/**
 * Setting a canvas's size allocates it afresh, even if the size is the same.
 * @type {(canvas: HTMLCanvasElement, width: number, height: number) => CanvasRenderingContext2D | null}
 */
function contextOfSize(canvas, width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d", { alpha: false, willReadFrequently: true });
  context?.clearRect(0, 0, width, height);
  return context;
}

/** @type {(reply: FrameReply, frame: HTMLCanvasElement) => void} */
function drawReply({ status, text, lattice, unseen, shapes }, frame) {
  // A long hint leaves little room for the picture, so under a hint the picture is cropped to the grid.
  const isHint = lattice && shapes && status === "hint";
  const box = isHint ? boundingBox(perimeter(lattice), pitch(lattice)) : [0, 0, frame.width, frame.height];
  const [left, top, width, height] = box.map(Math.round);
  overlay.setAttribute("viewBox", [left, top, width, height].join(" "));
  overlay.replaceChildren();
  if (lattice) {
    overlay.append(
      svg("polygon", { class: "rim", points: perimeter(lattice) }),
      ...unseen.map(([row, col]) => svg("polygon", { class: "unseen", points: square(lattice, { row, col }, 0.9) })),
      svg("g", { class: "shapes" }, ...(shapes ?? []).map((shape) => svg("path", shape))),
      ...(shapes && /r\d+c\d+/.test(text) ? [svg("g", { class: "ruler" }, ruler(lattice))] : []),
    );
  }
  if (shapes) contextOfSize(still, width, height)?.drawImage(frame, -left, -top);
  showIf({ "finder-frame": shapes });
  enableIf({ "finder-pause": Boolean(shapes) });
  showText(text, status);
}

/** @type {(text: string, status?: string) => void} */
function showText(text, status = "") {
  dialog.dataset.status = status;
  setText($("finder-text"), withTimesSigns(text));
}
