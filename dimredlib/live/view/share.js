// Links, embed code and pictures of the present frame.
import { rasterize, saveFile } from "./files.js";

export function shareTools({ figure, send, say, sentences }, host) {
  const box = figure.querySelector(".dimred-copy");
  const closeMenu = () => figure.querySelector(".dimred-tools details")?.removeAttribute("open");

  /** Safari lets a click write to the clipboard only at once, hence the promise inside the item. */
  async function copy(toText) {
    closeMenu();
    const reply = send({ type: "share" });
    const text = reply.then(({ payload }) => payload && toText(payload));
    let copied = true;
    try {
      const blob = text.then((words) => new Blob([words], { type: "text/plain" }));
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    } catch {
      copied = false;
    }
    if (!(await text)) return;
    say([(await reply).notice, copied ? sentences.copied : sentences.copy].join(" ").trim());
    Object.assign(box, { hidden: false, value: await text });
    if (!copied) box.select();
  }

  function embedCode(payload) {
    const frame = document.createElement("iframe");
    frame.src = host.embed(figure, payload);
    frame.title = figure.querySelector(".dimred-title").textContent;
    Object.assign(frame, { width: "100%", height: 920, allow: "fullscreen; clipboard-write" });
    frame.style.border = "0";
    return frame.outerHTML;
  }

  async function save(extension, convert) {
    closeMenu();
    const { svg } = await send({ type: "export" });
    if (!svg) return;
    const blob = new Blob([svg], { type: "image/svg+xml" });
    saveFile(`${figure.dataset.demo}.${extension}`, await convert(blob));
  }

  async function toPng(blob) {
    const canvas = await rasterize(blob, () => 3);
    return new Promise((done) => canvas.toBlob(done));
  }

  // A demo that the reader's own run defined has no address: a link never carries code.
  const readersOwn = JSON.parse(figure.dataset.spec).defined_by?.length === 0;
  for (const name of ["link", "embed"]) {
    if (!host[name] || readersOwn) figure.querySelector(`.dimred-tools [name=${name}]`)?.remove();
  }
  return {
    link: () => copy((payload) => host.link(figure, payload)),
    embed: () => copy(embedCode),
    svg: () => save("svg", (blob) => blob),
    png: () => save("png", toPng),
  };
}
