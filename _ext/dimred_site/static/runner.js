// Runs a cell after the cells above it, so that its result is what a whole notebook would give.
import { sendEvent } from "./figures.js";
import * as python from "./python.js";

let history = []; // The {cell, source, ok} that Python has run since its variables were cleared.
let queue = Promise.resolve();
let stops = 0;

python.lifecycle.addEventListener("start", () => (history = []));

async function execute(cell, visible) {
  const { source, name } = cell;
  const request = { source, name, fresh: !history.length, figures: cell.output.otherFigures() };
  const writer = cell.output.writer();
  // A cell that is only run for its variables keeps its output, unless something goes wrong.
  const onOutput = (kind, content) => (visible || kind === "error") && writer.add(kind, content);
  const { ok, error, assigned = {} } = await python.request(request, null, onOutput);
  if (error) writer.add("error", error);
  if (visible || !ok) {
    writer.finish();
    cell.shown = source;
  }
  for (const [id, state] of Object.entries(visible ? assigned : {})) {
    if (Object.keys(state).length) sendEvent(document.getElementById(id), { type: "assign", state });
  }
  history.push({ cell, source, ok });
  return ok;
}

async function runAfter(above, cell) {
  const earlier = above.filter((other) => other.defines);
  await python.request({});
  // Only the last cell may be run again as it stands; anything else starts from the top.
  history = history.filter((entry) => entry.cell.defines);
  if (history.at(-1)?.cell === cell) history.pop();
  const isCurrent = (entry, i) => entry.cell === earlier[i] && entry.source === entry.cell.source;
  if (!history.every(isCurrent)) history = [];

  for (const other of earlier.slice(history.length)) {
    cell.report("busy", "earlier");
    // From the first edit on, any output may differ from the one that is shown.
    const affected = earlier.slice(0, earlier.indexOf(other) + 1).some(({ edited }) => edited);
    const visible = affected || ["stale", "failed"].includes(other.box.dataset.run);
    const ok = await execute(other, visible);
    if (other.box.dataset.run !== "busy" && (visible || !ok)) report(other, ok);
  }
  const allWell = history.every(({ ok }) => ok);
  cell.report("busy", "running");
  report(cell, await execute(cell, true), allWell);
}

function report(cell, ok, allWell = true) {
  cell.report(ok ? "done" : "failed", !allWell ? "earlierRaised" : ok ? "ran" : "raised");
}

/** Run `cell` once those asked for before it have finished. `above` are the cells above it. */
export function run(above, cell) {
  if (cell.box.dataset.run === "busy") return;
  const stopsBefore = stops;
  cell.report("busy", "waiting");
  queue = queue
    .then(() => (stops === stopsBefore ? runAfter(above, cell) : cell.report("failed", "stopped")))
    .catch((error) => cell.report("failed", null, error.message));
}

/** Stop every run. The new Python brings the page's figures back as they were. */
export function stop() {
  stops++;
  python.stop();
  python.start();
}
