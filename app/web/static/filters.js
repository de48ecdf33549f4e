import { element, field } from "./dom.js";
import { recall, remember } from "./view.js";

// A row of fields whose values survive Back and a reload. `fields` gives each name its label and its input.
export function filters(fields, changed) {
  const entries = Object.entries(fields);
  const values = () => Object.fromEntries(entries.map(([name, [, input]]) => [name, input.value.trim()]));
  for (const [name, [, input]] of entries) input.value = recall("filters", {})[name] ?? "";
  const node = element("div.filters", {}, entries.map(([, [title, input]]) => field(title, input)));
  let byPointer = false;
  node.onpointerdown = node.onkeydown = ({ type }) => void (byPointer = type === "pointerdown");
  node.onchange = ({ target }) => {
    if (byPointer && target.matches("select")) target.blur(); // or the next key would change the choice
    remember("filters", values());
    changed();
  };
  return { node, values };
}
