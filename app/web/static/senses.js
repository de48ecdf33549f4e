// Changes to a word's senses.
import { decide } from "./decide.js";
import { action, element, field, quiet } from "./dom.js";
import { label, nameOf } from "./names.js";
import { openDialog } from "./view.js";

// `shown` are the names of the senses on the page, in their order.
export function senseTools(noun, report, shown) {
  const name = nameOf(report.sense);
  const place = shown.indexOf(name);
  const proposed = [...new Set(noun.candidates.filter(({ sense }) => !sense || sense === name).map((one) => one.hypernym))];
  const tool = (text, act) => action(text, act, { ariaLabel: `${text} ${name}` });
  return element(
    "div.tools",
    {},
    place > 0 && tool("Move up", () => swap(noun, name, shown[place - 1])),
    place < shown.length - 1 && tool("Move down", () => swap(noun, name, shown[place + 1])),
    tool("Reword", () => reword(name, report.sense.gloss)),
    noun.senses.length > 1 && tool("Merge", () => merge(name, noun)),
    (report.definitions.length > 1 || proposed.length > 1) && tool("Split", () => split(name, report.definitions, proposed)),
    tool("Hide", () => hide(name)),
  );
}

function swap(noun, one, other) {
  const senses = noun.senses.map(({ sense }) => nameOf(sense)).map((name) => (name === one ? other : name === other ? one : name));
  decide("order", { senses }, `order ${senses.join(", ")}`);
}

// `values` gives what to send when the form is confirmed.
function form(title, kind, content, values) {
  const note = element("input");
  const submit = async () => (await decide(kind, { ...values(), note: note.value }, title)) && dialog.close();
  const dialog = openDialog(title, content, field("Note", note));
  dialog.querySelector(".buttons").prepend(action(title.split(" ")[0], submit));
}

function ticks(items, describe) {
  const boxes = items.map(() => element("input", { type: "checkbox" }));
  const nodes = items.map((item, at) => element("label.choice", {}, boxes[at], element("span", {}, describe(item))));
  return { nodes, chosen: () => items.filter((_, at) => boxes[at].checked) };
}

function reword(name, old) {
  const gloss = element("textarea", { value: old, rows: 3 });
  form(`Reword ${name}`, "reword", field("Gloss", gloss), () => ({ senses: [name], gloss: gloss.value }));
}

function merge(name, noun) {
  const others = noun.senses.map(({ sense }) => sense).filter((sense) => nameOf(sense) !== name);
  const absorbed = ticks(others, (sense) => [element("b", {}, label(nameOf(sense))), " ", sense.gloss]);
  const content = [quiet("Their definitions, evidence and hyponyms move to this sense."), absorbed.nodes];
  form(`Merge into ${name}`, "merge", content, () => ({ senses: [name, ...absorbed.chosen().map(nameOf)] }));
}

function split(name, definitions, proposed) {
  const places = ticks(definitions.map((_, at) => at + 1), (place) => definitions[place - 1].text);
  const hypernyms = ticks(proposed, (word) => `The evidence for ${word}`);
  const gloss = element("input");
  const content = [quiet("Tick what moves to the new sense."), places.nodes, hypernyms.nodes, field("Its gloss, if not the definition", gloss)];
  form(`Split ${name}`, "split", content, () => {
    return { senses: [name], definitions: places.chosen(), hypernyms: hypernyms.chosen(), gloss: gloss.value };
  });
}

function hide(name) {
  const effect = "It leaves the taxonomy and its exports, and its hyponyms go to their next best hypernyms. History can bring it back.";
  form(`Hide ${name}`, "hide", quiet(effect), () => ({ senses: [name] }));
}
