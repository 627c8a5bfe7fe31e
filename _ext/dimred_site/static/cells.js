// Code cells: their editors and buttons, and the reader's edits. runner.js runs them.
import { edit } from "./editor.js";
import { button, element } from "./notice.js";
import { Output } from "./output.js";
import * as python from "./python.js";
import { run, stop } from "./runner.js";
import { say, settings } from "./settings.js";
import { keysAfter, load, save, watch } from "./storage.js";

const PAGE_KEY = `cell:${settings.language}:${settings.page}:`;
const textOf = (record) => (typeof record?.text === "string" ? record.text : null);

class Cell {
  constructor(bar, cells, storedOutputs) {
    const box = bar.closest(".cell");
    const pre = box.querySelector(".cell_input pre");
    [this.runButton, this.stopButton, this.restoreButton, this.status] = bar.children;
    this.box = box;
    this.id = bar.dataset.cell;
    this.name = `<cell ${cells.length + 1}>`;
    this.output = new Output(box, storedOutputs);

    const start = () => run(cells.slice(0, cells.indexOf(this)), this);
    this.editor = edit(pre, { onChange: () => this.keep(), onRun: start });
    this.original = this.shown = this.source; // `shown` is the code that the output is from.
    box.addEventListener("input", python.start, { once: true });
    this.runButton.onclick = start;
    this.stopButton.onclick = stop;
    this.restoreButton.onclick = () => this.restore();

    const show = (record) => {
      this.editor.text = textOf(record) ?? this.original;
      this.changed();
    };
    show(load(PAGE_KEY + this.id));
    watch(PAGE_KEY + this.id, show);
  }

  get source() {
    return this.editor.text;
  }

  get edited() {
    return this.source.trimEnd() !== this.original.trimEnd();
  }

  /** Whether later cells may need it. One that only shows a demo defines nothing. */
  get defines() {
    return this.edited || this.box.matches(".dimred-defines");
  }

  keep() {
    save(PAGE_KEY + this.id, this.edited ? { text: this.source } : null);
    this.discarded = null;
    this.changed();
  }

  /** Go back to the book's code and output; pressed again, the button undoes that. */
  restore() {
    const discarded = this.edited ? this.source : null;
    this.editor.text = this.discarded ?? this.original;
    this.shown = this.original;
    this.output.restore();
    this.keep();
    this.discarded = discarded;
    this.changed();
  }

  changed() {
    if (this.edited) this.discarded = null;
    this.restoreButton.hidden = !this.edited && !this.discarded;
    this.restoreButton.textContent = say(this.discarded ? "undoRestore" : "restore");
    if (this.box.dataset.run === "busy") return;
    if (this.source.trimEnd() !== this.shown.trimEnd()) this.report("stale", "edited");
    else this.report("idle");
  }

  /** Say what the cell is doing. `state` is idle, stale, busy, done or failed. */
  report(state, key, sentence = key ? say(key) : "") {
    const focused = [this.runButton, this.stopButton].includes(document.activeElement);
    const busy = state === "busy";
    this.box.dataset.run = state;
    this.runButton.hidden = busy;
    this.stopButton.hidden = !busy;
    if (focused) (busy ? this.stopButton : this.runButton).focus({ preventScroll: true });
    if (this.status.textContent !== sentence) this.status.textContent = sentence;
  }
}

/** Show an edit whose cell has gone from the page, until the reader discards it. */
function showOrphan(id) {
  const text = textOf(load(PAGE_KEY + id));
  if (text === null) return;
  const discard = button(say("discard"), () => {
    save(PAGE_KEY + id, null);
    box.remove();
  });
  const parts = [element("p", {}, say("orphan")), element("pre", {}, text), discard];
  const box = element("div", { className: "dimred-orphan" }, ...parts);
  document.querySelector("h1").after(box);
}

export function enliven(storedOutputs) {
  const cells = [];
  for (const bar of document.querySelectorAll("[data-cell]")) {
    const { dataset } = bar.closest(".cell");
    const pressed = dataset.run === "busy"; // before this script arrived
    delete dataset.run;
    cells.push(new Cell(bar, cells, storedOutputs));
    if (pressed) cells.at(-1).runButton.click();
  }
  for (const id of keysAfter(PAGE_KEY)) if (!cells.some((cell) => cell.id === id)) showOrphan(id);
}
