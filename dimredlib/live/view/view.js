// One live figure. It keeps one request in flight and merges what arrives meanwhile, so a drag
// never queues up. A host is `{request(message, bytes, onProgress), link?, embed?, retry?}`.
import { saveFile, watchFiles } from "./files.js";
import { watchInputs } from "./inputs.js";
import { patchPart, syncInputs } from "./patch.js";
import { watchPointer } from "./pointer.js";
import { presentTools } from "./present.js";
import { shareTools } from "./share.js";

const QUIET = 700; // ms without a frame before a screen reader hears the finding
const SLOW = 60; // ms of waiting before the progress bar shows

/** Whether the later event makes the earlier one pointless. */
const supersedes = (later, earlier) =>
  ["input", "drag", "refresh"].includes(later.type) &&
  ["type", "name", "key", "handle"].every((field) => later[field] === earlier[field]);

export function mount(figure, host) {
  const find = (name) => figure.querySelector(`.dimred-${name}`);
  const [message, progress, finding, stage] = ["message", "progress", "finding", "stage"].map(find);
  const retry = figure.querySelector(".dimred-status [name=retry]");
  const parts = [...figure.querySelectorAll("[data-part]")];
  const sentences = JSON.parse(figure.dataset.sentences);
  const spec = JSON.parse(figure.dataset.spec);
  const lifetime = new AbortController();

  let queue = []; // of {event, bytes, waiting}
  let flight = null;
  let opened = false;
  let last = null; // the newest reply
  let file = null; // kept for a Python that has to start again
  let announcement;

  function say(sentence) {
    if (message.textContent !== sentence) message.textContent = sentence;
    find("copy").hidden = true;
  }

  function fail(reason) {
    figure.dataset.status = "error";
    say(sentences.failed.replace("{reason}", () => reason));
    retry.hidden = false;
    stop();
  }

  function stop() {
    if (!view.playing) return;
    view.playing = null;
    figure.querySelector("[data-interval][aria-pressed=true]")?.setAttribute("aria-pressed", "false");
  }

  /** Queue an event; the promise gives the reply to the request that carried it. */
  function send(event, bytes) {
    if (["scene", "link"].includes(event.type)) stop();
    return new Promise((resolve) => {
      const merged = queue.length && supersedes(event, queue.at(-1).event) ? queue.pop() : null;
      queue.push({ event, bytes, waiting: [...(merged?.waiting ?? []), resolve] });
      flush();
    });
  }

  async function flush() {
    if (flight || lifetime.signal.aborted || (opened && !queue.length)) return;
    const fileAt = queue.findIndex(({ bytes }) => bytes);
    const batch = opened ? queue.splice(0, fileAt < 0 ? queue.length : fileAt + 1) : [];
    const request = { events: batch.map(({ event }) => event), have: last?.serial };
    if (!opened) Object.assign(request, { open: spec, have: null });
    const mine = (flight = { batch });
    const slow = setTimeout(() => opened && showProgress(), SLOW);
    let reply;
    try {
      reply = await host.request(request, batch.at(-1)?.bytes, showProgress);
    } catch (error) {
      reply = { error: error.message, unanswered: true };
    }
    clearTimeout(slow);
    if (flight !== mine) return; // Python was restarted meanwhile
    flight = null;
    delete progress.dataset.on;
    if (reply.unanswered) return interrupt(batch, reply.error);
    if (reply.accepted) file = batch.at(-1);
    if (reply.error) {
      fail(reply.error);
      syncInputs(figure, isPending);
    } else {
      // The opening frame of a restarted Python would wipe the picture that is being restored.
      const restoring = queue.some(({ replay }) => replay);
      if (!restoring) show(reply, batch);
      opened = true;
    }
    for (const { waiting } of batch) waiting.forEach((resolve) => resolve(reply));
    if (opened) flush();
  }

  /** Python is gone. What the reader did is kept for its return. */
  function interrupt(batch, reason) {
    queue.unshift(...batch);
    opened = false;
    fail(reason);
    replay();
  }

  function replay() {
    queue = queue.filter((item) => !item.replay);
    if (!last) return;
    const restore = { event: { type: "restore", state: last.state } };
    const items = file ? [file, restore] : [restore];
    queue.unshift(...items.map((item) => ({ ...item, waiting: [], replay: true })));
    last = { ...last, serial: null };
  }

  function reconnect() {
    if (flight) queue.unshift(...flight.batch);
    flight = null;
    opened = false;
    figure.dataset.status = "loading";
    retry.hidden = true;
    say(sentences.loading);
    replay();
    flush();
  }

  function showProgress(share, sentence = "") {
    const [bar, words] = progress.children;
    progress.dataset.on = "";
    words.textContent = sentence;
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
  }

  const isPending = (input) =>
    input === view.composing ||
    queue.some(({ event }) => event.name === input.name && event.key === input.dataset.key);

  function show(reply, batch) {
    const focused = figure.contains(document.activeElement);
    for (const part of parts) patchPart(part, reply.parts[part.dataset.part]);
    for (const [name, value] of Object.entries(reply.shape)) {
      if (stage.getAttribute(name) !== value) stage.setAttribute(name, value);
    }
    syncInputs(figure, isPending);
    if (focused && !figure.contains(document.activeElement)) {
      finding.tabIndex = -1; // the focused element has gone, so the keyboard goes on from here
      finding.focus({ preventScroll: true });
    }
    // A notice outlives frames that the reader did not cause, such as the one after a link.
    if (reply.notice || reply.edited || figure.dataset.status !== "live") say(reply.notice ?? "");
    if (reply.download) saveFile(reply.download.name, new Blob([reply.download.text]));
    last = reply;
    retry.hidden = true;
    if (figure.dataset.status !== "live") figure.dataset.status = "live";
    figure.dataset.frame = Number(figure.dataset.frame) + 1;
    clearTimeout(announcement);
    if (batch.length) announcement = setTimeout(announce, QUIET);
    const { state, saved, edited } = reply;
    figure.dispatchEvent(new CustomEvent("dimred-frame", { bubbles: true, detail: { state, saved, edited } }));
  }

  function announce() {
    const [announcer, words] = [find("announcer"), finding.firstChild.textContent];
    if (announcer.textContent !== words) announcer.textContent = words;
  }

  // The finding never shrinks at one width, so the controls below it hold still under a finger.
  let width;
  const steady = new ResizeObserver(([{ contentRect }]) => {
    const held = contentRect.width === width ? parseFloat(finding.style.minHeight) || 0 : 0;
    width = contentRect.width;
    finding.style.minHeight = `${Math.max(held, contentRect.height)}px`;
  });
  steady.observe(finding.firstChild);

  function destroy() {
    stop();
    lifetime.abort();
    steady.disconnect();
  }

  const { signal } = lifetime;
  const view = { figure, sentences, signal, send, say, stop, fail, reconnect, destroy };
  view.tools = {
    ...shareTools(view, host),
    ...presentTools(view, host),
    retry: () => (opened || !host.retry ? reconnect() : host.retry()),
  };
  say(sentences.loading);
  flush();
  for (const watch of [watchInputs, watchPointer, watchFiles]) watch(view);
  return view;
}
