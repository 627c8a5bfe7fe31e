// Turns a block of code into an editor. Yace lays a transparent textarea over the text, which Prism
// colors, so that every input method and phone keyboard works.
import "./vendor/prism.js";
import { Yace } from "./vendor/yace/index.js";
import { history } from "./vendor/yace/plugins/history.js";
import { tab } from "./vendor/yace/plugins/tab.js";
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

const highlight = (code) => element("div", {}, ...colored(code)).innerHTML;

/** Indent a new line like the one above, or deeper after a colon or an opening bracket. */
function indentPython({ value, selectionStart }, { inputType }) {
  if (inputType !== "insertLineBreak") return; // Phone keyboards do not name their keys.
  const before = value.slice(0, selectionStart);
  const above = before.split("\n").at(-2);
  const indent = above.match(/^ */)[0] + (/^[^#]*[:([{]\s*$/.test(above) ? INDENT : "");
  const caret = selectionStart + indent.length;
  return { value: before + indent + value.slice(selectionStart), selectionStart: caret, selectionEnd: caret };
}

/** Tab indents only once the reader is editing, so that it can still walk the page. */
function indentByTab(box) {
  const indent = tab(INDENT);
  let editing = false;
  box.addEventListener("pointerup", () => (editing = true));
  box.addEventListener("focusout", () => (editing = false));
  return (state, event) => {
    if (event.key === "Tab") return editing ? indent(state, event) : undefined;
    if (event.key && event.key !== "Shift") editing = event.key !== "Escape";
  };
}

/** Make the code in `pre` editable. Gives `{text}`, which can be read and set. */
export function edit(pre, { onChange, onRun }) {
  const [box, steps] = [element("div"), history()];
  pre.replaceWith(element("div", { className: "dimred-editor" }, box));
  const editor = new Yace(box, {
    value: pre.textContent.replace(/\n$/, ""),
    highlighters: [highlight],
    plugins: [indentPython, steps, indentByTab(box)],
  });
  const field = editor.textarea;
  for (const part of [box, field, editor.pre]) part.removeAttribute("style"); // site.css has ours.
  Object.assign(field, { rows: 1, wrap: "off", ariaLabel: say("editor") });
  editor.pre.ariaHidden = true;

  let known = field.value;
  const noticeChange = () => {
    if (field.value === known) return;
    known = field.value;
    field.scrollTo(0, 0); // The box around it scrolls instead, which keeps the two in register.
    onChange();
  };
  editor.onUpdate(noticeChange);
  // Yace ignores a word that is being composed, as each word is on many phone keyboards.
  field.addEventListener("input", ({ isComposing }) => {
    if (isComposing) editor.pre.innerHTML = highlight(`${field.value}\n`);
    noticeChange();
  });
  field.addEventListener("compositionstart", () => field.classList.add("composing"));
  field.addEventListener("compositionend", () => {
    field.classList.remove("composing");
    editor.updateOptions({}); // paints again, also if the word was given up
  });
  // The history takes its first step from a key, but the first edit may be a paste by mouse.
  field.addEventListener("focus", () => {
    const { value, selectionStart, selectionEnd } = field;
    steps({ value, selectionStart, selectionEnd }, new KeyboardEvent("keydown"));
  });
  field.addEventListener("keydown", (event) => {
    const { key, keyCode, isComposing, shiftKey, ctrlKey, metaKey } = event;
    if (isComposing || keyCode === 229 || key !== "Enter" || !(shiftKey || ctrlKey || metaKey)) return;
    event.preventDefault();
    onRun();
  });

  return {
    get text() {
      return field.value;
    },
    /** Setting the text is not reported as the reader's change. */
    set text(value) {
      known = value;
      editor.update({ value });
    },
  };
}
