// The site as a host of the view: each figure talks to its own session in the worker.
import { linkTools } from "./links.js";
import * as python from "./python.js";
import { keepWork } from "./saved.js";
import { mount } from "./view.js";

const BUSY = 600; // ms after the reader's last move during which unseen figures wait

const mounted = new Map(); // from a figure to its {key, view, send}
const unopened = new Map(); // from a figure to the function that sends its first request
let lastKey = 0;
let lastUse = -BUSY;
let opening = false;

function distanceFromScreen(figure) {
  if (figure.matches(".presenting")) return 0;
  const { top, bottom, height } = figure.getBoundingClientRect();
  return height ? Math.max(0, top - innerHeight, -bottom) : Number.MAX_VALUE;
}

/** Open figures one at a time, nearest first, so that those which are live keep answering. */
async function openInTurn() {
  if (opening) return;
  opening = true;
  while (unopened.size) {
    const idle = await python.request({}).catch(() => null);
    const [next] = [...unopened.keys()].sort((a, b) => distanceFromScreen(a) - distanceFromScreen(b));
    if (!idle || !next) continue;
    if (distanceFromScreen(next) && performance.now() - lastUse < BUSY) {
      await new Promise((resume) => setTimeout(resume, BUSY / 4));
    } else {
      unopened.get(next)();
      unopened.delete(next);
    }
  }
  opening = false;
}

function mountFigure(figure) {
  const key = ++lastKey;
  let first = []; // Events for the first frame, so that the default never flashes up before them.
  let work;

  function request(message, bytes, onProgress) {
    const ask = (events) =>
      python.request({ figure: key, id: figure.id, message: { ...message, events } }, bytes, onProgress);
    if (!message.open) {
      lastUse = performance.now();
      return ask(message.events);
    }
    return new Promise((resolve) => {
      unopened.set(figure, () => resolve(ask(first ? [...(work?.restoring() ?? []), ...first] : [])));
      openInTurn();
    });
  }

  const view = mount(figure, { request, ...linkTools });
  if (figure.parentNode.matches("[data-saved]")) work = keepWork(view);
  figure.addEventListener("dimred-frame", () => (first = null), { once: true });
  const send = (event) => (first && unopened.has(figure) ? first.push(event) : view.send(event));
  mounted.set(figure, { key, view, send });
}

/** Send a figure an event, if it is on the page. */
export const sendEvent = (figure, event) => mounted.get(figure)?.send(event);

/** Make the figures in an element live. */
export function mountFigures(container) {
  const figures = container.querySelectorAll(".dimred-demo");
  if (figures.length) python.start();
  for (const figure of figures) if (!mounted.has(figure)) mountFigure(figure);
}

/** Let go of the figures in an element that is about to be emptied. */
export function unmountFigures(container) {
  for (const figure of container.querySelectorAll(".dimred-demo")) {
    const { key, view } = mounted.get(figure);
    view.destroy();
    mounted.delete(figure);
    unopened.delete(figure);
    python.request({ figure: key }).catch(() => {});
  }
}

python.lifecycle.addEventListener("start", () => mounted.forEach(({ view }) => view.reconnect()));
python.lifecycle.addEventListener("end", ({ detail }) => {
  unopened.clear();
  mounted.forEach(({ view }) => view.fail(detail));
});
