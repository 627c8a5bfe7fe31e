// Plays a gesture as DOM events, one each display frame or as soon as the last is answered, and
// gives the milliseconds from each event to its new frame in the DOM.
async ({ selector, events }) => {
  const root = document.querySelector(selector);
  const widget = root.querySelector(".noUi-target"); // the slider of `interact`
  const picture = () => root.dataset.frame ?? root.querySelector("img")?.src;
  const pointer = (target, type, clientX, clientY) =>
    target.dispatchEvent(new PointerEvent(type, { bubbles: true, pointerId: 1, clientX, clientY }));
  root.scrollIntoView({ behavior: "instant" });

  const handle = events[0].handle && root.querySelector(`[data-handle="${events[0].handle}"]`);
  const panel = handle?.closest("[data-panel]");
  const box = panel?.getBoundingClientRect();
  if (handle) {
    const { left, top, width, height } = handle.firstChild.getBoundingClientRect();
    pointer(handle, "pointerdown", left + width / 2, top + height / 2);
  }

  function play({ name, value, x, y }) {
    if (widget) return widget.noUiSlider.set(value);
    const zoom = box?.width / 320;
    if (handle) return pointer(panel, "pointermove", box.left + x * zoom, box.top + y * zoom);
    const input = root.querySelector(`input[name="${name}"]`);
    input.value = value;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  const times = [];
  for (const event of events) {
    await new Promise((next) => requestAnimationFrame(() => setTimeout(next)));
    const before = picture();
    const answered = new Promise((done, fail) => {
      const observer = new MutationObserver(() => {
        if (!picture() || picture() === before) return;
        observer.disconnect();
        done(performance.now());
      });
      observer.observe(root, { attributes: true, childList: Boolean(widget), subtree: Boolean(widget) });
      setTimeout(() => fail(new Error(`No frame followed ${JSON.stringify(event)}`)), 30_000);
    });
    const start = performance.now();
    play(event);
    times.push((await answered) - start);
  }
  if (handle) pointer(panel, "pointerup", 0, 0);
  return times;
};
