import { get, settings } from "./api.js";
import { element, say } from "./dom.js";
import { route } from "./names.js";
import { errorPage, homePage, nounPage, typePage } from "./pages.js";
import { reviewPage } from "./review.js";
import { searchBox } from "./search.js";

const PAGES = new Map(Object.entries({ noun: nounPage, type: typePage, review: reviewPage }));
const find = (selector) => document.querySelector(selector);
let visit = new AbortController();

addEventListener("unhandledrejection", ({ reason }) => say(reason.message, true));
const languages = await get("languages");

async function show() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const [lang, view, encoded = ""] = location.hash.slice(1).split("/");
  find("#lang").value = settings.lang = languages.includes(lang) ? lang : languages[0];
  settings.marked = find("#marked").checked;
  find("#home").href = route("types");
  find("#review").href = route("review");
  find("main").replaceChildren(element("p.quiet.loading", {}, "Loading…"));
  let content;
  try {
    const name = decodeURIComponent(encoded);
    document.title = name ? `${name} · Genus` : "Genus";
    content = await (PAGES.get(view) ?? homePage)(name, signal);
  } catch (error) {
    content = errorPage(error);
  }
  if (signal.aborted) return;
  find("main").replaceChildren(...content);
  find(".chosen")?.scrollIntoView({ block: "nearest" });
}

const open = ({ name, is_type }) => (location.hash = route(is_type ? "type" : "noun", name));
find("#search").append(searchBox("completions", "Search nouns and types  ( / )", open));
find("#lang").append(...languages.map((lang) => new Option(lang)));
find("#lang").hidden = languages.length < 2;
find("#lang").onchange = ({ target }) => (location.hash = target.value);
find("#marked").onchange = show;
addEventListener("hashchange", show);
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input")) return;
  event.preventDefault();
  find("#search input").focus();
});
show();
