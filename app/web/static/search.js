import { get } from "./api.js";
import { element } from "./dom.js";

// A box that completes nouns and types. `choose` gets {name, is_type} for a completion that was picked,
// and {text} for Enter, which never guesses at one.
export function searchBox(id, placeholder, choose) {
  const input = element("input", { type: "search", placeholder, ariaLabel: placeholder, role: "combobox" });
  const list = element("ul", { id, role: "listbox", hidden: true });
  Object.assign(input, { autocomplete: "off", spellcheck: false, ariaExpanded: "false" });
  input.setAttribute("aria-controls", id);
  let entries = [];
  let place = -1;
  let asking = null;

  function show(found, at = -1) {
    [entries, place] = [found, at];
    list.replaceChildren(...entries.map(option));
    list.hidden = !entries.length;
    input.ariaExpanded = String(!list.hidden);
    input.setAttribute("aria-activedescendant", place < 0 ? "" : `${id}-${place}`);
  }

  function option(entry, at) {
    const properties = { id: `${id}-${at}`, role: "option", ariaSelected: String(at === place) };
    properties.onmousedown = (event) => (event.preventDefault(), pick(entry));
    return element("li", properties, entry.name, entry.is_type && element("small", {}, "semantic type"));
  }

  function pick(entry) {
    asking = null;
    show([]);
    choose(entry, input);
  }

  input.oninput = async () => {
    show(entries);
    const asked = (asking = get("complete", { text: input.value }).catch(() => []));
    const found = await asked;
    if (asked === asking && input === document.activeElement) show(found);
  };
  input.onblur = () => show([]);
  input.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step && entries.length) {
      event.preventDefault();
      show(entries, ((place < 0 && step < 0 ? 0 : place) + step + entries.length) % entries.length);
    } else if (event.key === "Enter" && input.value.trim()) {
      event.preventDefault();
      pick(entries[place] ?? { text: input.value.trim() });
    } else if (event.key === "Escape") {
      input.blur();
      input.closest("dialog")?.close();
    }
  };
  return element("div.search", {}, input, list);
}
