import { get, settings } from "./api.js";
import { drawChain } from "./chain.js";
import { element } from "./dom.js";
import { label, lemmaOf, link, nameOf, route } from "./names.js";
import { folded, tree } from "./tree.js";

export async function homePage() {
  const tops = await get("tops");
  return [
    element("h1", {}, "Semantic types"),
    element("p.quiet", {}, "Search for a noun, or open the types down to their nouns."),
    ...tops.map((name) => element("section", {}, element("h2", {}, link(name)), tree(name))),
  ];
}

export function typePage(name) {
  return [element("h1", {}, name), element("p.quiet", {}, "Semantic type"), element("section", {}, tree(name))];
}

export async function nounPage(name) {
  const senses = new Map();
  for (const chain of await get("chains", { name: lemmaOf(name) })) {
    const key = nameOf(chain.sense);
    if (settings.marked || !chain.sense.marked || key === name) senses.set(key, [...(senses.get(key) ?? []), chain]);
  }
  const cards = [...senses].map(([key, chains]) => senseCard(key, chains, key === name && senses.size > 1));
  const none = element("p.quiet", {}, "All its senses are obsolete or slang.");
  return [element("h1", { lang: settings.lang }, lemmaOf(name)), ...(cards.length ? cards : [none])];
}

function senseCard(name, chains, isChosen) {
  const { gloss, labels } = chains[0].sense;
  return element(
    isChosen ? "section.chosen" : "section",
    {},
    element("h2", {}, label(name), labels.map((usage) => element("span.usage", {}, usage))),
    element(gloss ? "p.gloss" : "p.quiet", {}, gloss || "No dictionary defines this sense."),
    chains.map(drawChain),
    chains[0].omitted ? element("p.quiet", {}, `And ${chains[0].omitted.toLocaleString("en")} more chains.`) : [],
    folded("Hyponyms", () => tree(name)),
  );
}

export function errorPage({ message, suggestions = [] }) {
  const links = suggestions.map((word) => element("li", {}, element("a", { href: route("noun", word) }, word)));
  return [element("section", { role: "alert" }, element("p", {}, message), element("ul", {}, links))];
}
