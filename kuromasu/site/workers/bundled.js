// The third-party files that payload.py bundles. The service worker serves them from the device.

/** @param {string} name */
export const addressOf = (name) => new URL(`../engine/${name}`, import.meta.url).href;

/** @type {(name: string) => Promise<any>} */
export const importBundled = (name) => import(addressOf(name));

/** @param {string} name */
export const bytesOf = async (name) => new Uint8Array(await (await fetch(addressOf(name))).arrayBuffer());
