"""A wordnet from its lexicons: with their extensions, and the links of the lexicons that they require."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import polars as pl

from genus.errors import GenusError
from genus.loader.formats.contents import Collector, Contents, Gloss, Member, Variant
from genus.loader.formats.labels import any_of, marked_labels
from genus.loader.formats.lmf import Lexicon, Pairs, Reference, Sense
from genus.loader.language import Language
from genus.loader.records import LEXICONS, SYNSETS

UNLISTED = 1_000_000  # the rank of a word that its synset's `members` do not list


def role_of(path: Path, lexicons: list[Lexicon]) -> str:
    """What a file does for another's wordnet, if it holds none of its own."""
    own = [lexicon for lexicon in lexicons if lexicon.path == path]
    wanted = [lexicon for lexicon in own if lexicon.is_wanted]
    bases = [_base(lexicon, lexicons) for lexicon in wanted]
    if bases and all(base.path != path for base in bases):
        return f"extends {bases[0].name} in {bases[0].path.name}"
    borrowers = (
        one
        for one in lexicons
        if one.is_wanted and any(lender.path == path for lender in _lenders(one, lexicons))
    )
    if not wanted and (borrower := next(borrowers, None)):
        return f"lends its links to {borrower.name} in {borrower.path.name}"
    return ""


def missing_lender(path: Path, lexicons: list[Lexicon]) -> GenusError | None:
    """The error for a file without links, if it has ILIs through which it could get some."""
    for lexicon in lexicons:
        if lexicon.path == path and lexicon.is_wanted and lexicon.ilis and not _lenders(lexicon, lexicons):
            required = " and ".join(map(str, lexicon.requires))
            lender = f"the lexicon {required}, which it requires" if required else "a wordnet that has both"
            return GenusError(
                f"{path} has ILIs but no hypernym links. It gets them from {lender}. "
                "Give that file too, with another --thesaurus."
            )
    return None


def contents(path: Path, lexicons: list[Lexicon], language: Language | None, with_glosses: bool) -> Contents:
    """The wordnet in one file. `lexicons` are those of all the files that are read together."""
    found = Collector()
    whole = Lexicon(path, Reference("", ""), "", True)
    parts = [one for one in lexicons if one.is_wanted and _base(one, lexicons).path == path]
    parts.sort(key=lambda part: part.extends is not None)
    for part in parts:
        _add_part(whole, part)
        for lender in _lenders(part, lexicons):
            _borrow_links(whole, lender)
    for lexicon in lexicons:
        if lexicon.path == path or any(lexicon is part for part in parts):
            found.skips += lexicon.skips
    senses = _noun_senses(whole, found)
    found.members = [_member(whole, sense) for sense in senses]
    found.links = whole.links
    if with_glosses and language:
        found.glosses = list(_glosses(whole, found.members, language))
        found.variants = [Variant(form, whole.lemmas.get(entry, ""), True) for entry, form in whole.forms]
    described = [
        (synset, whole.ilis.get(synset, ""), whole.definitions.get(synset, ""))
        for synset in whole.ilis | whole.definitions
    ]
    return replace(
        found.contents(),
        synsets=pl.DataFrame(described, SYNSETS, orient="row"),
        lexicons=pl.DataFrame([part.name for part in parts], LEXICONS, orient="row"),
    )


def _named(name: Reference, lexicons: list[Lexicon]) -> Lexicon | None:
    """The lexicon of this id, in this version if there are several."""
    namesakes = [lexicon for lexicon in lexicons if lexicon.name.id == name.id]
    return min(namesakes, key=lambda lexicon: lexicon.name != name, default=None)


def _base(lexicon: Lexicon, lexicons: list[Lexicon]) -> Lexicon:
    while lexicon.extends:
        lexicons = [other for other in lexicons if other is not lexicon]
        if (base := _named(lexicon.extends, lexicons)) is None:
            raise GenusError(
                f"{lexicon.path} extends the lexicon {lexicon.extends}. Give that file too, with --thesaurus."
            )
        lexicon = base
    return lexicon


def _lenders(lexicon: Lexicon, lexicons: list[Lexicon]) -> list[Lexicon]:
    """Those that it requires. Failing that, one with no links takes any foreign lexicon's."""
    required = [lender for name in lexicon.requires if (lender := _named(name, lexicons))]
    if required or lexicon.links or lexicon.extends or not lexicon.ilis:
        return required
    return [other for other in lexicons if not other.is_wanted and other.links and other.ilis][:1]


def _add_part(whole: Lexicon, part: Lexicon) -> None:
    whole.lemmas |= part.lemmas
    whole.indexes |= part.indexes
    whole.ilis |= part.ilis
    whole.members |= part.members
    whole.synsets |= part.synsets
    for synset, definition in part.definitions.items():
        whole.definitions.setdefault(synset, definition)
    whole.senses += part.senses
    whole.forms += part.forms
    whole.links += part.links
    whole.domains += part.domains
    whole.usages += part.usages


def _borrow_links(whole: Lexicon, lender: Lexicon) -> None:
    """Synsets with no hypernym get the lender's. An ancestor that only the lender has gets no word."""
    own = {ili: synset for synset, ili in reversed(whole.ilis.items())}
    theirs = {ili: synset for synset, ili in lender.ilis.items()}
    parents = defaultdict(list)
    for child, parent in lender.links:
        parents[child].append(parent)
    placed = {child for child, _ in whole.links}
    pending = [(synset, theirs[ili]) for synset, ili in whole.ilis.items() if ili in theirs]
    for synset, counterpart in pending:  # it grows as ancestors are found
        if synset in placed:
            continue
        placed.add(synset)
        for parent in parents[counterpart]:
            ili = lender.ilis.get(parent, "")
            whole.links.append((synset, own.get(ili, parent)))
            if ili not in own:
                whole.ilis |= {parent: ili} if ili else {}
                pending.append((parent, parent))


def _noun_senses(whole: Lexicon, found: Collector) -> list[Sense]:
    """Each entry's senses in the order of their numbers, where all of them have one."""
    by_entry: defaultdict[tuple[str, str], list[Sense]] = defaultdict(list)
    for sense in whole.senses:
        if sense.entry not in whole.lemmas:
            found.skips.add("a sense of an external entry that the base lacks", sense.entry)
        elif lemma := whole.lemmas[sense.entry]:
            by_entry[lemma, whole.indexes.get(sense.entry, sense.entry)].append(sense)
    for senses in by_entry.values():
        if len(senses) > 1 and all(sense.number is not None for sense in senses):
            senses.sort(key=lambda sense: sense.number or 0)
    return [sense for senses in by_entry.values() for sense in senses]


def _member(whole: Lexicon, sense: Sense) -> Member:
    listed = whole.members.get(sense.synset, "").split()
    rank = next((at for at, member in enumerate(listed) if member in (sense.id, sense.entry)), UNLISTED)
    return Member(sense.synset, whole.lemmas[sense.entry], sense.entry, sense.id, rank)


def _glosses(whole: Lexicon, members: list[Member], language: Language) -> Iterator[Gloss]:
    is_marked = re.compile(any_of(marked_labels(language))).fullmatch
    names = {member.sense_id: member.label for member in members}
    for member in sorted(members, key=lambda member: (not is_marked(member.label), member.rank)):
        names.setdefault(member.synset, member.label)
    marks = {name for name, word in names.items() if is_marked(word)}
    between_synsets = [pair for pair in whole.usages if pair[0] in whole.synsets]
    between_senses = [pair for pair in whole.usages if pair[0] not in whole.synsets]
    labels = defaultdict(list)
    for labelled, label in [
        *whole.domains,
        *_towards_labels(between_synsets, marks),
        *_towards_labels(between_senses, marks),
    ]:
        if label in names:
            labels[labelled].append(names[label])
    for synset, word, entry, sense, _ in members:
        own = [*labels.get(synset, []), *labels.get(sense, [])]
        yield Gloss(word, whole.definitions.get(synset, ""), own, entry, sense, synset)


def _towards_labels(usages: Pairs, marks: set[str]) -> Pairs:
    """Wordnets write `exemplifies` both ways. The labels are at the end with words like "slang", or fewer."""
    sources, targets = ({pair[end] for pair in usages} for end in (0, 1))
    is_reversed = (len(sources & marks), -len(sources)) > (len(targets & marks), -len(targets))
    return [(target, source) for source, target in usages] if is_reversed else usages
