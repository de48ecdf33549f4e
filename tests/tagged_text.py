"""Corpora for the tests of counting, tagged by a word list so that no tagger's slip can disturb them.

A word is a noun unless it is listed or written `form/TAG` or `form/TAG/lemma`. A final s makes a plural.
"""

from pathlib import Path

import polars as pl

from genus.extractors.counting import count_corpus
from genus.loader.corpus.shard import Shard, Tag
from genus.loader.corpus.store import ShardFile, pack
from genus.loader.language import load_language
from genus.loader.workers import Workers
from genus.storage.hashing import digest

LISTED = {
    "DET": "a an the no any el la los las un una otros le les",
    "ADP": "as in of than on with at from like de en con",
    "ADJ": "other such young musical large wild tales tels",
    "ADV": "very also",
    "AUX": "is are es est",
    "CCONJ": "and or y et",
    "PART": "not 's",
    "PRON": "we they",
    "SCONJ": "como que",
    "VERB": "saw keep play drink drive eat left including called",
    "PUNCT": ", . ( ) -",
}
TAGS = {word: tag for tag, words in LISTED.items() for word in words.split()}


def shard_of(sentences):
    rows = []
    for line, sentence in enumerate(sentences):
        words = sentence.split()
        for place, word in enumerate(words):
            form, *given = word.split("/")
            tag = given[0] if given else TAGS.get(form.lower(), "NOUN")
            lemma = given[1] if len(given) > 1 else form.removesuffix("s") if tag == "NOUN" else form
            glued = form in (",", ".", ")", "-", "'s") or words[place - 1] in ("(", "-")
            rows.append((line, form, lemma, int(Tag[tag]), glued, place == 0))
    table = pl.DataFrame(rows, ["line", "form", "lemma", "tag", "glued", "opens"], orient="row")
    return ShardFile(digest(*sentences), Path("corpus.txt"), len(rows), 1, pack(Shard.from_table(table)))


def count(cache, *shards, known=(), language="en"):
    language = load_language(language) if isinstance(language, str) else language
    with Workers() as workers:
        return count_corpus([shard_of(sentences) for sentences in shards], language, known, workers, cache)
