// Keeps the state of a figure, such as a problem's answers, over reloads and between tabs.
import { settings } from "./settings.js";
import { load, save, watch } from "./storage.js";

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const isObject = (value) => value?.constructor === Object;

/** `theirs`, with whatever `mine` has changed since `base`. */
function merge(base, mine, theirs) {
  if (![base, mine, theirs].every(isObject)) return same(base, mine) ? theirs : mine;
  const keys = Object.keys({ ...mine, ...theirs });
  const entries = keys.map((key) => [key, merge(base[key], mine[key], theirs[key])]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** A state with an input's text in it. An input with `data-key` is one entry of its field. */
const withText = (state, { name, value, dataset: { key } }) => ({
  ...state,
  [name]: key === undefined ? value : { ...state[name], [key]: value },
});

export function keepWork({ figure, send, signal }) {
  const key = `figure:${settings.page}:${figure.id}`;
  const opening = JSON.parse(figure.dataset.spec).state;
  const stored = () => (isObject(load(key)?.state) ? load(key).state : opening);
  const store = (state) => save(key, same(state, opening) ? null : { state });
  const isText = (input) => input.type === "text" && input.name in opening;
  let base = stored(); // The state from which this tab's changes are counted.

  // Until Python is here, the boxes already show what was typed in them before.
  for (const input of [...figure.querySelectorAll("input")].filter(isText)) {
    const field = base[input.name];
    const text = input.dataset.key === undefined ? field : field?.[input.dataset.key];
    if (input.value !== input.defaultValue) store((base = withText(base, input)));
    else if (typeof text === "string") input.value = text;
  }

  // Text is kept at once, since Python may be starting, busy or gone.
  figure.addEventListener("input", ({ target }) => {
    if (!isText(target)) return;
    store(withText(stored(), target));
    base = withText(base, target);
  });

  figure.addEventListener("dimred-frame", ({ detail: { state, edited } }) => {
    if (!edited) return;
    store(merge(base, state, stored()));
    base = state;
    // A reload must bring back this work, and not the link that led here.
    const linked = new URLSearchParams(location.hash.slice(1)).get("demo") === figure.id;
    if (linked) history.replaceState(null, "", location.pathname);
  });

  async function catchUp() {
    const { state } = await send({ type: "restore", state: stored() });
    base = state ?? base;
  }
  watch(key, catchUp, signal);

  return {
    /** The events that put the saved work into a session that is opening. */
    restoring: () => ((base = stored()) === opening ? [] : [{ type: "restore", state: base }]),
  };
}
