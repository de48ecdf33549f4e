// Every decision goes through here: one at a time, with its outcome shown and a way to take it back.
import { post, settings } from "./api.js";
import { chooseHypernym } from "./chooser.js";
import { action, count, dateOf, element } from "./dom.js";
import { link } from "./names.js";
import { hush, openDialog, say, view } from "./view.js";

const SLOW_MS = 2500;
const MOVES_SHOWN = 3;
let saving = null;

export const isSaving = () => saving !== null;
export const saved = () => saving ?? Promise.resolve();

// Resolves to whether it was recorded. While another is being saved, it is dropped: it may be about something unseen.
export function decide(kind, values, summary) {
  if (saving) return Promise.resolve(false);
  document.body.ariaBusy = "true";
  saving = save(kind, values, summary).finally(() => {
    saving = null;
    document.body.ariaBusy = "false";
  });
  return saving;
}

export function judge(verdict, sense, hypernym, note = "") {
  return decide(verdict, { senses: [sense], hypernym, note }, `${verdict} ${sense} → ${hypernym}`);
}

// `links` are {sense, hypernym}, where the hypernym is the one to replace, if there is one.
export function move(links, hypernym, note = "") {
  const senses = links.map(({ sense }) => sense);
  const values = { senses, instead_of: links.map((link) => link.hypernym ?? ""), hypernym, note };
  return decide("accept", values, `accept ${senses.length > 1 ? count(senses.length, "sense") : senses} → ${hypernym}`);
}

export function correct(sense, hypernym, note = "", word = "") {
  return chooseHypernym(`Hypernym of ${sense}`, (chosen) => move([{ sense, hypernym }], chosen, note), word);
}

export const undo = (ids) => decide("undo", { ids }, "undo");

export function undoLast() {
  const ids = madeHere().at(-1);
  return ids ? undo(ids) : say("done", "This tab has made no decision to take back. History lists the others.");
}

// The ids of this tab's decisions, a list for each request.
const madeHere = () => JSON.parse(sessionStorage[`made_${settings.lang}`] ?? "[]");
const setMadeHere = (requests) => (sessionStorage[`made_${settings.lang}`] = JSON.stringify(requests));

async function save(kind, values, summary) {
  let reply;
  try {
    reply = await send(kind, values, summary);
  } catch (error) {
    const again = action("Try again", () => decide(kind, values, summary));
    const advice = error.unanswered && " It is safe to try again: nothing is recorded twice.";
    say("error", element("p", {}, `Not saved: ${summary}. `, error.message, advice), advice && again);
    return false;
  }
  if (!reply) return false;
  const ids = reply.decisions.map(({ id }) => id);
  const kept = madeHere().map((made) => made.filter((id) => !(values.ids ?? ids).includes(id)));
  setMadeHere([...kept, kind === "undo" ? [] : ids].filter((made) => made.length));
  say("waiting", "Saved. Fetching what has changed…");
  await view.refresh({ kind, values, ...reply });
  say("done", outcome(kind, values, reply), kind !== "undo" && action("Undo", () => undo(ids)));
  return true;
}

// Resolves to false if the person chooses not to overrule another.
async function send(kind, values, summary) {
  say("waiting", `Saving: ${summary}…`);
  const reason = "Genus is working out what moves, or waiting for another decision or a refresh to finish.";
  const timer = setTimeout(() => say("waiting", `Still saving: ${summary}. ${reason}`), SLOW_MS);
  try {
    return await post(kind, values).finally(() => clearTimeout(timer));
  } catch (error) {
    if (!error.conflicts) throw error;
    const overrule = error.conflicts.map(({ id }) => id);
    return (await mayOverrule(error.conflicts)) && send(kind, { ...values, overrule }, summary);
  }
}

function mayOverrule(conflicts) {
  hush();
  const people = [...new Set(conflicts.map(({ by }) => by))].join(" and ");
  const rows = conflicts.map(({ by, at, summary, note }) => {
    return element("li", {}, `${by}, ${dateOf(at)}: ${summary}`, note && element("q", {}, note));
  });
  const dialog = openDialog(`This would overrule ${people}`, element("ul", {}, rows));
  dialog.querySelector(".buttons").prepend(action(`Overrule ${people}`, () => dialog.close("yes")));
  dialog.querySelector(".cancel").focus();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}

function outcome(kind, values, { decisions, changes }) {
  const gone = { hide: values.senses, merge: values.senses?.slice(1) }[kind] ?? [];
  const more = decisions.length > 2 ? ` and ${decisions.length - 2} more` : "";
  const summaries = decisions.slice(0, 2).map(({ summary }) => summary);
  const { moves = [], below = 0, notices = [] } = changes.find(({ lang }) => lang === settings.lang) ?? {};
  const orphansFirst = moves.filter(({ sense }) => !gone.includes(sense)).sort((one, other) => one.after.length - other.after.length);
  return [
    element("p", {}, element("b", {}, kind === "undo" ? "Took back: " : "Recorded: "), summaries.join("; "), more),
    orphansFirst.slice(0, MOVES_SHOWN).map(whereItWent),
    moves.length > MOVES_SHOWN && element("p", {}, `And ${count(moves.length - MOVES_SHOWN, "other sense")} moved.`),
    below > 0 && element("p", {}, `This changes the chains of ${count(below, "noun")} further down.`),
    notices.map((notice) => element("p", {}, notice)),
  ];
}

function whereItWent({ sense, after }) {
  if (after.length) return element("p", {}, link(sense), " is now under ", after.map((name, at) => [at && " and ", link(name)]));
  const choose = action("Choose a hypernym", () => correct(sense));
  return element("p", {}, link(sense), " has no hypernym now, and so no semantic type. ", choose);
}
