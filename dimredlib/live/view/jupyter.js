// The Jupyter host: requests travel to the kernel as the widget's custom messages.
import { mount } from "./view.js";

const PATIENCE = 8000; // ms of silence before the figure says so; a busy kernel may yet answer
const PIECE = 2 ** 20; // bytes of a file in one message; the server hangs up on more than 10 MB

function render({ model, el }) {
  el.innerHTML = model.get("_figure");
  const figure = el.firstElementChild;
  const me = Math.random().toString(36).slice(2); // a widget may have several views
  let count = 0;
  let pending = null;
  let watchdog;

  const watch = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => view.fail(view.sentences.silent), PATIENCE);
  };

  const request = (message, bytes, onProgress) =>
    new Promise((resolve) => {
      pending = { id: `${me}-${count++}`, resolve, onProgress };
      watch();
      // The kernel holds the demo, so it needs no description of it.
      const content = { ...message, open: undefined, id: pending.id };
      try {
        for (let at = 0; at < bytes?.length; at += PIECE) {
          model.send({ id: pending.id, piece: true }, undefined, [bytes.slice(at, at + PIECE).buffer]);
        }
        model.send(content);
      } catch {
        throw new Error(JSON.parse(figure.dataset.sentences).silent);
      }
    });

  function receive({ id, reply, progress, stale }) {
    if (id !== pending?.id || stale) {
      if (stale || reply?.edited) view.send({ type: "refresh" });
    } else if (progress) {
      watch();
      pending.onProgress(...progress);
    } else {
      clearTimeout(watchdog);
      pending.resolve(reply);
    }
  }

  model.on("msg:custom", receive);
  const view = mount(figure, { request });
  return () => {
    clearTimeout(watchdog);
    model.off("msg:custom", receive);
    view.destroy();
  };
}

export default { render };
