// Makes a page live: its figures first, then its code cells and the offline button.
import { mountFigures, sendEvent } from "./figures.js";
import { followLinks } from "./links.js";

export async function enliven() {
  // A cell keeps its stored output, to return to, before any figure in it changes.
  const outputs = [...document.querySelectorAll(".cell_output")];
  const stored = new Map(outputs.map((output) => [output, output.innerHTML]));
  mountFigures(document);
  followLinks(sendEvent);
  await Promise.all([
    document.querySelector(".cell") && import("./cells.js").then((cells) => cells.enliven(stored)),
    document.getElementById("book-tools") && import("./offline.js"),
  ]);
}
