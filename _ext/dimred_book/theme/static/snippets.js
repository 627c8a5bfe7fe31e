// Highlight the words as they were typed, not the pairs of characters that they were cut into.
const parseQuery = Search._parseQuery;
Search._parseQuery = (query) => {
  const [text, wanted, excluded, pieces, objects] = parseQuery(query);
  const words = query.toLowerCase().split(/\s+/).filter((word) => /[^\x00-\x7f]/.test(word));
  return [text, wanted, excluded, new Set([...words, ...pieces]), objects];
};

// A search result quotes the passage that matched, each formula once, and links to its section.
Search.makeSearchSummary = (html, stems, anchor) => {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const noise of page.querySelectorAll(".katex-mathml, .headerlink, .dimred-demo")) noise.remove();

  const query = new URLSearchParams(location.search).get("q").trim().toLowerCase();
  const scope = page.getElementById(anchor.slice(1)) ?? page.querySelector("article");
  const passages = [...scope.querySelectorAll("p, summary"), ...scope.querySelectorAll("pre")];
  const find = (term, passage) => passage.textContent.toLowerCase().indexOf(term);
  const term = [query, ...stems].find((term) => passages.some((passage) => find(term, passage) >= 0));
  const passage = passages.find((passage) => find(term, passage) >= 0) ?? passages[0];

  const summary = document.createElement("p");
  summary.className = "context";
  if (!passage) return summary;
  const text = passage.textContent;
  const start = Math.max(find(term, passage) - 80, 0);
  const end = start + 220;
  summary.textContent = (start ? "…" : "") + text.slice(start, end) + (end < text.length ? "…" : "");
  queueMicrotask(() => {
    summary.parentNode.querySelector("a").hash ||= passage.closest("section").id;
  });
  return summary;
};
