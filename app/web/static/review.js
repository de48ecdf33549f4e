// One link at a time, from the person's share of the queue or from the doubts.
import { get } from "./api.js";
import { drawChain } from "./chain.js";
import { chooseHypernym } from "./chooser.js";
import { isSaving, judge, move, saved, undoLast } from "./decide.js";
import { action, button, count, element, fill, number, percent, quiet } from "./dom.js";
import { evidence, reportOn } from "./evidence.js";
import { filters } from "./filters.js";
import { listenForKeys } from "./keys.js";
import { label, lemmaOf, link } from "./names.js";
import { load, view } from "./view.js";

const AHEAD = 10; // links fetched beyond the one in view

export async function reviewPage(_name, signal) {
  const types = element("select", {}, new Option("Any", ""), (await get("types")).map(({ name }) => new Option(name)));
  const shares = element("select", {}, new Option("Any", ""), [0.4, 0.5, 0.6, 0.7, 0.8, 0.9].map((share) => new Option(percent(share), share)));
  const fields = { type: ["Below the type", types], word: ["Word", element("input")], confidence: ["Confidence up to", shares] };
  const chosen = filters(fields, () => review.restart());
  const review = new Review((limit) => get("queue", { ...chosen.values(), limit }), signal);
  return [element("h1", {}, "Review"), chosen.node, await review.start()];
}

export async function doubtsPage(_name, signal) {
  const review = new Review(() => get("doubts"), signal);
  return [element("h1", {}, "Doubts"), quiet("Links that someone is unsure of, or on which people disagree."), await review.start()];
}

const same = (one, other) => one.sense === other?.sense && one.hypernym === other.hypernym;
const side = (name, gloss) => element("div", {}, element("h2", {}, link(name)), element("p.gloss", {}, gloss));

class Review {
  links = [];
  place = 0;
  left = 0;
  body = element("div");
  card = element("section.card");
  list = element("ol.queue");
  note = element("input", { placeholder: "Note (n)", ariaLabel: "Note" });

  // `signal` fires when the user leaves the page.
  constructor(fetchLinks, signal) {
    Object.assign(this, { fetchLinks, signal });
  }

  get item() {
    return this.links[this.place];
  }

  async start() {
    const commands = [
      ["a", "Accept", () => this.judge("accept"), action],
      ["r", "Reject", () => this.judge("reject"), action],
      ["c", "Correct", () => this.correct(), action],
      ["s", "Unsure", () => this.judge("unsure"), action],
      ["j", "Next", () => this.go(this.place + 1), button],
      ["k", "Previous", () => this.go(this.place - 1), button],
      ["u", "Undo", undoLast, action],
    ];
    const keys = Object.fromEntries(commands.map(([key, , act]) => [key, act]));
    await this.restart();
    if (this.signal.aborted) return [];
    listenForKeys({ ...keys, n: () => this.note.focus(), ArrowRight: keys.j, ArrowLeft: keys.k }, this.signal);
    view.refresh = (outcome) => this.afterDecision(outcome);
    const buttons = commands.map(([key, text, act, make]) => make([element("kbd", {}, key), text], act));
    return [element("div.toolbar", {}, buttons, this.note), this.body];
  }

  restart() {
    this.place = 0;
    return this.refill("Working out which links carry the most nouns…", () => 0);
  }

  // Fetches the list anew. `choosePlace` may add to the links, and says which to show. Meanwhile none can be judged.
  refill(waiting, choosePlace) {
    this.links = [];
    return load(this.body, waiting, async () => {
      const turn = (this.turn = Symbol());
      const { links, left, decided } = await this.fetchLinks(this.place + AHEAD);
      const place = await choosePlace(links);
      if (this.turn !== turn) return [];
      Object.assign(this, { links, left });
      this.show(place);
      return [progress(left, decided), element("div.review", {}, this.card, this.list)];
    });
  }

  go(place) {
    if (isSaving() || !this.item) return;
    if (place < this.links.length || this.links.length >= this.left) this.show(place);
    else this.refill(null, () => place);
  }

  async judge(verdict) {
    const { item } = this;
    if (isSaving() || !item) return;
    if (!item.hypernym) return this.correct();
    await this.withNote((note) => judge(verdict, item.sense, item.hypernym, note));
  }

  // The dialog opens at once and takes what is typed. If a decision is being saved, it is about the link after it.
  correct() {
    if (!isSaving() && !this.item) return;
    const subject = saved().then(() => this.item);
    const dialog = chooseHypernym("Hypernym of the next link…", async (hypernym) => {
      const item = await subject;
      return !item || this.withNote((note) => move([item], hypernym, note));
    });
    subject.then((item) => fill(dialog.querySelector("h2"), item ? `Hypernym of ${item.sense}` : "No link is left"));
  }

  // The note is taken now, so that what is typed during the save belongs to the next link.
  async withNote(decide) {
    const note = this.note.value;
    this.note.value = "";
    const isRecorded = await decide(note);
    if (!isRecorded) this.note.value ||= note;
    return isRecorded;
  }

  // A rejection is followed by its consequence, an undoing by the link that came back, and others by the next link.
  afterDecision({ kind, values, decisions }) {
    const { item, place } = this;
    const isJudged = item && values.senses?.includes(item.sense);
    const ahead = this.links.slice(isJudged ? place + 1 : place);
    return this.refill(null, async (links) => {
      if (kind === "reject" && isJudged) return putAt(links, place, await successor(item));
      const isUndone = ({ sense }) => decisions.some(({ summary }) => summary.includes(` ${sense} → `));
      const wanted = kind === "undo" ? [...links.filter(isUndone), ...ahead] : ahead;
      return wanted.map((one) => links.findIndex((link) => same(link, one))).find((at) => at >= 0) ?? place;
    });
  }

  show(at) {
    this.place = Math.max(0, Math.min(at, this.links.length - 1));
    const first = Math.max(0, this.place - 2);
    fill(this.list, this.links.slice(first, first + AHEAD).map((one, at) => this.row(one, first + at)));
    const none = this.left ? `Your colleagues have the other ${count(this.left, "link")}.` : "No link is left here.";
    fill(this.card, this.item ? this.describe(this.item) : element("p", {}, none));
  }

  row({ sense, hypernym, nouns }, at) {
    const pair = element("span", {}, label(sense), " → ", hypernym ? label(hypernym) : "?");
    const properties = { ariaCurrent: String(at === this.place), onclick: () => this.go(at) };
    return element("li", properties, pair, element("span.size", {}, number(nouns)));
  }

  describe({ sense, gloss, hypernym, hypernym_gloss, nouns, confidence, waiting, opinions = [waiting] }) {
    const details = element("div");
    load(details, "Fetching the evidence…", async () => {
      const noun = await get("noun", { name: lemmaOf(sense) });
      const chain = noun.chains.find((chain) => chain.sense === sense && chain.steps[0]?.name === hypernym);
      return [chain && drawChain(chain), evidence(noun, sense, hypernym, () => this.note.value)];
    });
    const parent = hypernym ? side(hypernym, hypernym_gloss) : action("Choose a hypernym", () => this.correct());
    return [
      quiet(`Affects ${count(nouns, "noun")}`, hypernym && ` · confidence ${percent(confidence)}`),
      opinions.filter(Boolean).map((opinion) => element("p.opinion", {}, opinion)),
      element("div.pair", {}, side(sense, gloss), "is a", parent),
      details,
    ];
  }
}

// Returns the place that it got.
function putAt(links, place, item) {
  const listed = links.findIndex((link) => same(link, item));
  if (listed >= 0) links.splice(listed, 1);
  links.splice(place, 0, item);
  return links.indexOf(item);
}

// What became of a sense whose link was rejected.
async function successor(item) {
  const [link] = reportOn(await get("noun", { name: lemmaOf(item.sense) }), item.sense).links;
  const rejected = `You rejected ${item.hypernym}.`;
  if (!link) return { ...item, hypernym: null, opinions: [`${rejected} Nothing took its place, so these nouns have no semantic type.`] };
  const opinions = [`${rejected} It is now under ${link.hypernym}.`];
  return { ...item, hypernym: link.hypernym, hypernym_gloss: link.gloss, confidence: link.confidence, opinions };
}

function progress(left, decided) {
  if (decided === undefined) return quiet(count(left, "link"));
  const bar = element("progress", { value: decided, max: decided + left || 1, ariaLabel: "Progress" });
  return element("p.quiet.progress", {}, bar, `${number(decided)} decided, ${number(left)} to go`);
}
