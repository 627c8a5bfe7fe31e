// Loads the page's modules. This is a classic script, so that it runs even where they cannot.
for (const run of document.querySelectorAll("[data-cell] [name=run]")) {
  run.onclick = () => (run.closest(".cell").dataset.run = "busy"); // It runs once they are here.
}
import("./page.js")
  .then(({ enliven }) => enliven())
  .catch((error) => {
    console.warn(error);
    const { strings } = JSON.parse(document.getElementById("dimred-settings").textContent);
    const isFile = location.protocol === "file:";
    const sentence = isFile ? strings.file : strings.scripts;
    for (const figure of document.querySelectorAll(".dimred-demo[data-status=loading]")) {
      figure.dataset.status = "error";
      figure.querySelector(".dimred-message").textContent = sentence;
      const retry = figure.querySelector(".dimred-status [name=retry]");
      Object.assign(retry, { hidden: isFile, onclick: () => location.reload() });
    }
    for (const bar of document.querySelectorAll("[data-cell]")) {
      bar.querySelector("[name=run]").onclick = () => (bar.lastChild.textContent = sentence);
    }
  });
