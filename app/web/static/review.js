import { get, post } from "./api.js";
import { drawChain, evidence } from "./chain.js";
import { count, element, percent, say } from "./dom.js";
import { label, link, nameOf } from "./names.js";
import { searchBox } from "./search.js";

// `signal` fires when the user leaves the page.
export async function reviewPage(_name, signal) {
  let queue = await get("queue");
  let place = 0;
  let isBusy = false;
  const made = [];
  const card = element("section.card");
  const list = element("ol.queue");
  const chooser = element("div.chooser");
  const note = element("input", { placeholder: "Note (n)", ariaLabel: "Note" });
  const by = element("input", { placeholder: "Your name", ariaLabel: "Your name", value: localStorage.by ?? "" });
  by.oninput = () => (localStorage.by = by.value);
  note.onkeydown = by.onkeydown = ({ key, target, isComposing }) => {
    if (["Enter", "Escape"].includes(key) && !isComposing) target.blur();
  };

  async function show(at) {
    place = Math.max(0, Math.min(at, queue.length - 1));
    const item = queue[place];
    const first = Math.max(0, place - 2);
    note.value = "";
    chooser.replaceChildren();
    list.replaceChildren(...queue.slice(first, first + 10).map((other, at) => row(other, first + at)));
    if (!item) return card.replaceChildren(element("p", {}, "No link is left to review."));
    const details = element("div");
    card.replaceChildren(
      element("p.quiet", {}, `Affects ${count(item.nouns, "noun")} · confidence ${percent(item.confidence)}`),
      element("div.pair", {}, side(item.sense, item.gloss), "is a", side(item.hypernym, item.hypernym_gloss)),
      element("p.quiet", {}, item.waiting),
      chooser,
      details,
    );
    const [chains, explanation] = await Promise.all(["chains", "explain"].map((what) => get(what, { name: item.sense })));
    const through = chains.filter(({ steps }) => steps[0]?.name === item.hypernym);
    const stale = element("p.quiet", {}, "This link has changed since the queue was fetched.");
    details.append(through.length ? drawChain(through[0]) : item.waiting ? "" : stale, evidence(explanation, item.sense, item.hypernym));
  }

  function row({ sense, hypernym, nouns }, at) {
    const pair = element("span", {}, label(sense), " → ", label(hypernym));
    const properties = { ariaCurrent: String(at === place), onclick: () => isBusy || show(at) };
    return element("li", properties, pair, element("span.size", {}, nouns.toLocaleString("en")));
  }

  // While one decision is being saved, keys do nothing: they would judge a link not yet seen.
  async function alone(work) {
    if (isBusy) return;
    isBusy = card.ariaBusy = true;
    try {
      await work();
    } finally {
      isBusy = card.ariaBusy = false;
    }
  }

  const decide = (verdict, hypernym) =>
    alone(async () => {
      const item = queue[place];
      if (!item) return;
      hypernym ??= item.hypernym;
      // A sense with two parents comes up twice, and accepting the second must keep the first.
      const also = made.some((one) => one.item.sense === item.sense && one.verdict === "accept") ? "yes" : undefined;
      const { decisions } = await post(verdict, { sense: item.sense, hypernym, note: note.value, also });
      made.push({ decisions, item, place, verdict });
      queue.splice(place, 1);
      say(`${verdict === "accept" ? "Accepted" : "Rejected"} ${item.sense} → ${hypernym}`);
      if (!queue.length) queue = await get("queue");
      show(place);
    });

  const undo = () =>
    alone(async () => {
      const last = made.at(-1);
      if (!last) return say("You have made no decision here to take back.");
      for (const id of last.decisions) await post("undo", { id });
      queue.splice(made.pop().place, 0, last.item);
      say(`Took back the decision on ${last.item.sense}`);
      show(last.place);
    });

  function correct() {
    const box = searchBox("corrections", "The right hypernym", async ({ name, is_type }) => {
      const senses = is_type ? [] : (await get("explain", { name })).senses.map(({ sense }) => sense);
      const options = is_type ? [[name, "semantic type"]] : senses.map((sense) => [nameOf(sense), sense.gloss]);
      const choice = ([name, gloss]) => {
        const onclick = () => decide("accept", name);
        return element("button", { onclick }, element("b", {}, label(name)), " ", gloss);
      };
      chooser.replaceChildren(element("p.quiet", {}, "Choose with Tab, then Enter."), ...options.map(choice));
      chooser.querySelector("button").focus();
    });
    chooser.replaceChildren(box);
    box.querySelector("input").focus();
  }

  const move = (step) => () => isBusy || show(place + step);
  const commands = [
    ["a", "Accept", () => decide("accept")],
    ["r", "Reject", () => decide("reject")],
    ["c", "Correct", correct],
    ["j", "Next", move(1)],
    ["k", "Previous", move(-1)],
    ["u", "Undo", undo],
  ];
  const keys = { n: () => note.focus(), ArrowRight: move(1), ArrowLeft: move(-1) };
  for (const [key, , action] of commands) keys[key] = action;

  function onKey(event) {
    if (event.key === "Escape") chooser.replaceChildren();
    if (chooser.children.length) return;
    if (event.target.matches("input, select") || event.ctrlKey || event.metaKey || event.altKey) return;
    // Under a Korean or Cyrillic layout, a key is known by its place.
    const key = /^[ -~]$/.test(event.key) ? event.key.toLowerCase() : event.code.replace(/^Key(.)$/, (_, c) => c.toLowerCase());
    if (!Object.hasOwn(keys, key) || (event.repeat && "aru".includes(key))) return;
    event.preventDefault();
    keys[key]();
  }

  document.addEventListener("keydown", onKey, { signal });
  show(0);
  const buttons = commands.map(([key, text, onclick]) => element("button", { onclick }, element("kbd", {}, key), text));
  return [
    element("h1", {}, "Review"),
    element("div.toolbar", {}, buttons, note, by),
    element("div.review", {}, card, list),
  ];
}

const side = (name, gloss) => element("div", {}, element("h2", {}, link(name)), element("p.gloss", {}, gloss));
