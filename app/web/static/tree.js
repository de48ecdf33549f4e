// Hyponyms arrive a branch and a page at a time, so that a hub with thousands opens at once.
// A branch is known by its path from the top. What is open, and how far, is remembered for Back.
import { get } from "./api.js";
import { button, element, number, quiet } from "./dom.js";
import { editButton } from "./editor.js";
import { isType, link } from "./names.js";
import { selectionBox } from "./selection.js";
import { load, recall, remember } from "./view.js";

const PAGE = 100;
const shownOf = (path) => recall("branches", {})[path.join("\n")] ?? 0;
const setShown = (path, limit) => remember("branches", { ...recall("branches", {}), [path.join("\n")]: limit });

export const tree = (name) => fillBranch(element("div.branch"), [name]);

// A summary that opens on the tree below the last name of `path`.
export async function folded(summary, path) {
  const box = element("div.branch");
  const details = element("details", { open: shownOf(path) > 0 }, element("summary", {}, summary), box);
  if (details.open) await fillBranch(box, path);
  details.ontoggle = () => {
    if (!details.isConnected || details.open === shownOf(path) > 0) return;
    setShown(path, details.open ? PAGE : 0);
    if (details.open) fillBranch(box, path, "Fetching the hyponyms…");
  };
  return details;
}

// "Show more" fetches the list from its start, so a decision made meanwhile cannot make it skip a noun.
function fillBranch(box, path, waiting = null) {
  return load(box, waiting, async () => {
    const limit = shownOf(path) || PAGE;
    const { hyponyms, more } = await get("hyponyms", { name: path.at(-1), limit, through_types: !isType(path[0]) });
    const rows = await Promise.all(hyponyms.map((hyponym) => row(hyponym, [...path, hyponym.name])));
    const showMore = () => {
      setShown(path, limit + PAGE);
      fillBranch(box, path);
    };
    return rows.length ? [element("ul.tree", {}, rows), more && button("Show more", showMore)] : quiet("None");
  });
}

async function row({ name, gloss, hyponyms, hypernym }, path) {
  const panel = element("div.panel");
  const isNoun = !isType(name);
  const line = [
    isNoun && selectionBox(name, hypernym),
    link(name, gloss),
    hyponyms && element("span.size", {}, number(hyponyms)),
    isNoun && editButton("edit", panel, name, hypernym),
    element("span.quiet", {}, gloss),
  ];
  const entry = hyponyms ? await folded(line, path) : element("div.leaf", {}, line);
  // The panel belongs right under its line, whether or not the branch is open.
  const placePanel = () => (entry.open ? entry.firstChild : entry).after(panel);
  const item = element("li", {}, entry);
  entry.addEventListener("toggle", placePanel);
  placePanel();
  return item;
}
