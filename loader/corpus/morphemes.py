"""Split a word that spaCy analyses as morphemes (기구+를, ncn+jco) into a token for each."""

from genus.loader.corpus.shard import Tag


def split_morphemes(
    word: str, analysis: str, labels: str, table: dict[str, str]
) -> list[tuple[str, str, Tag]]:
    """Form, lemma and tag of each morpheme. The forms spell the word; a fused morpheme's may be empty."""
    lemmas, tags = analysis.split("+"), labels.split("+")
    if len(tags) == 1 or "+" in word or not all(lemmas):
        lemmas = [word]
    # Two models give the morphemes and the tags. Where their counts differ, the ends are the most reliable.
    last = len(lemmas) - 1
    tags = [tags[-1 if 0 < place == last else min(place, max(len(tags) - 2, 0))] for place in range(last + 1)]
    return [
        (form, lemma, _part_of_speech(tag, table))
        for form, lemma, tag in zip(_spell(word, lemmas), lemmas, tags, strict=True)
    ]


def _spell(word: str, lemmas: list[str]) -> list[str]:
    if len(lemmas) == 1:
        return [word]
    if word.startswith(lemmas[0]):
        return [lemmas[0], *_spell(word.removeprefix(lemmas[0]), lemmas[1:])]
    if word.endswith(lemmas[-1]) and word != lemmas[-1]:
        return [*_spell(word.removesuffix(lemmas[-1]), lemmas[:-1]), lemmas[-1]]
    return [word] + [""] * (len(lemmas) - 1)


def _part_of_speech(label: str, table: dict[str, str]) -> Tag:
    starts = [start for start in table if label.startswith(start)]
    return Tag[table[max(starts, key=len)]] if starts else Tag.X
