// The page around the text: menu, dark mode, language switch, copying and printing.
(() => {
  const root = document.documentElement;
  const all = (selector) => [...document.querySelectorAll(selector)];

  const menu = document.getElementById("book-menu");
  menu.addEventListener("click", () => {
    menu.setAttribute("aria-expanded", root.classList.toggle("menu-open"));
  });

  const sidebar = document.getElementById("book-sidebar");
  const current = sidebar.querySelector("li.current");
  if (current && current.offsetTop + current.offsetHeight > sidebar.clientHeight) {
    sidebar.scrollTop = current.offsetTop - sidebar.clientHeight / 3;
  }

  const dark = document.getElementById("book-dark");
  const showTheme = () => dark.setAttribute("aria-pressed", root.dataset.theme === "dark");
  showTheme();
  dark.addEventListener("click", () => {
    root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
    showTheme();
    try {
      localStorage["book-theme"] = root.dataset.theme;
    } catch {
      // Storage is blocked, so the choice lasts for this page only.
    }
  });

  // Both editions number their sections alike (`part-3`), and share labels and demo links.
  const language = document.getElementById("book-language");
  function placeInPage() {
    if (location.hash.startsWith("#demo=")) return location.hash;
    const passed = all('[id^="part-"]').filter(
      (anchor) => anchor.parentNode.getBoundingClientRect().top < innerHeight / 3,
    );
    // On a phone the switch is at the top of the page, so the address says where the reader was.
    const section = passed.length > 1 ? passed.at(-1).parentNode : document.querySelector(":target")?.closest("section");
    return section?.querySelector(':scope > [id^="part-"]').id ?? "";
  }
  for (const type of ["pointerdown", "click"]) {
    language.addEventListener(type, () => {
      language.search = location.search;
      language.hash = placeInPage();
    });
  }

  for (const input of all(".tag_needs-jupyter .cell_input")) {
    const button = Object.assign(document.createElement("button"), {
      type: "button",
      className: "book-button copy-code",
      textContent: document.body.dataset.copy,
    });
    button.addEventListener("click", async () => {
      await navigator.clipboard.writeText(input.querySelector("pre").textContent);
      button.textContent = document.body.dataset.copied;
    });
    button.addEventListener("blur", () => (button.textContent = document.body.dataset.copy));
    if (navigator.clipboard) input.querySelector(".dimred-bar").append(button);
  }

  // Whatever scrolls sideways must be reachable by keyboard.
  function markScrollers() {
    for (const formula of all(".too-wide")) formula.classList.remove("too-wide");
    const tooWide = all("p span.math").filter(
      (formula) => formula.offsetWidth > formula.closest("p").clientWidth + 1,
    );
    for (const formula of tooWide) formula.classList.add("too-wide");
    const boxes = all("div.math, .too-wide, .highlight pre, table.docutils");
    const scrolls = boxes.map((box) => box.scrollWidth > box.clientWidth);
    boxes.forEach((box, i) => (scrolls[i] ? (box.tabIndex = 0) : box.removeAttribute("tabindex")));
  }
  addEventListener("resize", markScrollers);
  addEventListener("toggle", markScrollers, { capture: true });
  addEventListener("load", () => document.fonts.ready.then(markScrollers));

  addEventListener("beforeprint", () => {
    const folded = all("details.admonition:not([open])");
    const theme = root.dataset.theme;
    for (const details of folded) details.open = true;
    root.dataset.theme = "light";
    const restore = () => {
      for (const details of folded) details.open = false;
      root.dataset.theme = theme;
    };
    addEventListener("afterprint", restore, { once: true });
  });
})();
