// Keeps one version of the site on the device, and serves it with no network.
//
// Every file is stored under the hash of its content, and is checked against it. So an interrupted download goes on
// from the files that it has, and a new version fetches only what has changed. A new version takes over only once it is
// whole and every tab of the old one has closed, which is the browser's own rule for a service worker.
//
// The build puts `BUILD` and the xz decoder before this script.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const { XzReadableStream } = Reflect.get(self, "xz-decompress");
const FILES = `kuromasu files ${scope}`; // Caches belong to the origin, which may have other copies of the site.
const INBOX = `kuromasu inbox ${scope}`;
const DOWNLOADS_AT_ONCE = 3;
const STALL_MS = 30_000;
const news = new BroadcastChannel(FILES);

/** @param {SiteFile} file */
const keyOf = ({ hash }) => `${scope}stored/${hash}`;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
// A page asks to be taken over after a hard reload. That fails while this worker is still installing.
worker.addEventListener("message", (event) => event.waitUntil(worker.clients.claim().catch(() => {})));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (!request.url.startsWith(scope)) return;
  const path = request.url.slice(scope.length).replace(/[?#].*/, "") || "index.html";
  if (path.startsWith("mailbox/")) event.respondWith(mailbox(path, request));
  else if (path === "share" && request.method === "POST") event.respondWith(receiveShared(request));
  else if (path === "version") event.respondWith(new Response(BUILD.version));
  else if (Object.hasOwn(BUILD.files, path)) event.respondWith(serve(BUILD.files[path]));
});

async function install() {
  const cache = await caches.open(FILES);
  const stored = new Set((await cache.keys()).map(({ url }) => url));
  const files = Object.values(BUILD.files);
  const missing = files.filter((file) => !stored.has(keyOf(file))).sort((a, b) => a.size - b.size);
  const bytesOf = (/** @type {SiteFile[]} */ some) => some.reduce((sum, { size }) => sum + size, 0);
  const total = bytesOf(files);
  let received = total - bytesOf(missing);

  async function takeTurns() {
    for (let file = missing.pop(); file; file = missing.pop()) {
      const content = await download(file, (count) => {
        received += count;
        news.postMessage({ share: received / total });
      });
      await cache.put(keyOf(file), new Response(content));
    }
  }
  // One failure does not stop the other downloads, so that the next try has less to do.
  for (const outcome of await Promise.allSettled(Array.from({ length: DOWNLOADS_AT_ONCE }, takeTurns))) {
    if (outcome.status === "fulfilled") continue;
    if (outcome.reason?.name === "QuotaExceededError") news.postMessage({ isFull: true });
    throw outcome.reason;
  }
}

async function activate() {
  const cache = await caches.open(FILES);
  const wanted = new Set(Object.values(BUILD.files).map(keyOf));
  // A still newer version may have begun to store its own files. It clears up when its turn comes.
  const isLatest = !worker.registration.installing && !worker.registration.waiting;
  for (const { url } of isLatest ? await cache.keys() : []) if (!wanted.has(url)) await cache.delete(url);
  await worker.clients.claim();
}

/** @type {(file: SiteFile, onBytes?: (count: number) => void) => Promise<ArrayBuffer>} */
async function download({ from, hash, isPacked }, onBytes) {
  const stalled = new AbortController();
  const watch = () => setTimeout(() => stalled.abort(), STALL_MS);
  let timer = watch();
  const counter = new TransformStream({
    transform(chunk, output) {
      clearTimeout(timer);
      timer = watch();
      onBytes?.(chunk.length);
      output.enqueue(chunk);
    },
  });
  const { ok, body } = await fetch(from, { cache: "no-store", signal: stalled.signal });
  if (!ok || !body) throw new Error(`${from} is not on the host`);
  const sent = await new Response(body.pipeThrough(counter)).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", sent));
  if (btoa(String.fromCharCode(...digest)) !== hash) throw new Error(`${from} is not of this version`);
  if (!isPacked) return sent;
  return new Response(new XzReadableStream(new Blob([sent]).stream())).arrayBuffer();
}

/**
 * A static host sends no policy, and a worker does not inherit its page's. So the policy is added here.
 * @param {SiteFile} file
 */
async function serve(file) {
  const stored = await caches.match(keyOf(file), { cacheName: FILES });
  const policy = file.type.startsWith("text/html") ? BUILD.pagePolicy : BUILD.workerPolicy;
  const headers = { "Content-Type": file.type, "Content-Security-Policy": policy };
  return new Response(stored?.body ?? (await download(file)), { headers });
}

/**
 * Holds what another app has shared until the page takes it.
 * @param {Request} request
 */
async function receiveShared(request) {
  const [form, inbox] = await Promise.all([request.formData(), caches.open(INBOX)]);
  const files = form.getAll("files").filter((file) => file instanceof File && file.size);
  const text = [...new Set([form.get("text"), form.get("url")])].filter(Boolean).join("\n");
  const kept = new FormData();
  for (const file of files) kept.append("file", file);
  if (!files.length) kept.append("text", text); // Beside a picture, any text is only its caption.
  await inbox.put(`${scope}inbox/${crypto.randomUUID()}`, new Response(kept));
  return Response.redirect(scope, 303);
}

/** @type {Map<string, (letter?: Response) => Response | undefined>} The side that came first, by the letter's name. */
const waiting = new Map();

/**
 * Python cannot await, so it waits for the media worker in a synchronous GET, which that worker's POST answers.
 * Shared memory would need headers that a static host does not send. Either side may come first.
 * @type {(name: string, request: Request) => Promise<Response>}
 */
async function mailbox(name, request) {
  const isSender = request.method === "POST";
  const letter = isSender ? new Response(await request.arrayBuffer(), { headers: request.headers }) : undefined;
  const other = waiting.get(name);
  waiting.delete(name);
  if (other) return other(letter) ?? new Response();
  return new Promise((resolve) => {
    waiting.set(name, (received) => {
      resolve(received ?? new Response());
      return letter;
    });
  });
}
