import { get } from "./api.js";
import { correct, judge } from "./decide.js";
import { action, button, element, fill } from "./dom.js";
import { evidence } from "./evidence.js";
import { lemmaOf } from "./names.js";
import { load } from "./view.js";

// A button that shows, in `panel`, a link's evidence and the verdicts on it. `hypernym` is null for an unlinked sense.
export function editButton(content, panel, sense, hypernym) {
  const title = hypernym ? `Why ${sense} → ${hypernym}?` : `Give ${sense} a hypernym`;
  const opener = button(content, toggle, { title, ariaExpanded: "false" });

  function toggle(event) {
    event.preventDefault(); // or the branch of a tree would open too
    const opening = opener.ariaExpanded === "false";
    if (panel.opener) panel.opener.ariaExpanded = "false";
    panel.opener = opener;
    opener.ariaExpanded = String(opening);
    load(fill(panel), opening && "Fetching the evidence…", () => opening && editor(sense, hypernym));
  }

  return opener;
}

async function editor(sense, hypernym) {
  const noun = await get("noun", { name: lemmaOf(sense) });
  const note = element("input", { placeholder: "Note", ariaLabel: "Note" });
  const verdict = (text) => action(text, () => judge(text.toLowerCase(), sense, hypernym, note.value));
  const choose = action(hypernym ? "Correct" : "Choose a hypernym", () => correct(sense, hypernym, note.value));
  const buttons = hypernym ? [verdict("Accept"), verdict("Reject"), choose, verdict("Unsure")] : choose;
  return [element("div.toolbar", {}, buttons, note), evidence(noun, sense, hypernym, () => note.value)];
}
