// The reader's work in localStorage, one key for each thing, so that tabs rarely touch the same key.
// docs/site.md describes the format.
import { notify } from "./notice.js";
import { say, siteRoot } from "./settings.js";

const VERSION = 1;
const PREFIX = `dimred:${VERSION}:${siteRoot.pathname}:`; // Several books may share a server.

/** The value under a key, or null if there is none, it is damaged, or storage is blocked. */
export function load(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

/** Keep a value under a key; null forgets it. Tells the reader, once, if it cannot be kept. */
export function save(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    if (value === null || warned) return;
    warned = true;
    notify(say("unsaved"));
  }
}
let warned = false;

/** What follows `start` in each key that begins with it. */
export function keysAfter(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice((PREFIX + start).length));
  } catch {
    return [];
  }
}

/** Call back with a key's new value whenever another tab has changed it. */
export function watch(key, callback, signal) {
  const changed = (event) => event.key === PREFIX + key && callback(load(key));
  addEventListener("storage", changed, { signal });
  // A page that comes back from the browser's history has heard nothing meanwhile.
  addEventListener("pageshow", (event) => event.persisted && callback(load(key)), { signal });
}
