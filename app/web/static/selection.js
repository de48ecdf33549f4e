// The hyponyms that are ticked, to be moved at once.
import { chooseHypernym } from "./chooser.js";
import { move } from "./decide.js";
import { action, button, count, element, fill } from "./dom.js";

const ticked = new Map();
const bar = document.body.appendChild(element("div.selection", { hidden: true }));

export function selectionBox(sense, hypernym) {
  const box = element("input.tick", { type: "checkbox", ariaLabel: `Select ${sense}`, checked: ticked.has(sense) });
  box.onchange = () => {
    if (box.checked) ticked.set(sense, { sense, hypernym });
    else ticked.delete(sense);
    showBar();
  };
  return box;
}

export function clearSelection() {
  ticked.clear();
  for (const box of document.querySelectorAll(".tick")) box.checked = false;
  showBar();
}

function showBar() {
  bar.hidden = !ticked.size;
  fill(bar, action(`Move ${count(ticked.size, "sense")}`, moveAll), button("Clear", clearSelection));
}

function moveAll() {
  chooseHypernym(`Hypernym of ${[...ticked.keys()].slice(0, 5).join(", ")}${ticked.size > 5 ? "…" : ""}`, async (hypernym) => {
    const moved = await move([...ticked.values()], hypernym);
    if (moved) clearSelection();
    return moved;
  });
}
