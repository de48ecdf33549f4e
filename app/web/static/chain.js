import { get } from "./api.js";
import { element, percent } from "./dom.js";
import { isType, lemmaOf, link, nameOf } from "./names.js";

const BASES = {
  decision: "a person decided it",
  thesaurus: "the thesaurus has it",
  own: "the word's own evidence",
  cluster: "its cluster's vote",
  inherited: "inherited from similar words",
  anchor: "the noun names this type",
};

// A chain from left to right. An arrow between nouns shows its evidence when pressed.
export function drawChain({ sense, steps }) {
  const panel = element("div.panel");
  const names = [nameOf(sense), ...steps.map((step) => step.name)];
  const items = steps.map((step, at) => element("li", {}, arrow(names[at], step), link(step.name, step.gloss)));
  const loose = !isType(names.at(-1)) && element("li.quiet", {}, steps.length ? "reaches no type" : "no hypernym");
  const drawing = element("ol.chain", {}, element("li", {}, link(names[0])), items, loose);

  function arrow(child, step) {
    if (isType(child)) return element("span.arrow");
    const text = ["decision", "anchor"].includes(step.basis) ? step.basis : percent(step.confidence);
    const button = element("button.arrow", { title: `Why ${child} → ${step.name}?`, ariaExpanded: "false" }, text);
    button.classList.toggle("weak", step.confidence < 0.6);
    button.onclick = async () => {
      const opening = button.ariaExpanded === "false";
      const content = opening ? [evidence(await get("explain", { name: child }), child, step.name)] : [];
      for (const other of drawing.querySelectorAll("button")) other.ariaExpanded = "false";
      button.ariaExpanded = String(opening);
      panel.replaceChildren(...content);
    };
    return button;
  }

  return element("div", {}, drawing, panel);
}

export function evidence({ senses, candidates, votes }, child, parent) {
  const report = senses.find((report) => nameOf(report.sense) === child);
  const basis = report?.links.find((link) => link.hypernym === parent)?.basis;
  const own = candidates.filter((candidate) => !candidate.sense || candidate.sense === child);
  const backs = (proposal) => proposal.hypernym === lemmaOf(parent);
  const rows = [
    ...(report?.decisions ?? []).map((made) => [made.by, made.at.slice(0, 10), made.summary, made.note]),
    ...own.filter(backs).map((said) => [said.algorithm, said.score.toFixed(2), said.evidence, said.source]),
    ...votes.filter(backs).map((vote) => {
      return [`${vote.algorithm} cluster`, `${vote.votes} of ${vote.size}`, vote.members.join(", "), ""];
    }),
  ];
  const others = [...new Set(own.filter((candidate) => !backs(candidate)).map(({ hypernym }) => hypernym))];
  return element(
    "div.evidence",
    {},
    element("p", {}, link(child), " → ", link(parent), element("span.quiet", {}, basis && `: ${BASES[basis] ?? basis}`)),
    element("table", {}, rows.map((cells) => element("tr", {}, cells.map((cell) => element("td", {}, cell))))),
    others.length && element("p.quiet", {}, `Also proposed: ${others.join(", ")}`),
  );
}
