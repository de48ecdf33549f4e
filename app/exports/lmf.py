"""The taxonomy as WN-LMF 1.1: a lexicon for each language, and a synset for each sense.

A wordnet holds words only, so a semantic type gives way to the noun that anchors it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import TextIO

from genus.exports.markup import HEADER, xml_text
from genus.exports.selection import Part
from genus.exports.snapshot import Node

OPENING = """\
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
"""
_NOT_IN_IDS = re.compile("[^A-Za-z0-9À-ÖØ-öø-ÿ가-힣]")


def write_lmf(parts: list[Part], stream: TextIO) -> None:
    stream.write(HEADER + OPENING)
    for part in parts:
        stream.writelines(_lexicon(part))
    stream.write("</LexicalResource>\n")


def _lexicon(part: Part) -> Iterator[str]:
    senses, relations = _synsets(part)
    if not senses:
        return
    lang = part.snapshot.lang
    yield (
        f'<Lexicon id="genus-{lang}" label="Noun taxonomy made with Genus" language="{lang}" email=""'
        ' license="As its sources allow" version="1">\n'
    )
    for lemma, its_senses in groupby(senses, key=lambda sense: sense.lemma):
        yield f'<LexicalEntry id="{_word_id(lang, lemma)}-n">\n'
        yield f'  <Lemma writtenForm="{xml_text(lemma)}" partOfSpeech="n"/>\n'
        for sense in its_senses:
            yield f'  <Sense id="{_synset_id(sense)}-sense" synset="{_synset_id(sense)}"/>\n'
        yield "</LexicalEntry>\n"
    for sense in senses:
        semantic_type = part.snapshot.chain(sense.links[0])[1] if sense.links else None
        metadata = {
            "dc:identifier": sense.name,
            "dc:type": semantic_type.name if semantic_type else "",
            "dc:source": "|".join(part.snapshot.sources.get(sense.id, ())),
            "note": "|".join(sense.labels),
        }
        yield f'<Synset id="{_synset_id(sense)}" ili="" partOfSpeech="n"{_attributes(metadata)}>\n'
        if sense.gloss.strip():
            yield f"  <Definition>{xml_text(sense.gloss)}</Definition>\n"
        yield from relations[sense.id].values()
        yield "</Synset>\n"
    yield "</Lexicon>\n"


def _synsets(part: Part) -> tuple[list[Node], dict[str, dict[str, str]]]:
    """The senses in order, and each one's relation elements by their target."""
    senses: dict[str, Node] = {}
    relations: dict[str, dict[str, str]] = defaultdict(dict)
    links = part.word_links
    chosen = {end for link in links for end in (link.child, link.parent)}
    for link in map(part.snapshot.between_words, links):
        sense, hypernym = part.ends(link)
        senses[sense.id] = sense
        if hypernym.is_type or (link.basis == "anchor" and hypernym.id not in chosen):
            continue
        senses[hypernym.id] = hypernym
        provenance = {
            "confidenceScore": str(link.confidence),
            "dc:source": "|".join(link.algorithms),
            "dc:type": link.basis,
        }
        relations[sense.id].setdefault(hypernym.id, _relation("hypernym", hypernym, provenance))
        relations[hypernym.id][sense.id] = _relation("hyponym", sense, {})
    return sorted(senses.values(), key=lambda sense: (sense.lemma, sense.rank, sense.id)), relations


def _relation(kind: str, target: Node, metadata: dict[str, str]) -> str:
    return f'  <SynsetRelation relType="{kind}" target="{_synset_id(target)}"{_attributes(metadata)}/>\n'


def _attributes(values: dict[str, str]) -> str:
    return "".join(f' {name}="{xml_text(value)}"' for name, value in values.items() if value)


def _synset_id(sense: Node) -> str:
    return f"{_word_id(sense.lang, sense.lemma)}-{sense.number}"


def _word_id(lang: str, lemma: str) -> str:
    spelt = _NOT_IN_IDS.sub(lambda match: "_" if match[0] == " " else f".{ord(match[0]):x}.", lemma)
    return f"genus-{lang}-{spelt}"
