// Hyponyms arrive a branch and a page at a time, so that a hub with thousands opens at once.
import { get } from "./api.js";
import { element } from "./dom.js";
import { link } from "./names.js";

export function tree(name) {
  const list = element("ul.tree");
  extend(list, name, 0);
  return list;
}

async function extend(list, name, start) {
  const { hyponyms, more } = await get("hyponyms", { name, start });
  list.append(...hyponyms.map(branch));
  if (!list.children.length) list.append(element("li.quiet", {}, "None"));
  if (more) {
    const onclick = () => (last.remove(), extend(list, name, start + hyponyms.length));
    const last = element("li", {}, element("button", { onclick }, "Show more"));
    list.append(last);
  }
}

function branch({ name, gloss, hyponyms }) {
  const size = hyponyms && element("span.size", {}, hyponyms.toLocaleString("en"));
  const row = [link(name, gloss), size, element("span.quiet", {}, gloss)];
  return element("li", {}, hyponyms ? folded(row, () => tree(name)) : element("div.leaf", {}, row));
}

// Its content is made when it is first opened.
export function folded(summary, content) {
  const details = element("details", {}, element("summary", {}, summary));
  details.addEventListener("toggle", () => details.append(content()), { once: true });
  return details;
}
