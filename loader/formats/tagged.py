"""Corpora with a token a line: CoNLL-U, and the vertical files of Sketch Engine and CWB."""

import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import polars as pl

from genus.errors import GenusError
from genus.loader.formats import files
from genus.loader.formats.passages import Passage, TaggedPassage, TextPassage

TAGSETS: dict[str, dict[str, str]] = tomllib.loads(
    Path(__file__).with_name("tagsets.toml").read_text("utf-8")
)
CONLLU_COLUMNS = ["ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"]
VERTICAL_COLUMNS = [f"column {place}" for place in range(2, 9)]
PASSAGE_TOKENS = 200_000
LONGEST_SENTENCE = 10_000
NO_LEMMA = ["", "_", "-", "<unknown>", "<UNKNOWN>", "@card@", "@ord@"]
LEMMA_CLASS = r"(?:-[a-z]|[_/][A-Za-z][A-Za-z0-9$:]*|\.\.[a-z]+\.\d+)"  # dog-n, dog_SUBST, dog/NN, hund..nn.1
LISTED_TAGS = 5
ESCAPES = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'", "&amp;": "&"}
RAW, FORM = pl.col("raw"), pl.col("form")

Batches = Iterator[tuple[pl.DataFrame, int]]  # `line`, `ends`, `glued`, `form` and attributes; the bytes read


@dataclass(frozen=True)
class Annotation:
    """Where a file keeps its tags and lemmas."""

    tag: str
    tagset: str
    lemma: str
    lempos: bool  # the lemma ends in its class, as in "dog-n"


def read_conllu(path: Path, encoding: str, skipped: Counter[str], notes: dict[str, str]) -> Iterator[Passage]:
    return _passages(_conllu_rows(path, encoding), skipped, notes)


def read_vertical(
    path: Path, encoding: str, skipped: Counter[str], notes: dict[str, str]
) -> Iterator[Passage]:
    return _passages(_vertical_rows(path, encoding), skipped, notes)


def _lines(path: Path, encoding: str) -> Batches:
    for run, first, position in files.read_lines(path, encoding):
        lines = pl.select(raw=pl.lit(files.normalise(run)).str.split("\n").explode().str.strip_chars())
        yield lines.with_columns(line=pl.int_range(first, first + pl.len())), position


def _cell(place: int) -> pl.Expr:
    return pl.col("cells").list.get(place, null_on_oob=True).str.strip_chars().fill_null("")


def _conllu_rows(path: Path, encoding: str) -> Batches:
    names = CONLLU_COLUMNS
    for lines, position in _lines(path, encoding):
        if lines["line"][0] == 1 and lines["raw"][0].startswith("# global.columns"):  # CoNLL-U Plus
            names = lines["raw"][0].partition("=")[2].split()
            if not {"ID", "FORM"} <= set(names):
                raise GenusError(f"{path}, line 1: the columns lack ID or FORM. Export the corpus with both.")
        rows = lines.filter(~RAW.str.starts_with("#")).with_columns(cells=RAW.str.split("\t"))
        number = _cell(names.index("ID"))
        whole = (pl.col("cells").list.len() == len(names)) & number.str.contains(r"^\d+(?:[-.]\d+)?$")
        if (bad := rows.filter(RAW != "", ~whole)).height:
            raise GenusError(
                f"{path}, line {bad['line'][0]}: a CoNLL-U word needs its number and {len(names) - 1} more "
                "fields, with a tab between each two. Mend the line."
            )
        # Ranges ("1-2") repeat the words within them, and empty nodes ("1.1") are not in the text.
        rows = rows.filter(~number.str.contains("[-.]")).select(
            "line",
            *(_cell(names.index(name)).alias(name) for name in ("LEMMA", "UPOS", "XPOS") if name in names),
            form=_cell(names.index("FORM")),
            ends=(RAW == "") | (number == "1"),
            glued=False,
        )
        yield rows, position


def _split_morphemes(tokens: pl.DataFrame) -> pl.DataFrame:
    """Korean treebanks give a word as its morphemes (기구+를, NNG+JKO), and each becomes a token."""
    if not {"LEMMA", "XPOS"} <= set(tokens.columns) or not tokens["form"].str.contains(r"\p{Hangul}").any():
        return tokens.rename({"glued": "bound"})
    lemma, tag = pl.col("LEMMA"), pl.col("XPOS")
    several = tag.str.contains(r"\+") & (lemma.str.count_matches(r"\+") == tag.str.count_matches(r"\+"))
    several &= FORM.str.contains(r"\p{Hangul}")

    def parts(joined: pl.Expr, whole: pl.Expr) -> pl.Expr:
        return pl.when(several).then(joined.str.split("+")).otherwise(pl.concat_list(whole))

    tokens = tokens.with_columns(
        form=parts(lemma, FORM),
        LEMMA=parts(lemma, lemma),
        XPOS=parts(tag, tag),
        **{"UPOS": pl.when(several).then(pl.lit("_")).otherwise("UPOS")} if "UPOS" in tokens.columns else {},
    )
    morphemes = tokens.explode("form", "LEMMA", "XPOS").filter(FORM != "")
    return morphemes.with_columns(bound=~pl.col("line").is_first_distinct()).drop("glued")


def _vertical_rows(path: Path, encoding: str) -> Batches:
    marks_sentences, ended_in_glue = False, False
    for lines, position in _lines(path, encoding):
        structure = RAW.str.contains(r"^<[/?!]?[A-Za-z-][^\t]*>$")
        marks_sentences = marks_sentences or lines["raw"].str.contains(r"^<s[ >]").any()
        ends = structure & RAW.str.contains(r"^</?(?:s|p|doc|text|head|file|div|sentence|paragraph|u)[ >]")
        is_glue = (
            pl.when(RAW.str.contains(r"^<g ?/?>$")).then(True).when(~structure & (RAW != "")).then(False)
        )
        glue = lines.select(is_glue.forward_fill().fill_null(ended_in_glue)).to_series()
        lines, ended_in_glue = lines.with_columns(glued=glue.shift(1, fill_value=ended_in_glue)), glue[-1]
        rows = lines.filter(RAW != "", ends | ~structure).with_columns(
            cells=pl.when(~structure).then(RAW.str.replace_many(ESCAPES).str.split("\t")), ends=ends
        )
        rows = rows.select(
            "line",
            "ends",
            "glued",
            *(_cell(at).alias(name) for at, name in enumerate(VERTICAL_COLUMNS, 1)),
            form=_cell(0),
        )
        if not marks_sentences:
            stopped = FORM.shift(1, fill_value="").is_in([".", "!", "?"]) & FORM.str.contains(r"^\w")
            stopped &= ~pl.col("glued")
            rows = rows.with_columns(ends=pl.col("ends") | stopped)
        yield rows, position


def _sentences(batches: Batches) -> Batches:
    """Tokens, numbered by `sentence`, in runs of whole sentences. A row that `ends` one starts the next."""
    held: pl.DataFrame | None = None
    for rows, position in batches:
        held = rows if held is None else pl.concat([held, rows])
        if held.height >= PASSAGE_TOKENS:
            starts = held["ends"].arg_true()
            cut = starts[-1] if len(starts) and held.height - starts[-1] < LONGEST_SENTENCE else held.height
            yield _numbered(held[:cut]), position
            held = held[cut:]
    if held is not None:
        yield _numbered(held), position


def _numbered(rows: pl.DataFrame) -> pl.DataFrame:
    tokens = rows.with_columns(sentence=pl.col("ends").cum_sum()).filter(FORM != "")
    return _split_morphemes(tokens.with_columns(pl.col("sentence").rle_id()).drop("ends"))


def _passages(batches: Batches, skipped: Counter[str], notes: dict[str, str]) -> Iterator[Passage]:
    runs = (run for run in _sentences(batches) if run[0].height)
    if (first := next(runs, None)) is None:
        return
    found = _find_annotation(first[0])
    if found:
        notes.update(tag=f"{found.tag}, {found.tagset}", lemma=found.lemma)
    else:
        skipped["files whose tags or lemmas are missing or unknown, so that Genus tags the words itself"] += 1
    for tokens, position in chain([first], runs):
        lines = tokens.filter(pl.col("sentence").is_first_distinct())["line"].to_numpy()
        if found is None:
            spaced = pl.when("bound").then(FORM).otherwise(" " + FORM).str.join("").str.strip_chars()
            texts = tokens.group_by("sentence", maintain_order=True).agg(text=spaced)
            yield TextPassage("\n".join(texts["text"]), lines, position)
            continue
        tags = _universal(tokens[found.tag], found.tagset)
        for place, (tag, count) in enumerate(Counter(tokens[found.tag].filter(tags.is_null())).most_common()):
            skipped[f"the unknown tag {tag!r}" if place < LISTED_TAGS else "other unknown tags"] += count
        tokens = tokens.select(
            "sentence", "form", lemma=_lemma(found), tag=tags.fill_null("X"), bound="bound"
        )
        yield TaggedPassage(tokens, lines, position)


def _lemma(found: Annotation) -> pl.Expr:
    """Of several that a tagger could not choose between ("fil|fils"), the form itself, or else the first."""
    given = pl.col(found.lemma)
    if found.lempos:
        given = given.str.replace_all(rf"{LEMMA_CLASS}(\||$)", "$1")
    several = given.str.contains("|", literal=True) & ~FORM.str.contains("|", literal=True)
    form = FORM.str.to_lowercase()
    lists_form = pl.format("|{}|", given).str.contains(pl.format("|{}|", form), literal=True)
    chosen = pl.when(lists_form).then(form).otherwise(given.str.extract(r"[^|]+", 0).fill_null(""))
    lemma = pl.when(several).then(chosen).otherwise(given)
    return pl.when(lemma.is_in(NO_LEMMA)).then(FORM).otherwise(lemma)


def _universal(tags: pl.Series, tagset: str) -> pl.Series:
    """Universal tags, or null. Of several that a tagger could not choose between ("NN;VV"), the first."""
    distinct = tags.unique().to_frame("tag")
    choices = [
        pl.when(pl.col("tag").str.contains(f"^(?:{pattern})(?:[;|+].+)?$")).then(pl.lit(name))
        for name, pattern in TAGSETS[tagset].items()
    ]
    return tags.replace_strict(distinct["tag"], distinct.select(pl.coalesce(choices)).to_series())


def _find_annotation(tokens: pl.DataFrame) -> Annotation | None:
    """Vertical files do not name their columns, so these are told by what they hold."""
    words = tokens.filter(FORM.str.contains(r"^\p{L}")).head(5000)
    columns = [name for name in words.columns if name not in {"line", "sentence", "form", "bound"}]
    if words.is_empty() or not columns:
        return None

    def share(test: pl.Expr | pl.Series) -> float:
        return float(words.select(test).to_series().sum()) / words.height

    known = {
        (name, tagset): share(_universal(words[name], tagset).is_not_null())
        for name in columns
        for tagset in TAGSETS
    }
    tag, tagset = max(
        known, key=lambda choice: (known[choice] > 0.98 and choice[1] == "Universal", known[choice])
    )
    form = FORM.str.to_lowercase()
    lemmas = [
        name for name in columns if name != tag and share(_initial(pl.col(name)) == _initial(FORM)) >= 0.5
    ]
    if known[tag, tagset] < 0.8 or not lemmas:
        return None
    lemma = min(
        lemmas, key=lambda name: share(pl.col(name).str.to_lowercase() == form) == 1
    )  # not a mere copy
    return Annotation(tag, tagset, lemma, share(pl.col(lemma).str.contains(rf".{LEMMA_CLASS}\|?$")) > 0.8)


def _initial(word: pl.Expr) -> pl.Expr:
    return word.str.strip_chars_start("|").str.to_lowercase().str.normalize("NFD").str.head(1)
