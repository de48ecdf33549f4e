import { get } from "./api.js";
import { element } from "./dom.js";

// A box that completes nouns and types. `choose` gets {name, is_type}.
export function searchBox(id, placeholder, choose) {
  const input = element("input", { type: "search", placeholder, ariaLabel: placeholder, role: "combobox" });
  const list = element("ul", { id, role: "listbox", hidden: true });
  Object.assign(input, { autocomplete: "off", spellcheck: false, ariaExpanded: "false" });
  input.setAttribute("aria-controls", id);
  let entries = [];
  let place = 0;
  let pending = Promise.resolve();

  function show(found, at = 0) {
    [entries, place] = [found, at];
    list.replaceChildren(...entries.map(option));
    list.hidden = !entries.length;
    input.ariaExpanded = String(!list.hidden);
    input.setAttribute("aria-activedescendant", list.hidden ? "" : `${id}-${place}`);
  }

  function option(entry, at) {
    const properties = { id: `${id}-${at}`, role: "option", ariaSelected: String(at === place) };
    properties.onmousedown = (event) => (event.preventDefault(), pick(entry));
    return element("li", properties, entry.name, entry.is_type && element("small", {}, "semantic type"));
  }

  function pick(entry) {
    input.value = "";
    input.blur();
    choose(entry);
  }

  input.oninput = () => {
    const text = input.value;
    pending = get("complete", { text }).then((found) => {
      if (text === input.value && input === document.activeElement) show(found);
    });
  };
  input.onblur = () => show([]);
  input.onkeydown = async (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step && entries.length) {
      event.preventDefault();
      show(entries, (place + step + entries.length) % entries.length);
    } else if (event.key === "Enter" && input.value.trim()) {
      event.preventDefault();
      await pending;
      pick(entries[place] ?? { name: input.value.trim(), is_type: false });
    } else if (event.key === "Escape") {
      input.blur();
    }
  };
  return element("div.search", {}, input, list);
}
