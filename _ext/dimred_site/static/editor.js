// Turns a block of highlighted code into an editor: CodeJar, colored by Prism in the theme's colors.
import { CodeJar } from "./vendor/codejar.js";
import "./vendor/prism.js";
import { element } from "./notice.js";
import { say } from "./settings.js";

// From Prism's kinds of token to the Pygments classes that the theme colors.
const CLASSES = {
  boolean: "kc",
  builtin: "nb",
  "class-name": "nc",
  comment: "c1",
  decorator: "nd",
  function: "nf",
  keyword: "k",
  number: "mi",
  operator: "o",
  punctuation: "p",
  string: "s2",
  "triple-quoted-string": "sd",
};

function paint(token) {
  if (typeof token === "string") return token;
  return element("span", { className: CLASSES[token.type] ?? "" }, ...[token.content].flat().map(paint));
}

/** Python code as colored nodes. */
export const colored = (code) => Prism.tokenize(code, Prism.languages.python).map(paint);

/** Make `pre` editable. Gives `{text}`, which can be read and set. */
export function edit(pre, { onChange, onRun }) {
  let composing = false;
  let tabIndents = false; // Only once the reader is editing, so that Tab still walks the page.
  let reported = pre.textContent;

  const report = () => {
    if (pre.textContent !== reported) onChange((reported = pre.textContent));
  };
  const highlight = () => {
    // Replacing the text under an input method would end its composition.
    if (composing) return;
    pre.replaceChildren(...colored(pre.textContent));
  };

  // These listeners come before CodeJar's, and keep from it the keys that are not its business.
  pre.addEventListener("keydown", (event) => {
    const forInputMethod = event.isComposing || event.keyCode === 229;
    if (forInputMethod || (event.key === "Tab" && !tabIndents)) event.stopImmediatePropagation();
    else if (event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      onRun();
    } else if (event.key !== "Shift") tabIndents = event.key !== "Escape";
  });
  pre.addEventListener("pointerup", () => (tabIndents = true));
  pre.addEventListener("blur", () => (tabIndents = false));
  pre.addEventListener("compositionstart", () => (composing = true));
  pre.addEventListener("compositionend", () => (composing = false));

  const jar = CodeJar(pre, highlight, { tab: "    ", indentOn: /[:([{]$/, addClosing: false });
  // CodeJar reports only when a key comes up; dictation and phone keyboards may press none.
  for (const type of ["input", "keydown"]) pre.addEventListener(type, report);
  pre.removeAttribute("style");
  Object.assign(pre, { role: "textbox", ariaMultiLine: "true", ariaLabel: say("editor"), tabIndex: 0 });
  pre.setAttribute("autocapitalize", "off");
  pre.setAttribute("autocorrect", "off");

  return {
    get text() {
      return pre.textContent;
    },
    /** Setting the text can be undone, and is not reported as the reader's change. */
    set text(text) {
      if (text === pre.textContent) return;
      jar.recordHistory();
      jar.updateCode((reported = text), false);
    },
  };
}
