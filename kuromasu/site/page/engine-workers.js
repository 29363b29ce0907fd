// One run of the engine: the worker with Python, and the worker that decodes files for it.

/** The workers have ended. The message is the key of a sentence that says why. */
export class Ended extends Error {}

export class EngineWorkers {
  isReady = false;
  hasEnded = false;
  #workers = ["engine", "media"].map(
    (name) => new Worker(new URL(`workers/${name}.js`, import.meta.url), { type: "module", name }),
  );
  #timeLimit = 0;
  /** @type {{resolve(message: any): void, reject(error: Error): void} | undefined} */
  #awaited;
  /** @type {Promise<unknown>} */
  ready = this.#nextMessage();

  constructor() {
    const [[engine, media], { port1, port2 }] = [this.#workers, new MessageChannel()];
    engine.postMessage(null, [port1]);
    media.postMessage(null, [port2]);
    engine.onerror = media.onerror = (event) => {
      console.error(event.message);
      this.end("site.failed");
    };
    engine.onmessage = ({ data }) => {
      this.isReady = true;
      clearTimeout(this.#timeLimit);
      if (data.seconds) this.#timeLimit = setTimeout(() => this.end("site.timeout"), 1000 * data.seconds);
      else this.#awaited?.resolve(data.reply);
    };
    this.ready.catch(() => {}); // A failure to start is told to the request that waits for it.
  }

  /**
   * The engine must be ready, and have no other request.
   * @type {(route: string, query: URLSearchParams, body: ArrayBuffer) => Promise<RouteReply>}
   */
  async request(route, query, body) {
    this.#workers[0].postMessage({ route, query: String(query), body }, [body]);
    const { status, type, headers, body: content } = await this.#nextMessage();
    return { status, body: new Blob([content], { type }), header: (name) => headers[name] ?? null };
  }

  /**
   * Nothing else can interrupt WebAssembly.
   * @param {string} reason
   */
  end(reason) {
    this.hasEnded = true;
    clearTimeout(this.#timeLimit);
    for (const worker of this.#workers) worker.terminate();
    this.#awaited?.reject(new Ended(reason));
  }

  #nextMessage() {
    return new Promise((resolve, reject) => {
      this.#awaited = { resolve, reject };
    });
  }
}
