import { get, withoutSuggestions } from "./api.js";
import { action, button, element } from "./dom.js";
import { label, nameOf } from "./names.js";
import { searchBox } from "./search.js";
import { load, openDialog } from "./view.js";

// Asks for a sense or a type. `choose` gets its name, and resolves to whether the dialog may close.
export function chooseHypernym(title, choose, word = "") {
  const options = element("div.options");
  const box = searchBox("corrections", "Type a noun or a semantic type, then Enter", lookUp);
  const input = box.querySelector("input");
  const dialog = openDialog(title, box, options);
  dialog.classList.add("chooser");
  input.focus();
  if (word) lookUp({ name: word, is_type: false });

  async function lookUp(entry) {
    const typed = (input.value = entry.text ?? entry.name);
    await load(options, `Looking up ${typed}…`, async () => (await meanings(entry)).map(option), unknown);
    if (input.value !== typed) return;
    const first = options.querySelector(".option-sense");
    if (first) first.focus();
    else input.focus(), input.select();
  }

  function option([name, gloss]) {
    const pick = async () => (await choose(name)) ? dialog.close() : input.focus();
    const node = action([element("b", {}, label(name)), " ", gloss], pick, { className: "option-sense" });
    node.addEventListener("keydown", (event) => {
      const neighbour = { ArrowDown: node.nextSibling, ArrowUp: node.previousSibling ?? input }[event.key];
      if (neighbour) event.preventDefault(), neighbour.focus();
      else if (event.key === "Backspace" || /^\S$/u.test(event.key)) input.focus(); // typing goes on in the box
    });
    return node;
  }

  function unknown({ message, suggestions = [] }) {
    return [withoutSuggestions(message), " ", suggestions.map((text) => button(text, () => lookUp({ text })))];
  }

  return dialog;
}

async function meanings(entry) {
  const { name, is_type } = entry.text ? await get("find", entry) : entry;
  if (is_type) return [[name, "semantic type"]];
  const { senses, lemma } = await get("noun", { name });
  const named = senses.filter(({ sense }) => name === lemma || name === nameOf(sense));
  return named.map(({ sense, links }) => {
    const parents = links.length ? ` (→ ${links.map(({ hypernym }) => hypernym).join(", ")})` : "";
    return [nameOf(sense), sense.gloss + parents];
  });
}
