// Uses the static site in a frame, in any browser and with no driver. It reports each outcome to the test's host.

const frame = document.body.appendChild(document.createElement("iframe"));
Object.assign(frame, { width: 360, height: 740, allow: "camera" });
const find = (selector) => frame.contentDocument?.querySelector(selector);
const report = (name, outcome) => fetch(`/report?${new URLSearchParams({ name, outcome })}`);
const given = async (name) => new File([await (await fetch(`/${name}`)).blob()], name);

async function until(condition) {
  for (let tries = 0; !condition(); tries++) {
    const notice = find("#notice.bad:not([hidden]) #notice-text")?.textContent;
    if (notice || tries > 1800) throw new Error(notice ?? `gave up on ${condition}`);
    await new Promise((resume) => setTimeout(resume, 100));
  }
}

async function open() {
  await new Promise((resolve) => Object.assign(frame, { onload: resolve, src: location.hash.slice(1) }));
  await until(() => find("body.started"));
}

/** Opens a file, runs a command, and gives the status with the number of cells that the answer shades. */
async function run(name, command) {
  const [files, input] = [new DataTransfer(), find("#chosen-file")];
  files.items.add(await given(name));
  input.files = files.files;
  input.dispatchEvent(new Event("change"));
  await until(() => frame.contentDocument.title.startsWith(name) && find("body[aria-busy=false]"));
  find(`[data-command=${command}]`).click();
  await until(() => find("[aria-busy=false] #play-area:not([data-status=read])"));
  const shaded = frame.contentDocument.querySelectorAll("[aria-label*='should be: Shaded']");
  return `${find("#play-area").dataset.status} ${shaded.length}`;
}

async function download() {
  let name;
  frame.contentWindow.HTMLAnchorElement.prototype.click = function () {
    name = this.download;
  };
  find("#download").click();
  await until(() => find("#download-dialog[open]"));
  find("#save").click();
  await until(() => name && !find("#download-dialog[open]"));
  return name;
}

async function viewfinder() {
  const picture = await createImageBitmap(await given("frame.jpg"));
  const canvas = Object.assign(document.createElement("canvas"), { width: picture.width, height: picture.height });
  const draw = () => canvas.getContext("2d").drawImage(picture, 0, 0);
  draw();
  setInterval(draw, 100);
  const mediaDevices = { getUserMedia: async () => canvas.captureStream() };
  Object.defineProperty(frame.contentWindow.navigator, "mediaDevices", { value: mediaDevices });
  find("#point").click();
  await until(() => find("#finder[open]"));
  find("[data-wanted=solve]").click();
  await until(() => find("#finder-marks path"));
  return frame.contentDocument.querySelectorAll("#finder-marks path").length;
}

const STEPS = {
  install: () => open().then(() => until(() => frame.contentWindow.navigator.serviceWorker.controller)),
  offline: open,
  photo: () => run("photo.jpg", "solve"),
  picture: download,
  check: () => run("puzzlink-one-mistake.png", "check"),
  pdf: () => run("four-puzzles.pdf", "solve"),
  document: download,
  video: () => run("video.mp4", "solve"),
  viewfinder,
};
for (const [name, step] of Object.entries(STEPS)) {
  find("#dismiss")?.click();
  await report(name, await step().then((outcome) => outcome ?? "done", String));
}
await report("end", "done");
