// The manual's search. It finds the sections that hold every word of a query as it was typed, so
// that `--derive` and `F1` work, and it needs no server. The hooks put SECTIONS before it.

function search(query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const count = (text, word) => text.toLowerCase().split(word).length - 1;
  const weight = (section, word) => 10 * count(section.title, word) + count(section.text, word);
  return SECTIONS
    .map((section) => ({ section, score: Math.min(...words.map((word) => weight(section, word))) }))
    .filter(({ score }) => words.length && score)
    .sort((a, b) => b.score - a.score)
    .map(({ section }) => result(section, words[0]));
}

function result({ location, title, text }, word) {
  const start = Math.max(0, text.toLowerCase().indexOf(word) - 80);
  const excerpt = `${start ? "…" : ""}${text.slice(start, start + 240)}…`;
  const link = element("a", title);
  link.href = location;
  return element("article", element("h3", link), element("p", excerpt));
}

function element(tag, ...content) {
  const made = document.createElement(tag);
  made.append(...content);
  return made;
}

const field = document.getElementById("mkdocs-search-query");
const list = document.getElementById("mkdocs-search-results");
field.value = new URLSearchParams(window.location.search).get("q") ?? "";
field.oninput = () => {
  const found = search(field.value);
  list.replaceChildren(...(found.length ? found : [element("p", "No results found")]));
};
field.oninput();
