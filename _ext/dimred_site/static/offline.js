// "Save for offline": registers the service worker, shows progress, and offers each new edition.
import { button, element, notify } from "./notice.js";
import { say, siteRoot } from "./settings.js";

const action = button(say("save"));
const bar = element("progress", { hidden: true, ariaLabel: say("save") });
const status = element("p", { role: "status" });
const panel = element("div", { className: "dimred-offline" }, action, bar, status);
document.getElementById("book-tools").append(panel);

const workers = navigator.serviceWorker;

function show(state, sentence = "") {
  panel.dataset.state = state;
  status.textContent = sentence;
  bar.hidden = state !== "saving";
  action.ariaDisabled = state === "saving";
  action.textContent = say(state === "saved" ? "remove" : "save");
}

async function registration() {
  const found = await workers.getRegistration(siteRoot);
  return found?.scope === siteRoot.href ? found : undefined;
}

/** Workbox names its cache after the scope. */
const cacheName = async () =>
  (await caches.keys()).find((name) => name.startsWith("dimred-") && name.endsWith(siteRoot.href));

/** Whether a service worker gets through its installation, that is, stores every file. */
const installs = (worker) =>
  new Promise((resolve) => {
    const settle = () => worker.state !== "installing" && resolve(worker.state !== "redundant");
    worker.addEventListener("statechange", settle);
    settle();
  });

async function save() {
  show("saving", say("saving", { percent: 0 }));
  bar.value = 0;
  let timer;
  try {
    const totals = await fetch(`${siteRoot}offline.json`, { cache: "no-cache" });
    const { files, bytes } = await totals.json();
    timer = setInterval(async () => {
      const name = await cacheName();
      const stored = name ? (await (await caches.open(name)).keys()).length : 0;
      bar.value = stored / files;
      if (timer) status.textContent = say("saving", { percent: 10 * Math.floor(10 * bar.position) });
    }, 250);
    const { installing, waiting, active } = await workers.register(`${siteRoot}service-worker.js`);
    if (!(await installs(installing ?? waiting ?? active))) throw new Error("not installed");
    await workers.ready;
    navigator.storage?.persist?.();
    show("saved", say("savedNow", { megabytes: Math.round(bytes / 1e6) }));
  } catch {
    show("failed", say("saveFailed"));
  } finally {
    timer = clearInterval(timer);
  }
}

async function remove() {
  await (await registration())?.unregister();
  await caches.delete(await cacheName());
  show("unsaved");
}

/** Offer an edition that has been stored beside the one in use. */
async function offer(worker) {
  if (!worker || !(await installs(worker))) return;
  const accept = button(say("reload"), () => {
    accept.disabled = true;
    changeEdition();
  });
  notify(say("newEdition"), accept);
}

/** Ask the newest stored edition to take over, until it has. That reloads the page. */
async function changeEdition() {
  const found = await registration();
  if (!found?.waiting) return location.reload();
  found.waiting.postMessage({ type: "SKIP_WAITING" });
  // Chromium puts the change off for minutes if a request, say for a part of Python, reaches the
  // old worker just as it stops. Only a navigation makes it try again, so make one out of sight.
  setTimeout(() => {
    const src = document.querySelector("link[rel=icon]").href;
    document.body.append(element("iframe", { src, hidden: true, onload: changeEdition }));
  }, 1000);
}

async function resume() {
  const found = await registration();
  if (found?.active) {
    show("saved", say("saved"));
    offer(found.waiting ?? found.installing);
    found.addEventListener("updatefound", () => offer(found.installing));
    found.update().catch(() => {}); // There may be no network, which is the point.
  } else if (found) save(); // The reader has turned the page while the book was being saved.
}

if (workers) {
  // Every open page follows a change of edition, so that none mixes old files with new.
  let controlled = Boolean(workers.controller);
  workers.addEventListener("controllerchange", () => {
    if (controlled) location.reload();
    controlled = true;
  });
  action.onclick = () => {
    if (panel.dataset.state === "saved") remove();
    else if (panel.dataset.state !== "saving") save();
  };
  resume().catch(() => {}); // With storage blocked there is nothing to resume; saving will say so.
} else action.onclick = () => show("failed", say("insecure"));
