// Addresses of figures: making them, and following the one in the page's fragment.
import { notify } from "./notice.js";
import { say, settings } from "./settings.js";

function withState(page, id, state) {
  const fragment = new URLSearchParams({ demo: id, v: settings.linkVersion, state });
  return new URL(`${page}#${fragment}`, location).href;
}

/** The optional parts of the view's host. */
export const linkTools = {
  link: (figure, payload) => withState(location.pathname, figure.id, payload),
  embed: ({ dataset: { demo } }, payload) => withState(`${settings.embeds}${demo}.html`, demo, payload),

  /** Go on presenting on the next or previous page that has scenes, if there is one. */
  turnPage(step) {
    const page = step > 0 ? settings.nextScenes : settings.previousScenes;
    if (page) location.assign(`${page}#present=${step}`);
    return Boolean(page);
  },
};

function present(step) {
  const deck = [...document.querySelectorAll(".dimred-demo:has([name=scene])")];
  history.replaceState(null, "", location.pathname);
  deck.at(step > 0 ? 0 : -1)?.dispatchEvent(new CustomEvent("dimred-present", { detail: step }));
}

function follow(send, address = location.href) {
  const link = new URLSearchParams(new URL(address).hash.slice(1));
  if (link.has("present")) return present(link.get("present") === "-1" ? -1 : 1);
  if (!link.has("demo")) return;
  const figures = [...document.querySelectorAll(".dimred-demo")];
  const figure = figures.find(({ id }) => id === link.get("demo"));
  if (!figure) return notify(say("unknownFigure"));

  for (const details of document.querySelectorAll("details")) details.open ||= details.contains(figure);
  if (self === top) figure.scrollIntoView(); // In a frame, it would scroll the page around it.
  figure.tabIndex = -1;
  if (self === top) figure.focus({ preventScroll: true, focusVisible: false });
  if (link.has("scene")) {
    if (figure.dataset.status === "loading") {
      figure.classList.add("awaiting");
      figure.addEventListener("dimred-frame", () => figure.classList.remove("awaiting"), { once: true });
    }
    send(figure, { type: "scene", value: link.get("scene") });
  } else if (link.has("v") || link.has("state")) {
    send(figure, { type: "link", version: link.get("v"), payload: link.get("state") });
  }
}

/** Follow the fragment now, and whenever it changes. */
export function followLinks(send) {
  follow(send);
  // By the time of the event, saving an edit may have taken the link out of the address bar.
  addEventListener("hashchange", ({ newURL }) => follow(send, newURL));
  // A second click on the same link changes no fragment, but should still set the scene.
  addEventListener("click", ({ target }) => {
    if (target.closest("a")?.href === location.href && location.hash.startsWith("#demo=")) follow(send);
  });
}
