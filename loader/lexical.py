"""Dictionaries and thesauri, read together: a file may be both, and a wordnet may need another."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from genus.errors import GenusError
from genus.loader.formats import (
    cleaning,
    dictd,
    foreign,
    hierarchies,
    lift,
    lmf,
    obo,
    tables,
    tbx,
    tei,
    toolbox,
    wiktextract,
    wordlists,
    wordnets,
)
from genus.loader.formats.contents import Contents, Skips
from genus.loader.formats.detect import RDF_SYNTAXES, TABLES, Format, detect_as
from genus.loader.formats.labels import is_marked
from genus.loader.language import Language
from genus.loader.records import Dictionary, Thesaurus


@dataclass(frozen=True)
class LexicalFile:
    path: Path
    kinds: Collection[str]  # the options that name it: "dictionary", "thesaurus" or both
    encoding: str = "utf-8"
    columns: Mapping[str, str] = field(default_factory=dict)  # of a table, those that the user chose


@dataclass
class Reading:
    """What a file gives. A wordnet that only serves another file's gives nothing itself, and has a `role`."""

    format: str
    dictionary: Dictionary | None = None
    thesaurus: Thesaurus | None = None
    table: tables.Table | None = None
    role: str = ""

    @property
    def skips(self) -> Skips:
        """Both parts count what the file's format passed over, which is told once."""
        parts = [part for part in (self.dictionary, self.thesaurus) if part]
        counts = {reason: count for part in parts for reason, count in part.skipped.items()}
        values = {reason: some for part in parts for reason, some in part.skipped_values.items()}
        return Skips(Counter(counts), values)


def read_together(files: Sequence[LexicalFile], language: Language) -> dict[Path, Reading]:
    """Dictionaries come first, so that the labels of thesauri can be matched with their headwords."""
    formats = {file.path: detect_as(file.path, _kind(file), file.encoding) for file in files}
    lexicons = [
        lexicon
        for file in files
        if formats[file.path] is Format.LMF
        for lexicon in lmf.read_lexicons(file.path, language, file.encoding)
    ]
    readings: dict[Path, Reading] = {}
    for file in sorted(files, key=lambda file: "thesaurus" in file.kinds):
        found = formats[file.path]
        reading = Reading(found.short_name)
        if found is Format.LMF:
            _read_wordnet(reading, file, lexicons, language)
        else:
            headwords = _headwords(readings.values(), language) if "thesaurus" in file.kinds else set()
            contents = _contents(reading, file, found, language, headwords)
            _finish(reading, file, contents, language, headwords)
            _check_language(reading, file.path, found, language)
        readings[file.path] = reading
    return readings


def _kind(file: LexicalFile) -> str:
    return "thesaurus" if "thesaurus" in file.kinds else "dictionary"


def _headwords(readings: Iterable[Reading], language: Language) -> set[str]:
    """Those with a plain, current sense. A slang sense of "dogs" does not make it a word of its own."""
    entries = (reading.dictionary.entries for reading in readings if reading.dictionary)
    return {word for some in entries for word in some.filter(~is_marked(language))["headword"].unique()}


def _read_wordnet(
    reading: Reading, file: LexicalFile, lexicons: list[lmf.Lexicon], language: Language
) -> None:
    """Unless it is named as a dictionary, a wordnet's definitions are only the glosses of its synsets."""
    reading.role = wordnets.role_of(file.path, lexicons)
    if reading.role:
        return
    contents = wordnets.contents(file.path, lexicons, language, with_glosses="dictionary" in file.kinds)
    lacks_links = "thesaurus" in file.kinds and contents.links.is_empty()
    if lacks_links and (error := wordnets.missing_lender(file.path, lexicons)):
        raise error
    _finish(reading, file, contents, language, set())
    if reading.dictionary:
        foreign.check_dictionary(file.path, reading.dictionary, language)


def _contents(
    reading: Reading, file: LexicalFile, found: Format, language: Language, headwords: set[str]
) -> Contents:
    path, encoding = file.path, file.encoding
    if found in TABLES:
        table = tables.read(path, wordlists.wanted(path, _kind(file), language, file.columns), encoding)
        reading.table, reading.format = table, table.format
        return wordlists.contents(table, language, headwords)
    if found in RDF_SYNTAXES:
        from genus.loader.formats import ontolex, rdf, rdf_concepts

        graph = rdf.parse(path, found, encoding)
        if not ontolex.is_lexicon(graph):
            return rdf_concepts.read(graph, language)
        reading.format = f"OntoLex-Lemon, as {reading.format}"
        return ontolex.Lexicon(graph, language).read()
    if found is Format.OBO:
        return obo.read(path, encoding)
    module = {
        Format.JSON_LINES: wiktextract,
        Format.TEI: tei,
        Format.DICTD: dictd,
        Format.TBX: tbx,
        Format.LIFT: lift,
        Format.TOOLBOX: toolbox,
    }[found]
    contents: Contents = module.read(path, language, encoding)
    return contents


def _finish(
    reading: Reading, file: LexicalFile, contents: Contents, language: Language, headwords: set[str]
) -> None:
    """Clean and check the contents. The file must give what it was named as, and may also give the other."""
    path, is_thesaurus = file.path, "thesaurus" in file.kinds
    if contents.members.height:
        contents = hierarchies.with_nouns(contents, language, headwords)
    dictionary = cleaning.clean(path, contents, language)
    if contents.members.height and contents.links.height:
        thesaurus = hierarchies.thesaurus(path, contents, dictionary.entries, refuse_cycles=is_thesaurus)
        reading.thesaurus = thesaurus if thesaurus.links.height else None
        link_skips = Skips(thesaurus.skipped, thesaurus.skipped_values)
    else:
        link_skips = contents.skips
    only_variants = dictionary.variants.height and "no definition" not in dictionary.skipped
    if dictionary.entries.height or (only_variants and "dictionary" in file.kinds):
        reading.dictionary = dictionary
    states_links = reading.dictionary and (dictionary.relations["relation"] != "synonym").any()
    if is_thesaurus and not (reading.thesaurus or states_links):
        cure = "Give it with --dictionary" if dictionary.entries.height else "Check the file and --lang"
        raise GenusError(
            f"{path} has no hypernym links between {language.name} nouns{link_skips.aside()}. {cure}."
        )
    if "dictionary" in file.kinds and not reading.dictionary:
        cure = "Give it with --thesaurus" if reading.thesaurus else "Check the file and --lang"
        skips = Skips(dictionary.skipped, dictionary.skipped_values)
        raise GenusError(f"{path} defines no {language.name} noun{skips.aside()}. {cure}.")


def _check_language(reading: Reading, path: Path, found: Format, language: Language) -> None:
    if reading.dictionary:
        foreign.check_dictionary(path, reading.dictionary, language)
        if found in (*TABLES, Format.DICTD, Format.TOOLBOX):
            foreign.check_headwords(path, reading.dictionary, language, found is Format.TOOLBOX)
    if reading.thesaurus:
        foreign.check_thesaurus(path, reading.thesaurus, language)
