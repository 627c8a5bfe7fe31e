// Short messages at the foot of the window, which stay until they are dismissed.
import { say } from "./settings.js";

const area = element("div", { className: "dimred-notices", role: "status" });
document.body.append(area);

/** A new element with these properties and children. Strings become text, never markup. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A button in the site's style. */
export const button = (label, onclick) =>
  element("button", { type: "button", className: "dimred-button", onclick }, label);

/** Show a sentence, once, with any further buttons. */
export function notify(sentence, ...buttons) {
  if ([...area.children].some((notice) => notice.firstChild.textContent === sentence)) return;
  const dismiss = button(say("dismiss"), () => notice.remove());
  const notice = element("div", {}, element("p", {}, sentence), ...buttons, dismiss);
  area.append(notice);
}
