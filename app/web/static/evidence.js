// What speaks for a link and for its rivals. `noun` is the server's explanation of the sense's word.
import { correct, move } from "./decide.js";
import { action, dateOf, element, percent, quiet } from "./dom.js";
import { isType, lemmaOf, link, nameOf, wordLink } from "./names.js";

const BASES = {
  decision: "a person decided it",
  thesaurus: "the thesaurus has it",
  own: "the word's own evidence",
  cluster: "its cluster's vote",
  inherited: "inherited from similar words",
  anchor: "the noun names this type",
  reading: "its definition reads as this type",
};

export const reportOn = (noun, sense) => noun.senses.find((report) => nameOf(report.sense) === sense);

// `hypernym` is null for a sense that has none. `note` gives the note for a decision.
export function evidence(noun, sense, hypernym, note) {
  const report = reportOn(noun, sense);
  if (!report) return quiet(`There is no sense ${sense} any more.`);
  const published = report.links.find((link) => link.hypernym === hypernym);
  const candidates = noun.candidates.filter((one) => !one.sense || one.sense === sense);
  const word = hypernym && !isType(hypernym) && lemmaOf(hypernym);
  const [backing, others] = partition(candidates, (one) => one.hypernym === word && (one.target_sense ?? hypernym) === hypernym);
  const [won, idle] = partition(
    noun.votes.filter((vote) => vote.hypernym === word),
    (vote) => vote.winner && published?.algorithms.includes(vote.algorithm),
  );
  const reads = report.reading?.type === hypernym;
  const rivals = Map.groupBy(others, (one) => one.target_sense ?? senseNamedFor(one.hypernym));
  const basis = published ? `${BASES[published.basis] ?? published.basis}, ${percent(published.confidence)}` : "not a link now";
  return element(
    "div.evidence",
    {},
    hypernym && element("p", {}, link(sense), " → ", link(hypernym), element("span.quiet", {}, `: ${basis}`)),
    element("ul.backing", {}, backing.map(candidateRow), won.map((vote) => voteRow(vote)), reads && readingRow(report.reading)),
    group("uncounted", "Votes that do not back it", idle.map((vote) => voteRow(vote, whyIdle(vote, noun.votes)))),
    group("rivals", hypernym ? "Other candidates" : "Candidates", [
      ...[...rivals].map(([target, said]) => rival(target, said.map(candidateRow), said[0])),
      ...(report.reading && !reads ? [rival(report.reading.type, [readingRow(report.reading)])] : []),
    ]),
    !hypernym && !rivals.size && !report.reading && quiet("No algorithm proposes a hypernym."),
    group("decided", "Decisions", report.decisions.map(decisionRow)),
  );

  // Evidence that names no sense of its hypernym joins that which does.
  function senseNamedFor(word) {
    return others.find((one) => one.hypernym === word && one.target_sense)?.target_sense ?? word;
  }

  function rival(target, rows, candidate) {
    const isWord = target === candidate?.hypernym;
    const rejection = report.decisions.find(({ summary, status }) => status === "in effect" && summary === `reject ${sense} → ${target}`);
    const isParent = report.links.some((link) => (isWord ? lemmaOf(link.hypernym) : link.hypernym) === target);
    const accept = isWord ? () => correct(sense, hypernym, note(), target) : () => move([{ sense, hypernym }], target, note());
    const heading = [
      isWord ? wordLink(target) : link(target),
      candidate?.hypernym === word && element("span.mark", {}, `another sense of ${word}`),
      rejection && element("span.mark", {}, `rejected by ${rejection.by}`),
      isParent ? element("span.mark", {}, "its other parent") : action("Use this", accept, { ariaLabel: `Use ${target}` }),
    ];
    return element("li.rival", {}, element("p", {}, heading), element("ul", {}, rows));
  }
}

const partition = (items, test) => [items.filter(test), items.filter((item) => !test(item))];
const group = (kind, title, rows) => rows.length && [element("h3", {}, title), element(`ul.${kind}`, {}, rows)];

function row(who, figure, text, ...marks) {
  const said = [text, marks.filter(Boolean).map((mark) => element("span.mark", {}, mark))];
  return element("li.said", {}, element("b", {}, who), element("span.figure", {}, figure), element("span", {}, said));
}

function candidateRow({ algorithm, score, evidence, source, sense, objection }) {
  const text = [evidence, source && element("span.quiet", {}, ` [${source}]`)];
  return row(algorithm, score.toFixed(2), text, !sense && "about the whole word", objection && `passed over: ${objection}`);
}

function voteRow({ algorithm, votes, size, members }, mark) {
  return row(`${algorithm} cluster`, `${votes} of ${size}`, members.join(", "), mark);
}

function whyIdle(vote, votes) {
  if (vote.winner) return "won, but did not count for this link";
  const winner = votes.find((other) => other.winner && other.algorithm === vote.algorithm);
  return winner ? `lost to ${winner.hypernym}` : "too few votes to win";
}

const readingRow = ({ type, score }) => row("reading", score.toFixed(2), `The definition reads as ${type}.`);
const decisionRow = ({ by, at, summary, note, status }) => row(by, dateOf(at), [summary, note && element("q", {}, note)], status);
