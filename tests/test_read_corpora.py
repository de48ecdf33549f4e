"""Corpora in each format. The texts are model-written."""

import json
import lzma
import textwrap
import tracemalloc
import unicodedata
from collections import Counter
from xml.sax.saxutils import escape

import conllu
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from readers import CASES

from genus.errors import GenusError
from genus.loader.formats import plain, tagged
from genus.loader.formats.passages import TOKENS
from genus.loader.language import load_language
from genus.loader.read import describe, read_corpus

ENGLISH = load_language("en")
PARAGRAPHS = [
    "The café on the corner sells bread and a thick soup of lentils, which the mother of its owner "
    "first made many years ago for the workers of a well-known mill. Nobody leaves hungry.",
    "A short one.",
    "Cranes are tall birds that wade in marshes and fly south before the winter, while the machines of the "
    "same name stay in the harbour and lift whatever the ships have brought.",
]
CLEAN = "\n".join(PARAGRAPHS)
SPANISH = (
    "El café de la esquina vende pan y una sopa espesa de lentejas que la madre del dueño preparaba hace "
    "muchos años para los obreros del molino, y nadie se marcha de allí con hambre."
)


def read(folder, name, content, language=ENGLISH, **options):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_corpus(folder / name, language, **options))


def paragraphs(passages):
    pairs = (zip(passage.lines.tolist(), passage.text.split("\n"), strict=True) for passage in passages)
    return [(line, text) for passage in pairs for line, text in passage if text.strip()]


def texts(passages):
    return [text for _, text in paragraphs(passages)]


def tokens(passages):
    return [row[1:4] for passage in passages for row in passage.tokens.rows()]


SAVED = {
    "clean": CLEAN,
    "Windows": "\ufeff" + CLEAN.replace("\n", "\r\n") + "\r\n",
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "odd spaces": CLEAN.replace("thick soup", "thick\u2028so\xadup"),
    "wrapped": "\n\n".join(textwrap.fill(text, 60) for text in PARAGRAPHS),
    "wrapped with no empty lines": "\n".join(textwrap.fill(text, 72) for text in PARAGRAPHS),
    "wrapped and indented": "\n\n".join(
        textwrap.indent(textwrap.fill(text, 50), "  ") for text in PARAGRAPHS
    ),
}


@pytest.mark.parametrize("form", SAVED)
def test_plain_text_reads_the_same_however_it_was_saved(tmp_path, form):
    assert texts(read(tmp_path, "a.txt", SAVED[form])) == PARAGRAPHS


def test_an_unwrapped_paragraph_keeps_its_first_line_and_mends_broken_words(tmp_path):
    lines = [
        "Title",
        "",
        "The harbour lies in the south of a well-",
        "known town, and ships come into the har-",
        "bour.",
    ]
    whole = "The harbour lies in the south of a well-known town, and ships come into the harbour."
    assert paragraphs(read(tmp_path, "a.txt", "\n".join(lines))) == [(1, "Title"), (3, whole)]


@pytest.mark.parametrize("stop", [".", ""])
def test_a_sentence_a_line_is_not_wrapped_text(tmp_path, stop):
    lines = [
        f"The {animal} is an animal that lives on a farm{stop}" for animal in ("cow", "goat", "hen", "pig")
    ]
    assert texts(read(tmp_path, "a.txt", "\n".join(lines))) == lines


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from(["a", "café", "end."]), max_size=30), min_size=1, max_size=12))
def test_blocks_lose_no_word_and_keep_its_line(tmp_path_factory, lines):
    lines = [["start."], *([*words, "end."] if words else [] for words in lines)]
    expected = [(number, word) for number, words in enumerate(lines, 1) for word in words]
    documents = "\n".join(json.dumps({"text": " ".join(words)}) for words in lines)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(plain, "BLOCK_CHARACTERS", 24)
        for name, content in ("a.txt", "\n".join(map(" ".join, lines))), ("a.jsonl", documents):
            passages = read(tmp_path_factory.getbasetemp(), name, content)
            assert [(line, word) for line, text in paragraphs(passages) for word in text.split()] == expected


def test_one_huge_line_is_streamed_and_cut_between_sentences(tmp_path):
    read(tmp_path, "a.txt", CLEAN)  # loads the libraries
    path = tmp_path / "huge.txt"
    path.write_text(f"{PARAGRAPHS[2]} " * 200_000)
    tracemalloc.start()
    seen = [
        (len(one.text), one.text[-9:], one.lines.tolist(), one.position) for one in read_corpus(path, ENGLISH)
    ]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    sizes, endings, lines, positions = zip(*seen, strict=True)
    assert sum(sizes) == positions[-1] == path.stat().st_size > 3 * peak
    assert set(endings) == {"brought. "} and all(numbers == [1] for numbers in lines)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", " \n\n", "holds no text"),
        ("a.txt", SPANISH, "is not in English; it looks like the language 'es'"),
        ("a.txt", "word\n" * 300_000 + "x" * 100_001, "line 300001: a word is longer"),
        ("a.txt", b"word\r\n" * 300_000 + b"caf\xe9 au lait", "line 300001: .*--encoding"),
        ("a.txt.xz", lzma.compress(b"the cat sat. " * 3_000_000, preset=0), "more than 200 times"),
        ("a.jsonl", '{"prose": "A cat."}', r"has \['prose'\].*under one of the keys text"),
        ("a.jsonl", '{"text": "' + "word " * 4_000_000, "line 1: the line is longer"),
        ("a.conllu", "# text\n1 Cats cat NOUN _ _ 0 root _ _\n", "line 2: a CoNLL-U word needs"),
        ("a.xml", "<LexicalResource/>", "is WN-LMF, which cannot be read as"),
    ],
    ids=range(9),
)
def test_a_faulty_corpus_gets_a_message(tmp_path, name, content, message):
    with pytest.raises(GenusError, match=message):
        read(tmp_path, name, content)


def test_a_foreign_quotation_is_no_reason_to_refuse(tmp_path):
    assert len(texts(read(tmp_path, "a.txt", "\n".join([SPANISH] * 3 + PARAGRAPHS * 4)))) == 15


def test_json_lines(tmp_path):
    records = [{"id": 1, "text": "Cafe\u0301s open.\r\nThey close."}, {"text": None}, {"content": "A cat."}]
    skipped = Counter()
    passages = read(tmp_path, "a.json", "\n".join(map(json.dumps, records)), skipped=skipped)
    assert paragraphs(passages) == [(1, "Cafés open."), (1, "They close."), (3, "A cat.")]
    assert skipped == {"no text": 1}


ARTICLE = """{{Infobox|name={{lang|x}}
|kind=bird}}
[[Archivo:A.jpg|thumb|A [[crane]] flying]]
The '''crane''' ({{IPA|x}}) is a [[wading bird|bird]]<ref name=a>A book.</ref> of [[marsh]]es.<ref name=a/>
<!-- x -->
== Food ==
{| class="wikitable"
| cell
|}
* It eats <small>frogs</small> &amp; [http://example.org seeds].
[[Category:Birds]] [[de:Kranich]]"""


def test_a_mediawiki_dump_gives_the_prose_of_its_articles(tmp_path):
    pages = [
        (0, "", ARTICLE),
        (1, "", "Talk."),
        (0, "<redirect/>", "#REDIRECT [[Crane]]"),
        (0, "", "<a b=' " * 9000),
    ]
    body = "".join(
        f"\n<page><ns>{space}</ns>{extra}<revision><text>{escape(text)}</text></revision></page>"
        for space, extra, text in pages
    )
    site = '<siteinfo><namespaces><namespace key="6">Archivo</namespace></namespaces></siteinfo>'
    skipped = Counter()
    passages = read(tmp_path, "a.xml", f'<mediawiki xmlns="urn:x">{site}{body}</mediawiki>', skipped=skipped)
    assert paragraphs(passages)[:2] == [(2, "The crane is a bird of marshes."), (2, "It eats frogs & seeds.")]
    assert skipped == {"not an article": 1, "a redirect": 1}


def treebank(*rows):
    return (
        "\n".join(row if row[:1] in "#" else "\t".join([*row.split(), *"______"][:10]) for row in rows)
        + "\n\n"
    )


TREEBANK = treebank(
    "# text = Cats don't bark",
    "1 Cats cat NOUN NNS",
    "2-3 don't _ _ _",
    "2 do do AUX VBP",
    "3 n't not PART RB",
    "4 bark bark VERB VB",
    "4.1 do do VERB VB",
    "",
    "1 # # SYM NN",
    "2 null null NOUN NN",
)


def test_conllu_agrees_with_its_reference_parser(tmp_path):
    (passage,) = read(tmp_path, "treebank.txt", TREEBANK.replace("\n", "\r\n"))
    assert passage.tokens.schema == TOKENS
    assert passage.tokens.drop("bound").rows() == [
        (number, word["form"], word["lemma"], word["upos"])
        for number, sentence in enumerate(conllu.parse(TREEBANK))
        for word in sentence
        if isinstance(word["id"], int)
    ]
    assert passage.lines.tolist() == [2, 9]


def test_no_sentence_is_cut_between_passages(tmp_path, monkeypatch):
    monkeypatch.setattr(tagged, "PASSAGE_TOKENS", 1000)
    passages = read(tmp_path, "a.conllu", TREEBANK * 10_000)
    lengths = Counter(length for passage in passages for length in passage.tokens["sentence"].unique_counts())
    assert len(passages) > 1 and lengths == {4: 10_000, 2: 10_000}


def test_conllu_plus_and_conllu_without_tags(tmp_path):
    plus = "# global.columns = ID FORM UPOS LEMMA\n1\tCats\tNOUN\tcat\n"
    assert tokens(read(tmp_path, "a.conllup", plus)) == [("Cats", "cat", "NOUN")]
    assert texts(read(tmp_path, "a.conllu", treebank("1 Cats _ _ _", "2 purr _ _ _"))) == ["Cats purr"]


@pytest.mark.parametrize("tags", [("NNG+JKO", "VV+EF"), ("ncn+jco", "pvg+ef")])
def test_korean_words_are_split_into_morphemes(tmp_path, tags):
    content = treebank(f"1 기구를 기구+를 NOUN {tags[0]}", f"2 쓴다 쓰+ㄴ다 VERB {tags[1]}")
    (passage,) = read(tmp_path, "a.conllu", content, load_language("ko"))
    assert passage.tokens.select("lemma", "tag", "bound").rows() == [
        ("기구", "NOUN", False),
        ("를", "ADP", True),
        ("쓰", "VERB", False),
        ("ㄴ다", "PART", True),
    ]


@pytest.mark.parametrize(
    "rows",
    [
        ["The DT the", "cats NNS cat", "purr VVP purr", ". SENT ."],
        ["The DT the-x", "cats NNS;VVZ cat-n", "purr VVP purr-v", ". SENT .-x"],
        ["The the the DET", "cats cats cat NOUN", "purr purr purr VERB", ". . . PUNCT"],
        ["The AT0 the", "cats NN2 cat", "purr VVB-NN1 <unknown>", ". PUN ."],
        ["The the AT -", "cats cat NN2 -", "purr purr VV0v -", ". - YF -"],
        ["The the DA0FP0", "cats cat NCFP000", "purr purr VMIP3P0", ". . Fp"],
        ["The DET:ART the", "cats NOM cat", "purr VER:pres purr", ". SENT ."],
        ["The DT the_ART", "cats NNS cat_SUBST", "purr VVP purr_VERB", ". SENT ._PUN"],
        ["The DT |the|", "cats NNS |cat|kat|", "purr VVP |purr|", ". SENT |"],
        ["The ART the", "cats NN cat", "purr VVFIN purr", ". $. ."],
    ],
)
@pytest.mark.parametrize("sentence", ["<s>\n{}\n</s>\n", "{}\n"])
def test_vertical_columns_and_tag_sets_are_recognised(tmp_path, rows, sentence):
    words = "\n".join([*rows[:3], "<g/>", rows[3]]).replace(" ", "\t")
    passages = read(tmp_path, "corpus.txt", f'<doc id="1">\n{sentence.format(words) * 2}</doc>\n')
    expected = [("The", "the", "DET"), ("cats", "cat", "NOUN"), ("purr", "purr", "VERB"), (".", ".", "PUNCT")]
    assert tokens(passages) == expected * 2
    assert passages[0].tokens["sentence"].to_list() == [0] * 4 + [1] * 4


def test_a_vertical_file_with_unknown_tags_is_read_as_text_and_says_so(tmp_path):
    assert texts(read(tmp_path, "a.vert", "<s>\nCats\tk1\tcat\npurr\tk5\tpurr\n</s>\n")) == ["Cats purr"]
    summary = describe(tmp_path / "a.vert", "corpus", ENGLISH)
    assert summary["counts"] == {"paragraphs": 1, "words": 2}
    assert "Genus tags the words itself" in next(iter(summary["skipped"]))


def test_each_token_has_one_lemma():
    found = tokens(read_corpus(CASES / "treetagger.vert", load_language("fr")))
    assert [lemma for _, lemma, _ in found] == ["le", "fils", "et", "le", "cours", "être", "3"]


def test_glue_joins_tokens(tmp_path):
    words = ["Cats", "do", "<g/>", "n't", "read", "example", "<g/>", ".", "<g/>", "org", "<g/>", "."]
    assert texts(read(tmp_path, "a.vert", "\n".join(words))) == ["Cats don't read example.org."]
    (passage,) = read(tmp_path, "a.vert", "<s>\nAnn\tNP\tAnn\n<g/>\n's\tPOS\t's\ncat\tNN\tcat\n</s>")
    assert passage.tokens["bound"].to_list() == [False, True, False]


def test_unknown_tags_are_named(tmp_path):
    skipped = Counter()
    read(tmp_path, "a.vert", "cats\tNNS\tcat\n" * 9 + "purr\tQQ\tpurr\n", skipped=skipped)
    assert skipped == {"the unknown tag 'QQ'": 1}


def test_images_under_any_name_are_no_prose():
    passages = read_corpus(CASES / "eswiki-images.xml", load_language("es"))
    assert texts(passages) == ["El perro es un mamífero.", "Pesa y vive."]


def test_a_comparison_is_no_tag(tmp_path):
    page = escape('It has sizes <b and >c, <span class="a">too</span>.')
    dump = f"<mediawiki><page><revision><text>{page}</text></revision></page></mediawiki>"
    assert texts(read(tmp_path, "a.xml", dump)) == ["It has sizes <b and >c, too."]
