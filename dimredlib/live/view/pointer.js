// Drags, taps and arrow keys, reported in a panel's own coordinates. Python gives them meaning.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function locate(panel, event) {
  const box = panel.getBoundingClientRect();
  const zoom = panel.viewBox.baseVal.width / box.width;
  return { x: (event.clientX - box.left) * zoom, y: (event.clientY - box.top) * zoom };
}

/** Finger-sized targets overlap, so a press goes to the handle whose center is nearest. */
function nearestHandle(panel, at) {
  const offsets = [...panel.querySelectorAll("[data-handle]")].map((handle) => {
    const { e, f } = handle.transform.baseVal.getItem(0).matrix;
    return { handle, dx: e - at.x, dy: f - at.y };
  });
  const distance = ({ dx, dy }) => Math.hypot(dx, dy);
  return offsets.reduce((best, next) => (distance(next) <= distance(best) ? next : best));
}

export function watchPointer({ figure, send, stop }) {
  const stage = figure.querySelector(".dimred-stage");
  let grip = null;
  let dragged = false;

  const drag = ({ panel, handle, dx, dy }, event) => {
    const { x, y } = locate(panel, event);
    send({ type: "drag", handle: handle.dataset.handle, x: x + dx, y: y + dy });
  };
  const tap = (panel, event) =>
    send({ type: "tap", panel: Number(panel.dataset.panel), ...locate(panel, event) });
  const roaming = (panel) => {
    const handle = panel.querySelector("[data-anywhere]");
    return handle && { panel, handle, dx: 0, dy: 0 };
  };

  stage.addEventListener("pointerdown", (event) => {
    const panel = event.target.closest("[data-panel]");
    dragged = false;
    if (!panel || event.button > 0 || grip) return;
    if (event.target.closest("[data-handle]")) {
      grip = { panel, ...nearestHandle(panel, locate(panel, event)) };
    } else if (event.pointerType !== "touch" && (grip = roaming(panel))) {
      drag(grip, event);
    }
    if (!grip) return;
    grip.pointer = event.pointerId;
    dragged = true;
    stop();
    event.preventDefault();
    grip.handle.focus({ preventScroll: true, focusVisible: false });
    figure.classList.add("dragging");
    if (event.isTrusted) panel.setPointerCapture(event.pointerId);
  });

  stage.addEventListener("pointermove", (event) => {
    const panel = event.target.closest("[data-pointer=hover]");
    if (grip?.pointer === event.pointerId) drag(grip, event);
    else if (panel && !grip && event.pointerType === "mouse") tap(panel, event);
  });

  for (const type of ["pointerup", "pointercancel", "lostpointercapture"]) {
    stage.addEventListener(type, (event) => {
      // A touch is at first captured by the mark under it, which loses it to the panel.
      if (grip?.pointer !== event.pointerId) return;
      if (type === "lostpointercapture" && event.target !== grip.panel) return;
      grip = null;
      figure.classList.remove("dragging");
    });
  }

  // Safari ignores touch-action on SVG children, so this is what keeps the page from scrolling.
  stage.addEventListener(
    "touchstart",
    (event) => event.target.closest("[data-handle]") && event.preventDefault(),
    { passive: false },
  );

  stage.addEventListener("click", (event) => {
    const panel = event.target.closest("[data-panel]");
    if (!panel || dragged) return;
    if (panel.dataset.pointer) tap(panel, event);
    else if (roaming(panel)) drag(roaming(panel), event);
  });

  stage.addEventListener("keydown", (event) => {
    const { handle } = event.target.dataset;
    if (!handle || !ARROWS[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    stop();
    const [dx, dy] = ARROWS[event.key].map((step) => step * (event.shiftKey ? 5 : 1));
    send({ type: "nudge", handle, dx, dy });
  });
}
