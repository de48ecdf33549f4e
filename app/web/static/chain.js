import { element, percent } from "./dom.js";
import { editButton } from "./editor.js";
import { isType, link } from "./names.js";

const WEAK = 0.6;

// A chain from left to right. An arrow that leaves a noun opens that link for editing.
export function drawChain({ sense, steps }) {
  const panel = element("div.panel");
  const names = [sense, ...steps.map((step) => step.name)];
  const items = steps.map((step, at) => element("li", {}, arrow(names[at], step), link(step.name, step.gloss)));
  const last = names.at(-1);
  const loose = !isType(last) && element("li.loose", {}, editButton(steps.length ? "reaches no type" : "no hypernym", panel, last, null));

  function arrow(child, step) {
    if (isType(child)) return element("span.arrow");
    const text = ["decision", "anchor"].includes(step.basis) ? step.basis : percent(step.confidence);
    const opener = editButton(text, panel, child, step.name);
    opener.className = step.confidence < WEAK ? "arrow weak" : "arrow";
    return opener;
  }

  return element("div", {}, element("ol.chain", {}, element("li", {}, link(sense)), items, loose), panel);
}
