"""Score the taxonomy against a gold one. Words are compared, since their senses differ."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from genus.errors import GenusError
from genus.exports.selection import Selection, select_one
from genus.exports.snapshot import reachable
from genus.loader.language import load_language
from genus.loader.read import read_thesaurus
from genus.loader.records import Thesaurus
from genus.project import Project


@dataclass(frozen=True)
class GoldScore:
    gold_words: int  # those with a hypernym
    coverage: float  # the share of them that we link
    links: int  # our word pairs that start at a gold word
    from_thesaurus: int  # how many of these we were given
    precision: float  # the hypernym is a gold parent
    recall: float  # of the gold's pairs of word and parent
    f1: float
    ancestor_precision: float  # the hypernym is anywhere above the word


class _Gold:
    def __init__(self, thesaurus: Thesaurus) -> None:
        self.synsets: dict[str, list[str]] = defaultdict(list)
        self._words: dict[str, list[str]] = defaultdict(list)
        self._parents: dict[str, list[str]] = defaultdict(list)
        for synset, lemma in thesaurus.members.iter_rows():
            self.synsets[lemma.casefold()].append(synset)
            self._words[synset].append(lemma.casefold())
        for child, parent in thesaurus.links.iter_rows():
            self._parents[child].append(parent)

    def above(self, word: str, direct: bool) -> set[str]:
        """A direct parent may lie beyond synsets that have no word."""
        first = (parent for synset in self.synsets[word] for parent in self._parents[synset])
        synsets = reachable(
            first, lambda synset: () if direct and self._words[synset] else self._parents[synset]
        )
        return {lemma for synset in synsets for lemma in self._words[synset]} - {word}


def score_against(
    project: Project, file: Path, selection: Selection | None = None, encoding: str = "utf-8"
) -> GoldScore:
    """`file` is in any format that a thesaurus may have."""
    selection = selection or Selection()
    language = load_language(project.language(selection.lang), project.path)
    gold = _Gold(read_thesaurus(file, language, encoding))
    parents = {word: above for word in list(gold.synsets) if (above := gold.above(word, direct=True))}
    part = select_one(project, selection)
    ours, given = set(), set()
    for link in part.word_links:
        sense, hypernym = part.ends(part.snapshot.between_words(link))
        if not hypernym.is_type and (word := sense.lemma.casefold()) in parents:
            ours.add(pair := (word, hypernym.lemma.casefold()))
            if link.basis == "thesaurus":
                given.add(pair)
    if not ours:
        raise GenusError(
            f"{file} gives a hypernym to none of the selected words. Check its language and columns."
        )
    right = sum(hypernym in parents[word] for word, hypernym in ours)
    gold_pairs = sum(map(len, parents.values()))
    return GoldScore(
        gold_words=len(parents),
        coverage=len({word for word, _ in ours}) / len(parents),
        links=len(ours),
        from_thesaurus=len(given),
        precision=right / len(ours),
        recall=right / gold_pairs,
        f1=2 * right / (len(ours) + gold_pairs),
        ancestor_precision=sum(hypernym in gold.above(word, direct=False) for word, hypernym in ours)
        / len(ours),
    )
