// A reader's file on its way to Python, and Python's text on its way to a file.

export function saveFile(name, blob) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(blob);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Paint a picture on white, `zoom(image)` times its size. An <img> obeys a photo's orientation. */
export async function rasterize(blob, zoom) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
  try {
    await image.decode();
    const canvas = document.createElement("canvas");
    canvas.width = Math.max(1, Math.round(image.width * zoom(image)));
    canvas.height = Math.max(1, Math.round(image.height * zoom(image)));
    const context = canvas.getContext("2d");
    Object.assign(context, { fillStyle: "white", imageSmoothingQuality: "high" });
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    return canvas;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

export function watchFiles({ figure, send, say, sentences }) {
  const findPicker = () => figure.querySelector("input[type=file]");

  async function upload(picker, file) {
    const { limit, tooLarge, picture } = picker.dataset;
    if (file.size > Number(limit)) return say(tooLarge);
    const event = { type: "file", name: picker.name, filename: file.name };
    if (!picture) return send(event, new Uint8Array(await file.arrayBuffer()));
    const fit = ({ width, height }) => Math.min(1, Number(picture) / Math.max(width, height));
    const canvas = await rasterize(file, fit).catch(() => say(sentences.picture));
    if (!canvas) return;
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    send({ ...event, width: canvas.width }, new Uint8Array(data.buffer));
  }

  figure.addEventListener("change", async ({ target }) => {
    if (target.type !== "file" || !target.files[0]) return;
    await upload(target, target.files[0]);
    target.value = ""; // so that picking the same file again counts
  });

  for (const type of ["dragover", "drop"]) {
    figure.addEventListener(type, (event) => {
      if (!findPicker() || !event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      if (type === "drop") upload(findPicker(), event.dataTransfer.files[0]);
    });
  }

  figure.addEventListener("paste", (event) => {
    if (!event.target.matches?.("[data-paste]")) return;
    event.preventDefault();
    upload(findPicker(), new File([event.clipboardData.getData("text/plain")], ""));
  });
}
