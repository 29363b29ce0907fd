// Gets the site onto the device. The service worker downloads it, and the engine cannot start until that is done.

const [FIRST_RETRY_MS, LAST_RETRY_MS] = [2000, 60_000];
const KEEP_ALIVE_MS = 5000;

const ROOT = new URL("..", import.meta.url).href;
const VERSION = new URL(".", import.meta.url).href.slice(ROOT.length, -1);
export const INBOX = `kuromasu inbox ${ROOT}`;

/** It fires "change" as the download goes on. */
export const download = Object.assign(new EventTarget(), {
  /** @type {"site.fetching" | "site.interrupted" | "site.full" | "site.unsupported" | "done"} */
  stage: navigator.serviceWorker?.controller ? "done" : "site.fetching",
  share: 0,
});

/** @param {Partial<typeof download>} changes */
const report = (changes) => Object.assign(download, changes).dispatchEvent(new Event("change"));

/** Resolves to whether the engine's files are at hand. It waits for as long as it takes the network to come back. */
export const installed = install().then(
  () => report({ stage: "done" }),
  () => !report({ stage: "site.unsupported" }),
);

async function install() {
  const { serviceWorker } = navigator;
  new BroadcastChannel(`kuromasu files ${ROOT}`).onmessage = ({ data: { share, isFull } }) => {
    if (download.stage !== "done") report(isFull ? { stage: "site.full" } : { stage: "site.fetching", share });
  };
  for (let delay = FIRST_RETRY_MS; !isControlled(); delay = Math.min(2 * delay, LAST_RETRY_MS)) {
    const { share } = download;
    await tryOnce(serviceWorker);
    if (isControlled()) break;
    if (download.share > share) delay = FIRST_RETRY_MS;
    if (download.stage !== "site.full") report({ stage: "site.interrupted" });
    await new Promise((resume) => {
      setTimeout(resume, delay);
      addEventListener("online", resume, { once: true });
    });
  }
  // The host may have changed version since this page came from it. The page's work is stored, and outlasts a reload.
  if ((await (await fetch("version")).text()) === VERSION) return;
  location.reload();
  await new Promise(() => {});
}

/** Another site's service worker, higher up on the same host, does not count. */
function isControlled() {
  return navigator.serviceWorker.controller?.scriptURL === `${ROOT}service-worker.js`;
}

/**
 * Ends when the service worker has taken the page over, or has failed. It throws if the browser allows none.
 * @param {ServiceWorkerContainer} container
 */
async function tryOnce(container) {
  const registration = await container.register("service-worker.js").catch((error) => {
    if (!(error instanceof TypeError)) throw error; // A TypeError is a failure of the network.
  });
  const worker = registration?.active ?? registration?.waiting ?? registration?.installing;
  if (!worker || isControlled()) return;
  // A message asks an active worker to take over, and keeps Firefox from stopping one that is still downloading.
  worker.postMessage("claim");
  const timer = setInterval(() => worker.postMessage("claim"), KEEP_ALIVE_MS);
  await new Promise((resolve) => {
    container.oncontrollerchange = resolve;
    worker.onstatechange = () => worker.state === "redundant" && resolve(null);
  });
  clearInterval(timer);
}
