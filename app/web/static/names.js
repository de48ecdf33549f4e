// A sense is named "crane#3". A semantic type's name has no number.
import { settings } from "./api.js";
import { element } from "./dom.js";

export const isType = (name) => !/#\d+$/.test(name);
export const lemmaOf = (name) => name.replace(/#\d+$/, "");
export const nameOf = (sense) => `${sense.lemma}#${sense.number}`;
export const route = (view, name = "") => `#${settings.lang}/${view}/${encodeURIComponent(name)}`;

export const wordLink = (word) => element("a", { href: route("noun", word) }, word);

export function label(name) {
  return [lemmaOf(name), !isType(name) && element("sub", {}, name.split("#").pop())];
}

export function link(name, gloss = "") {
  const view = isType(name) ? "type" : "noun";
  return element(`a.${view}`, { href: route(view, name), title: gloss, lang: settings.lang }, label(name));
}
