// Turns a block of code into an editor: a transparent textarea over the text, which Prism colors.
// A textarea brings the browser's own undo, and works with every input method and phone keyboard.
import "./vendor/prism.js";
import { insertTextIntoField } from "./vendor/text-field-edit.js";
import { element } from "./notice.js";
import { say } from "./settings.js";

const INDENT = "    ";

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
  const children = [token.content].flat().map(paint);
  return element("span", { className: CLASSES[token.type] ?? "" }, ...children);
}

/** Python code as colored nodes. */
export const colored = (code) => Prism.tokenize(code, Prism.languages.python).map(paint);

const lineStart = ({ value, selectionStart }) => value.slice(0, selectionStart).lastIndexOf("\n") + 1;

/** Start a line at the depth of this one, or one deeper after a colon or an opening bracket. */
function newLine(field) {
  const line = field.value.slice(lineStart(field), field.selectionStart);
  const deeper = /^[^#]*[:([{]\s*$/.test(line) ? INDENT : "";
  insertTextIntoField(field, `\n${line.match(/^ */)[0]}${deeper}`);
}

/** Move the selected lines one step to the right or left. */
function shiftLines(field, right) {
  const { value, selectionStart, selectionEnd } = field;
  if (right && selectionStart === selectionEnd) return insertTextIntoField(field, INDENT);
  const start = lineStart(field);
  const last = Math.max(selectionStart, selectionEnd - 1);
  const lines = value.slice(start, `${value}\n`.indexOf("\n", last));
  const shifted = right ? lines.replace(/^/gm, INDENT) : lines.replace(/^ {1,4}/gm, "");
  if (shifted === lines) return;
  field.setSelectionRange(start, start + lines.length);
  insertTextIntoField(field, shifted);
  const end = Math.max(start, selectionEnd + shifted.length - lines.length);
  field.setSelectionRange(selectionStart === selectionEnd ? end : start, end);
}

/** Make the code in `pre` editable. Gives `{text}`, which can be read and set. */
export function edit(pre, { onChange, onRun }) {
  const value = pre.textContent.replace(/\n$/, "");
  const field = element("textarea", { value, rows: 1, wrap: "off", spellcheck: false });
  const attributes = { autocapitalize: "off", autocorrect: "off", "aria-label": say("editor") };
  for (const pair of Object.entries(attributes)) field.setAttribute(...pair);
  const editor = element("div", { className: "dimred-editor" });
  pre.replaceWith(editor);
  editor.append(element("div", {}, pre, field));
  pre.ariaHidden = true;
  pre.removeAttribute("tabindex");

  const highlight = () => pre.replaceChildren(...colored(`${field.value}\n`));
  field.addEventListener("input", () => {
    highlight();
    field.scrollTo(0, 0); // The box around it scrolls instead, which keeps the two in register.
    onChange();
  });
  field.addEventListener("compositionstart", () => field.classList.add("composing"));
  field.addEventListener("compositionend", () => field.classList.remove("composing"));

  // Phone keyboards do not name their keys, so this listens for the line break itself.
  field.addEventListener("beforeinput", (event) => {
    if (event.inputType !== "insertLineBreak" || !event.cancelable) return;
    event.preventDefault();
    newLine(field);
  });

  let tabIndents = false; // Only once the reader is editing, so that Tab still walks the page.
  field.addEventListener("pointerup", () => (tabIndents = true));
  field.addEventListener("blur", () => (tabIndents = false));
  field.addEventListener("keydown", (event) => {
    const { key, shiftKey, ctrlKey, metaKey } = event;
    if (event.isComposing || event.keyCode === 229 || key === "Shift") return;
    if (key === "Enter" && (shiftKey || ctrlKey || metaKey)) onRun();
    else if (key === "Tab" && tabIndents) shiftLines(field, !shiftKey);
    else return void (tabIndents = key !== "Escape");
    event.preventDefault();
  });

  return {
    get text() {
      return field.value;
    },
    /** Setting the text is not reported as the reader's change. */
    set text(text) {
      if (text === field.value) return;
      field.value = text;
      highlight();
    },
  };
}
