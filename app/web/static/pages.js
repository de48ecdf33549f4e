import { get, settings, withoutSuggestions } from "./api.js";
import { drawChain } from "./chain.js";
import { element, number, percent, quiet } from "./dom.js";
import { label, link, nameOf, route, wordLink } from "./names.js";
import { senseTools } from "./senses.js";
import { folded, tree } from "./tree.js";
import { nothing } from "./view.js";

const listed = (names) => names.map((name, at) => [at && ", ", link(name)]);

export async function homePage() {
  const tops = (await get("types")).filter(({ parents }) => !parents.length);
  const sections = tops.map(async ({ name }) => element("section", {}, element("h2", {}, link(name)), await tree(name)));
  return [
    element("h1", {}, "Semantic types"),
    quiet("Search for a noun, or open the types down to their nouns."),
    await Promise.all(sections),
  ];
}

export async function typePage(name) {
  const types = new Map((await get("types")).map((type) => [type.name, type]));
  if (!types.has(name)) throw wrongAddress(`There is no semantic type “${name}”.`);
  const ancestry = (name) => (name ? [name, ...ancestry(types.get(name).parents[0])] : []);
  const chains = types.get(name).parents.map((parent) => {
    return drawChain({ sense: name, steps: ancestry(parent).map((name) => ({ name })) });
  });
  return [element("h1", {}, name), quiet("Semantic type"), element("section", {}, chains, await tree(name))];
}

// Typed text becomes the address of what it names.
export async function findPage(text, signal) {
  const { name, is_type } = await get("find", { text });
  if (!signal.aborted) location.replace(route(is_type ? "type" : "noun", name));
}

export async function nounPage(name) {
  const noun = await get("noun", { name });
  const reports = noun.senses.filter(({ sense }) => settings.marked || !sense.marked || nameOf(sense) === name);
  const shown = reports.map(({ sense }) => nameOf(sense));
  const cards = await Promise.all(reports.map((report) => senseCard(noun, report, shown)));
  if (cards.length > 1) cards[shown.indexOf(name)]?.classList.add("chosen");
  return [element("h1", { lang: settings.lang }, noun.lemma), cards.length ? cards : nothing("All its senses are obsolete or slang.")];
}

async function senseCard(noun, report, shown) {
  const { sense, definitions, synonyms, reading } = report;
  const name = nameOf(sense);
  const chains = noun.chains.filter((chain) => chain.sense === name);
  const heading = element("h2", {}, label(name), sense.labels.map((usage) => element("span.usage", {}, usage)));
  return element(
    "section",
    {},
    element("div.heading", {}, heading, senseTools(noun, report, shown)),
    sense.gloss ? element("p.gloss", {}, sense.gloss) : quiet("No dictionary defines this sense."),
    definitions.filter(({ text }) => text !== sense.gloss).map(({ text, source }) => quiet(`${text} [${source}]`)),
    synonyms.length && element("p.synonyms", {}, "Synonyms: ", listed(synonyms)),
    reading && element("p.quiet.reading", {}, "Reads as ", link(reading.type), ` (${percent(reading.score)})`),
    chains.map(drawChain),
    chains[0]?.omitted && quiet(`And ${number(chains[0].omitted)} more chains.`),
    await folded("Hyponyms", [name]),
  );
}

export const wrongAddress = (message) => Object.assign(new Error(message), { suggestions: [] });

export function explainError({ message, suggestions = [] }) {
  return [withoutSuggestions(message), element("span.suggestions", {}, suggestions.map(wordLink))];
}
