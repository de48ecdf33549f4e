import { get, settings } from "./api.js";
import { isSaving } from "./decide.js";
import { fill } from "./dom.js";
import { historyPage } from "./history.js";
import { takeKeyFromAddress } from "./key.js";
import { lemmaOf, route } from "./names.js";
import { explainError, findPage, homePage, nounPage, typePage, wrongAddress } from "./pages.js";
import { doubtsPage, reviewPage } from "./review.js";
import { searchBox } from "./search.js";
import { clearSelection } from "./selection.js";
import { closeDialogs, hush, load, recall, remember, say, view } from "./view.js";

// Each view, and what it says while it loads.
const VIEWS = new Map([
  ["types", [homePage, "Fetching the semantic types…"]],
  ["type", [typePage, "Fetching the type and its nouns…"]],
  ["noun", [nounPage, "Fetching the senses and their chains…"]],
  ["find", [findPage, "Looking it up…"]],
  ["review", [reviewPage, "Working out which links carry the most nouns…"]],
  ["doubts", [doubtsPage, "Fetching the unsure and disputed links…"]],
  ["history", [historyPage, "Fetching the decisions…"]],
]);
const find = (selector) => document.querySelector(selector);
let visit = new AbortController();
let languages = null;

// An address is #LANG/VIEW/NAME.
function address() {
  const [lang, kind, ...name] = location.hash.slice(1).split("/");
  return { lang, kind: kind || "types", name: name.join("/") };
}

async function startSession() {
  ({ languages, person: settings.person } = await get("session"));
  fill(find("#person"), settings.person);
  fill(find("#lang"), languages.map((lang) => new Option(lang))).hidden = languages.length < 2;
}

async function content(signal) {
  if (!languages) await startSession();
  const { lang, kind, name } = address();
  find("#lang").value = settings.lang = languages.includes(lang) ? lang : languages[0];
  settings.marked = find("#marked").checked;
  for (const link of document.querySelectorAll("[data-view]")) link.href = route(link.dataset.view);
  if (lang && lang !== settings.lang) throw wrongAddress(`There is no language “${lang}”. The graph has ${languages.join(", ")}.`);
  if (!VIEWS.has(kind)) throw wrongAddress(`There is no page “${kind}”.`);
  const text = decoded(name);
  document.title = text ? `${text} · Genus` : "Genus";
  return VIEWS.get(kind)[0](text, signal);
}

function decoded(name) {
  try {
    return decodeURIComponent(name);
  } catch {
    throw wrongAddress("This address is damaged. Search for the word instead.");
  }
}

// With `waiting` null, the old content stays until the new is whole.
async function draw(waiting) {
  visit.abort();
  const { signal } = (visit = new AbortController());
  view.refresh = refresh;
  await load(find("main"), waiting, () => content(signal), explainError);
  return !signal.aborted;
}

// A sense that the address names may have been merged or hidden just now.
function refresh({ kind }) {
  const { kind: shown, name } = address();
  if (shown === "noun" && ["merge", "hide", "undo"].includes(kind)) {
    history.replaceState(history.state, "", route("noun", lemmaOf(decoded(name))));
  }
  return draw(null);
}

async function arrive() {
  if (takeKeyFromAddress()) languages = null; // another person's session begins
  if (!isSaving()) hush();
  closeDialogs();
  clearSelection();
  const top = recall("scroll", null);
  if (!(await draw(VIEWS.get(address().kind)?.[1] ?? "Loading…"))) return;
  if (top !== null) scrollTo(0, top);
  else if (find(".chosen")) find(".chosen").scrollIntoView({ block: "nearest" });
  else scrollTo(0, 0);
}

function open({ text, name, is_type }, input) {
  input.value = "";
  input.blur();
  location.hash = text ? route("find", text) : route(is_type ? "type" : "noun", name);
}

function switchLanguage({ target }) {
  const { kind, name } = address();
  location.hash = `${target.value}/${kind}/${kind === "noun" ? name.replace(/(%23|#)\d+$/, "") : name}`;
}

const rememberScroll = () => find("main > .loading") || remember("scroll", scrollY);

history.scrollRestoration = "manual";
find("#search").append(searchBox("completions", "Search nouns and types  ( / )", open));
find("#lang").onchange = switchLanguage;
find("#marked").onchange = () => draw(null);
addEventListener("unhandledrejection", ({ reason }) => say("error", reason.message));
addEventListener("hashchange", arrive);
addEventListener("scrollend", rememberScroll);
addEventListener("click", rememberScroll, { capture: true });
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input, textarea") || find("dialog")) return;
  event.preventDefault();
  find("#search input").focus();
});
arrive();
