// Brings the figure's DOM in line with Python's markup, keeping elements (and so focus) in place.

const scratch = document.createElement("template");

/** `children` holds the markup of each child of `part`, or null where it has not changed. */
export function patchPart(part, children) {
  children.forEach((markup, index) => {
    if (markup === null) return;
    scratch.innerHTML = markup;
    patchChild(part, part.childNodes[index], scratch.content.firstChild);
  });
  while (part.childNodes.length > children.length) part.lastChild.remove();
}

function patchChild(parent, old, fresh) {
  if (!old) parent.append(fresh);
  else if (old.nodeName !== fresh.nodeName) old.replaceWith(fresh);
  else if (old.nodeType !== Node.ELEMENT_NODE) old.data === fresh.data || (old.data = fresh.data);
  else if (!old.isEqualNode(fresh)) patchElement(old, fresh);
}

function patchElement(old, fresh) {
  const readers = (name) => name === "open" || name === "aria-pressed"; // not Python's to undo
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !readers(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const children = [...fresh.childNodes];
  children.forEach((child, index) => patchChild(old, old.childNodes[index], child));
  while (old.childNodes.length > children.length) old.lastChild.remove();
}

/** Make each input show Python's value, unless the reader's own is still on its way there. */
export function syncInputs(figure, isPending) {
  for (const input of figure.querySelectorAll("[data-part] :is(input, select)[name]")) {
    if (input.type === "file" || isPending(input)) continue;
    if (input.type === "checkbox" || input.type === "radio") {
      input.checked = input.defaultChecked;
    } else {
      const value = input.matches("select")
        ? (input.querySelector("[selected]") ?? input.options[0])?.value
        : input.defaultValue;
      if (input.value !== value) input.value = value;
    }
  }
}
