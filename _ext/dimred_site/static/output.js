// The area under a cell: the book's stored output, until a run replaces it.
import { colored } from "./editor.js";
import { mountFigures, unmountFigures } from "./figures.js";
import { element } from "./notice.js";

export class Output {
  constructor(cell, storedOutputs) {
    this.area = cell.querySelector(".cell_output");
    if (!this.area) cell.append((this.area = element("div", { className: "cell_output" })));
    this.stored = storedOutputs.get(this.area) ?? "";
    this.replaced = false;
  }

  clear() {
    unmountFigures(this.area);
    this.area.replaceChildren();
    this.replaced = true;
  }

  addHtml(html) {
    this.area.insertAdjacentHTML("beforeend", html);
    mountFigures(this.area);
  }

  restore() {
    if (!this.replaced) return;
    this.clear();
    this.addHtml(this.stored);
    this.replaced = false;
  }

  /** The ids that a figure made here may not take. */
  otherFigures() {
    const figures = [...document.querySelectorAll(".dimred-demo")];
    return figures.filter((figure) => !this.area.contains(figure)).map(({ id }) => id);
  }

  /** Takes one run's outputs. The old ones stay until the first arrives, so that little jumps. */
  writer() {
    let begun = false;
    const finish = () => {
      if (!begun) this.clear();
      begun = true;
    };
    const add = (kind, content) => {
      finish();
      if (kind === "html") return this.addHtml(`<div class="output text_html">${content}</div>`);
      const className = `dimred-text dimred-${kind}${kind === "code" ? " highlight" : ""}`;
      if (this.area.lastChild?.className !== className) {
        this.area.append(element("pre", { className, tabIndex: 0 }));
      }
      this.area.lastChild.append(...(kind === "code" ? colored(content) : [content]));
    };
    return { add, finish };
  }
}
