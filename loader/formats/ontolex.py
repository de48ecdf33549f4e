"""Lexicons in OntoLex-Lemon, and in the lemon model before it.

Properties are known by their local names, since each version of LexInfo has a namespace of its own.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from rdflib import RDF, Graph, Literal
from rdflib.term import Node

from genus.loader.formats import rdf
from genus.loader.formats.contents import Collector, Contents, Gloss, Member, Relation, Stated, Variant
from genus.loader.formats.vocabulary import is_noun, local_name, same_language, split_camel_case
from genus.loader.language import Language

ENTRY_TYPES = {"LexicalEntry", "Word", "MultiwordExpression", "MultiWordExpression"}
CLASSES = {"Noun", "CommonNoun", "ProperNoun", "NounPhrase", "Verb", "Adjective", "Adverb", "Affix"}
INVERSES = {
    "isSenseOf": "sense",
    "isEvokedBy": "evokes",
    "isDenotedBy": "denotes",
    "isReferenceOf": "reference",
    "lexicalizedSense": "isLexicalizedSenseOf",
    "narrower": "broader",
    "source": "isSourceOf",
}
RELATIONS: dict[str, Relation] = {
    **dict.fromkeys(["hypernym", "broader"], "hypernym"),
    "hyponym": "hyponym",
    **dict.fromkeys(["synonym", "equivalent"], "synonym"),
}
UPWARD = "broader", "hypernym", "instance_hypernym", "subClassOf"
LABELS = "register", "dating", "temporalQualifier", "frequency", "domain", "subject", "geographic"


def is_lexicon(graph: Graph) -> bool:
    kinds = {local_name(str(kind)) for kind in graph.objects(None, RDF.type, unique=True)}
    properties = {local_name(str(name)) for name in graph.predicates(unique=True)}
    return bool(kinds & ENTRY_TYPES) or "canonicalForm" in properties


class Lexicon:
    def __init__(self, graph: Graph, language: Language) -> None:
        self.graph, self.language, self.found = graph, language, Collector()
        self.values: defaultdict[Node, defaultdict[str, list[Node]]] = defaultdict(lambda: defaultdict(list))
        names = {name: local_name(str(name)) for name in graph.predicates(unique=True)}
        for subject in sorted(graph.subjects(unique=True), key=_natural_order):
            for name, value in graph.predicate_objects(subject):
                self.values[subject][names[name]].append(value)
                if inverse := INVERSES.get(names[name]):
                    self.values[value][inverse].append(subject)
        self.words: dict[str, str] = {}  # of entries and senses, by their IRIs

    def read(self) -> Contents:
        for node in sorted(self.values, key=_natural_order):
            if self._get(node, "canonicalForm") or ENTRY_TYPES.intersection(self._names(node, "type")):
                self._add_entry(node)
        self._add_links()
        self.found.resolve_targets(self.words)
        return self.found.contents()

    def _get(self, node: Node, *names: str) -> list[Node]:
        held = self.values.get(node) or defaultdict(list)
        return list(dict.fromkeys(value for name in names for value in held.get(name, [])))

    def _names(self, node: Node, *names: str) -> list[str]:
        values = self._get(node, *names)
        return [str(value) if isinstance(value, Literal) else local_name(str(value)) for value in values]

    def _texts(self, nodes: list[Node], name: str) -> list[Literal]:
        """A text may be the value itself, or the `value` of that."""
        values = [value for node in nodes for value in self._get(node, name)]
        held = [inner for value in values for inner in self._get(value, "value", "label")]
        return [text for text in values + held if isinstance(text, Literal)]

    def _add_entry(self, entry: Node) -> None:
        found = self.found
        written = self._texts(self._get(entry, "canonicalForm"), "writtenRep") or self._texts(
            [entry], "label"
        )
        classes = self._names(entry, "partOfSpeech") or sorted(
            CLASSES.intersection(self._names(entry, "type"))
        )
        spellings = rdf.in_language(written, self.language)
        codes = [
            code for code in self._names(entry, "language") if not any(text.language for text in written)
        ]
        if not spellings or (codes and not any(same_language(code, self.language) for code in codes)):
            found.skips.add(
                "in another language" if written else "no headword",
                rdf.languages_of(written) or "".join(codes[:1]),
            )
            return
        if classes and not any(is_noun(name, self.language) for name in classes):
            found.skips.add("not a noun", classes[0])
            return
        word, first = spellings[0], len(found.glosses)
        self.words[str(entry)] = word
        found.variants += [Variant(other, word, False) for other in spellings[1:]]
        inflected = rdf.in_language(self._texts(self._get(entry, "otherForm"), "writtenRep"), self.language)
        found.variants += [Variant(form, word, True) for form in inflected]
        senses = self._get(entry, "sense")
        for sense in sorted(
            senses, key=lambda sense: _natural_order("".join(self._names(sense, "senseNumber")))
        ):
            self.words[str(sense)] = word
            self._add_sense(word, entry, sense, self._get(sense, "isLexicalizedSenseOf", "reference"))
        for concept in [] if senses else self._get(entry, "evokes", "denotes") or [entry]:
            self._add_sense(word, entry, None, [concept] if concept != entry else [])
        found.relate(word, range(first, len(found.glosses)), self._stated(entry))

    def _add_sense(self, word: str, entry: Node, sense: Node | None, concepts: list[Node]) -> None:
        entry_id, sense_id = rdf.iri_of(entry), rdf.iri_of(sense) if sense else ""
        synset = next(filter(None, map(rdf.iri_of, concepts)), "")
        if synset:
            self.found.members.append(Member(synset, word, entry_id, sense_id))
        texts = self._texts([sense or entry, *concepts], "definition") or self._texts(concepts, "comment")
        own = rdf.in_language(texts, self.language)
        if texts and not own:
            self.found.skips.add("defined in another language", rdf.languages_of(texts))
            return
        labels = [
            split_camel_case(label).removesuffix(" Register")
            for label in self._names(sense or entry, *LABELS)
        ]
        gloss = Gloss(word, "".join(own[:1]), labels, entry_id, sense_id, synset)
        self.found.add_gloss(gloss, self._stated(sense) if sense else [])

    def _stated(self, node: Node) -> Iterator[Stated]:
        targets = [(name, target) for name in RELATIONS for target in self._get(node, name)]
        for reified in self._get(node, "isSourceOf"):
            targets += [
                (name, target)
                for name in self._names(reified, "category")
                for target in self._get(reified, "target")
            ]
        for name, target in targets:
            if name in RELATIONS:
                # DBnary points to a page, which describes the entries of a word.
                entry = next(iter(self._get(target, "describes")), target)
                yield RELATIONS[name], str(target) if isinstance(target, Literal) else f"#{entry}"

    def _add_links(self) -> None:
        """The links from the concepts that nouns refer to, and from all above them."""
        above = defaultdict(list)
        for hypernym in self.values:
            for hyponym in self._get(hypernym, "hyponym"):
                above[hyponym].append(hypernym)
        nodes = {str(node): node for node in self.values}
        pending = list(dict.fromkeys(member.synset for member in self.found.members))
        named, seen = set(pending), set(pending)
        for concept in pending:  # it grows as ancestors are found
            if (node := nodes.get(concept)) is None:
                continue
            if concept not in named:
                labels = rdf.in_language(
                    self._texts([node], "prefLabel") or self._texts([node], "label"), self.language
                )
                self.found.members += [Member(concept, label, concept) for label in labels]
            for parent in filter(None, map(rdf.iri_of, [*self._get(node, *UPWARD), *above[node]])):
                self.found.links.append((concept, parent))
                pending += [] if parent in seen else [parent]
                seen.add(parent)


def _natural_order(name: object) -> list[str]:
    """So that sense 2 comes before sense 10."""
    return [part.zfill(12) for part in re.split(r"(\d+)", str(name))]
