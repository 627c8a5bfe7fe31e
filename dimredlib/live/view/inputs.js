// Native controls and buttons, turned into events.

export function watchInputs(view) {
  const { figure, send, stop } = view;

  const report = (input) => {
    if (!input.name || !input.closest("[data-part]") || input.matches("[type=file], [data-paste]")) return;
    const value = input.type === "checkbox" ? input.checked : input.value;
    send({ type: "input", name: input.name, key: input.dataset.key, value });
  };
  figure.addEventListener("input", (event) => {
    stop();
    if (!event.isComposing) report(event.target);
  });
  figure.addEventListener("compositionstart", (event) => (view.composing = event.target));
  figure.addEventListener("compositionend", (event) => {
    view.composing = null;
    report(event.target);
  });

  // Enter in a box with `data-enter` presses that button, unless it only ends an IME conversion.
  figure.addEventListener("keydown", (event) => {
    const name = event.target.dataset?.enter;
    if (!name || event.key !== "Enter" || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    send({ type: "action", name, value: event.target.dataset.value });
  });

  figure.addEventListener("click", (event) => {
    const button = event.target.closest("button[name]");
    if (!button || button.getAttribute("aria-disabled") === "true") return;
    const { name } = button;
    const value = button.getAttribute("value") ?? undefined;
    const wasPlaying = view.playing?.name === name;
    const tool = button.closest(".dimred-tools, .dimred-status") && view.tools[name];
    if (!tool) stop();
    if (tool) tool();
    else if (["reset", "reveal", "scene"].includes(name)) send({ type: name, value });
    else if (!button.dataset.interval) send({ type: "action", name, value });
    else if (!wasPlaying) play(view, button);
  });

  // What was typed or moved before this script arrived counts too.
  for (const input of figure.querySelectorAll("input:is([type=text], [type=range], :not([type]))")) {
    const untouched = Object.assign(input.cloneNode(), { value: input.defaultValue }); // "35.0" reads "35"
    if (input.value !== untouched.value && input.name) report(input);
  }
}

async function play(view, button) {
  const run = (view.playing = { name: button.name });
  // With reduced motion, a smooth animation becomes a slow succession of stills.
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const interval = Math.max(Number(button.dataset.interval), calm ? 400 : 0);
  button.setAttribute("aria-pressed", "true");
  for (let first = true; view.playing === run; first = false) {
    const pause = new Promise((resume) => setTimeout(resume, interval));
    const reply = await view.send({ type: "action", name: run.name, first });
    if (reply.playing) await pause;
    else if (view.playing === run) view.stop();
  }
}
