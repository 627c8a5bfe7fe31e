// The page's end of the worker: requests, restarts, and noticing that it has died.
import { say, settings, siteRoot } from "./settings.js";

/** Dispatches "start" for each new worker, and "end" (detail: a sentence) when one dies. */
export const lifecycle = new EventTarget();

/** The reason that a request was given up: the reader stopped Python. */
export class Stopped extends Error {}

const pending = new Map();
let worker = null;
let lastId = 0;

/** Start Python, unless it is running. */
export function start() {
  if (worker) return;
  const self = (worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
  const lock = `dimred-worker-${Math.random()}`;
  const died = (sentence) => {
    if (worker !== self) return;
    end(new Error(sentence));
    lifecycle.dispatchEvent(new CustomEvent("end", { detail: sentence }));
  };
  const missing = (url) => died(say("missing", { file: new URL(url).pathname.split("/").pop() }));

  self.onerror = () => missing(new URL("worker.js", import.meta.url));
  self.onmessage = ({ data }) => {
    const asked = pending.get(data.id);
    if (data.reply) {
      pending.delete(data.id);
      asked?.resolve(JSON.parse(data.reply));
    } else if (data.progress) asked?.onProgress?.(...JSON.parse(data.progress));
    else if (data.locked) navigator.locks.request(lock, () => died(say("died")));
    else if (data.died.file) missing(data.died.file);
    else {
      console.warn(data.died.error);
      died(say("died"));
    }
  };
  const { python, edition, language } = settings;
  self.postMessage({ runtime: `${siteRoot}runtime/`, python, edition, language, lock });
  lifecycle.dispatchEvent(new Event("start"));
}

function end(reason) {
  worker?.terminate();
  worker = null;
  for (const { reject } of pending.values()) reject(reason);
  pending.clear();
}

/** End whatever Python is doing. Nothing gentler stops a loop in a worker. */
export function stop() {
  end(new Stopped(say("stopped")));
}

/** Send a request to dimredlib/live/worker.py, starting Python if need be, and await its reply. */
export function request(message, bytes, onProgress) {
  start();
  return new Promise((resolve, reject) => {
    pending.set(++lastId, { resolve, reject, onProgress });
    worker.postMessage({ id: lastId, text: JSON.stringify(message), bytes: bytes ?? undefined });
  });
}
