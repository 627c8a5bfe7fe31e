// Full screen for the lecture hall. Figures hand over by DOM events, since in Jupyter each has
// its own copy of this module.

const CLICKER = { PageDown: 1, PageUp: -1 };

export function presentTools({ figure, send, say, stop, sentences, signal }, host) {
  const isOn = () => figure.classList.contains("presenting");

  // The top layer escapes JupyterLab's containment, and needs no Fullscreen API (iPhones lack it).
  function raise() {
    if (!figure.showPopover) return;
    figure.removeAttribute("popover");
    figure.popover = "manual";
    figure.showPopover();
  }

  function show() {
    figure.closest("details")?.setAttribute("open", "");
    figure.classList.add("presenting");
    raise();
    figure.tabIndex = -1;
    figure.focus({ preventScroll: true, focusVisible: false });
  }

  function hide() {
    figure.classList.remove("presenting");
    figure.removeAttribute("popover");
  }

  function enter() {
    show();
    if (!document.fullscreenElement) document.documentElement.requestFullscreen?.().catch(() => {});
  }

  function leave() {
    hide();
    if (document.fullscreenElement) document.exitFullscreen();
    figure.scrollIntoView({ block: "start" });
    figure.querySelector("[name=present]").focus({ preventScroll: true });
  }

  /** The figures that a clicker visits. A demo that is on the page twice has its scenes once. */
  function deck() {
    const figures = [...document.querySelectorAll(".dimred-demo:has([name=scene])")].filter(
      (other) => other.getClientRects().length,
    );
    const standsFor = ({ dataset }) => [figure, ...figures].find((other) => other.dataset.demo === dataset.demo);
    return figures.filter((other) => standsFor(other) === other);
  }

  async function advance(step) {
    if (figure.matches(".awaiting")) return; // An impatient press would skip a question unseen.
    stop();
    const { beyond } = await send({ type: "advance", value: step });
    if (!beyond || !isOn()) return;
    const figures = deck();
    const next = figures[figures.indexOf(figure) + beyond];
    if (next) {
      hide();
      next.dispatchEvent(new CustomEvent("dimred-present", { detail: beyond }));
    } else if (!host.turnPage?.(beyond)) {
      say(beyond > 0 ? sentences.last : sentences.first);
    }
  }

  figure.addEventListener("dimred-present", async ({ detail }) => {
    figure.classList.add("awaiting");
    show();
    await send({ type: "advance", value: detail, enter: true });
    figure.classList.remove("awaiting");
  });

  function trapTab(event) {
    const stops = [...figure.querySelectorAll("button, input, select, a[href], [data-handle]")].filter(
      (element) => element.getClientRects().length,
    );
    const [edge, other] = event.shiftKey ? [stops[0], stops.at(-1)] : [stops.at(-1), stops[0]];
    const short = event.shiftKey ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
    const { activeElement } = document; // perhaps a part that scrolls, which is a stop of the browser's own
    if (figure.contains(activeElement) && edge.compareDocumentPosition(activeElement) & short) return false;
    other.focus();
    return true;
  }

  function onKey(event) {
    if (!isOn() || event.defaultPrevented) return;
    if (event.key === "F5") show(); // A clicker's "start" button must not reload the page.
    else if (CLICKER[event.key]) advance(CLICKER[event.key]);
    else if (event.key === "Escape") leave();
    else if (event.key !== "Tab" || !trapTab(event)) return;
    event.preventDefault();
    event.stopPropagation();
  }
  window.addEventListener("keydown", onKey, { capture: true, signal });

  const onFullscreen = () => isOn() && (document.fullscreenElement ? show() : leave());
  document.addEventListener("fullscreenchange", onFullscreen, { signal });

  return { present: enter, leave, next: () => advance(1), previous: () => advance(-1) };
}
