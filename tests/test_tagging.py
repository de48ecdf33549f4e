import os
import shutil
import subprocess
import sys
from dataclasses import replace
from unittest.mock import patch

import numpy as np
import prose
import psutil
import pytest
from distributed import Client, LocalCluster
from hypothesis import given, settings
from hypothesis import strategies as st

from genus.build.sources import Sources
from genus.build.stages import build_draft
from genus.errors import GenusError
from genus.loader.corpus import lesson, store, tagging
from genus.loader.corpus import tagger as taggers
from genus.loader.corpus.agreement import agreement
from genus.loader.corpus.examples import examples
from genus.loader.corpus.shard import LONGEST_SENTENCE, Tag
from genus.loader.corpus.store import ShardFile, list_shards
from genus.loader.corpus.tagger import open_tagger
from genus.loader.corpus.tagging import tag_corpus
from genus.loader.corpus.teacher import Teacher
from genus.loader.formats import plain
from genus.loader.language import load_language
from genus.loader.workers import Workers
from genus.storage.hashing import content_hash

ENGLISH = load_language("en")


@pytest.fixture(scope="module", autouse=True)
def small_scale():
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.delenv("GENUS_TAGGER", raising=False)
        for module in lesson, taggers:
            monkeypatch.setattr(module, "LESSON", 60_000)
        monkeypatch.setattr(plain, "BLOCK_CHARACTERS", 5_000)
        monkeypatch.setattr(tagging, "SHARD_CHARACTERS", 9_000)
        yield


@pytest.fixture(scope="module")
def workers():
    with Workers() as workers:
        workers.count = 1
        yield workers


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("taught")


@pytest.fixture(scope="module")
def student(home, workers):
    corpus = prose.write(home / "corpus.txt", prose.paragraphs(1000))
    return open_tagger(ENGLISH, home, [corpus], prose.definitions(1000), workers)


@pytest.fixture(scope="module")
def spacy(tmp_path_factory, workers):
    return open_tagger(ENGLISH, tmp_path_factory.mktemp("small"), [], ["A bird."], workers)


@pytest.fixture(params=["student", "spacy"])
def tagger(request):
    return request.getfixturevalue(request.param)


def words(shard):
    return [
        (shard.vocabulary[form], shard.vocabulary[lemma], Tag(tag).name)
        for form, lemma, tag in zip(shard.forms, shard.lemmas, shard.tags, strict=True)
    ]


def sentences(shard):
    return [(int(line), shard.text(number)) for number, line in enumerate(shard.lines)]


def stored(shard):
    return ShardFile("key", None, len(shard.tags), 1, store.pack(shard)).load()


def test_small_inputs_use_spacy_and_large_ones_a_student(spacy, student):
    assert spacy.student is None
    assert student.student is not None


def test_the_student_agrees_with_spacy_on_unseen_text(student, spacy):
    for texts in prose.paragraphs(40, seed=1), prose.definitions(100, seed=1):
        scores = agreement(student.tag(texts), spacy.tag(texts))
        assert min(scores.tokens, scores.tags, scores.noun_lemmas) > 0.97


def test_unseen_plurals_get_their_lemmas(tagger):
    found = words(tagger.tag(["John painted the old factories near the small tunnels."]))
    assert [lemma for _, lemma, tag in found if tag == "NOUN"] == ["factory", "tunnel"]


def test_sentences_end_at_stops_but_not_at_abbreviations(tagger):
    texts = ["Mary saw Mr. Smith's dog (in 1950). We didn't care.", "", " \t", "A large\nbird"]
    assert sentences(tagger.tag(texts)) == [
        (0, "Mary saw Mr. Smith's dog (in 1950)."),
        (0, "We didn't care."),
        (3, "A large bird"),
    ]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.lists(st.text(st.sampled_from("ab A.'\"-1\n\u00a0İß한😀") | st.characters(codec="utf-8"), max_size=30))
)
def test_no_character_is_lost_and_the_cache_gives_the_same_back(student, spacy, texts):
    for shard in student.tag(texts), spacy.teacher.tag(texts):
        for line, text in enumerate(texts):
            found = "".join(sentence for place, sentence in sentences(shard) if place == line)
            assert "".join(found.split()) == "".join(text.split())
        assert len(set(shard.vocabulary)) == len(shard.vocabulary)
        assert (words(stored(shard)), sentences(stored(shard))) == (words(shard), sentences(shard))


def test_a_text_is_tagged_alike_in_any_company(student):
    texts = prose.paragraphs(20, seed=2)
    assert words(student.tag(texts)) == [word for text in texts for word in words(student.tag([text]))]


@pytest.mark.parametrize(
    "text", ["dog " * 3000, "(" * 20_000, "a" * 20_000], ids=["words", "marks", "letters"]
)
def test_endless_text_is_cut_into_sentences(tagger, text):
    shard = tagger.tag([text])
    assert np.diff(shard.sentences).max() <= LONGEST_SENTENCE
    assert "".join(form for form, _, _ in words(shard)) == text.replace(" ", "")


def test_spacy_is_asked_only_about_new_texts(spacy):
    first = spacy.tag(["A tall tree.", "A red fruit."])
    with patch.object(Teacher, "run", autospec=True, side_effect=Teacher.run) as run:
        again = spacy.tag(["A blue fish.", "A tall tree.", "A red fruit.", "A tall tree."])
    assert [call.args[1] for call in run.call_args_list] == [["A blue fish."]]
    assert words(again)[4:] == words(first) + words(first)[:4]


def test_korean_tokens_are_morphemes(tmp_path, workers):
    text = "음식을 만들 때 쓰는 기구를 이르는 말."
    shard = open_tagger(load_language("ko"), tmp_path, [], [text], workers).tag([text])
    assert {("기구", "기구", "NOUN"), ("를", "를", "ADP"), ("는", "는", "PART")} <= set(words(shard))
    assert sentences(shard) == [(0, text)]


def test_the_student_is_kept_whatever_the_sources_become(student, home, workers):
    kept = open_tagger(ENGLISH, home, [], ["A bird."], workers)
    assert kept.key == student.key
    assert words(kept.tag(prose.paragraphs(5))) == words(student.tag(prose.paragraphs(5)))


def test_the_same_text_in_another_order_teaches_the_same_student(student, home, tmp_path, workers):
    shutil.copytree(home / "tagging", tmp_path / "tagging", ignore=shutil.ignore_patterns("*.npz"))
    lines = prose.paragraphs(1000)
    files = [prose.write(tmp_path / "b.txt", lines[700:]), prose.write(tmp_path / "a.txt", lines[:700])]
    assert open_tagger(ENGLISH, tmp_path, files, prose.definitions(1000)[::-1], workers).key == student.key


def test_a_student_of_definitions_alone_is_taught_again_when_a_corpus_comes(student, home, tmp_path, workers):
    first = open_tagger(ENGLISH, tmp_path, [], prose.definitions(2500), workers)
    assert first.student is not None
    assert (
        open_tagger(ENGLISH, tmp_path, [home / "corpus.txt"], prose.definitions(1000), workers).key
        == student.key
    )


def test_spacy_can_be_forced_and_replaces_a_poor_student(student, spacy, home, workers, monkeypatch):
    with patch.object(taggers, "PASS_MARK", 1.1):
        assert open_tagger(ENGLISH, home, [], [], workers).key == spacy.key
    monkeypatch.setenv("GENUS_TAGGER", "spacy")
    assert open_tagger(ENGLISH, home, [], [], workers).key == spacy.key


def test_a_damaged_student_is_named(student, home, tmp_path, workers):
    shutil.copytree(home / "tagging", tmp_path / "tagging")
    (path,) = tmp_path.rglob("*.npz")
    path.write_bytes(path.read_bytes()[:1000])
    with pytest.raises(GenusError, match=f"{path.name} is damaged"):
        open_tagger(ENGLISH, tmp_path, [], [], workers)


def test_compiled_code_is_cached_when_the_package_cannot_be_written(tmp_path):
    (tmp_path / "__pycache__").touch()  # a file: not even root can put anything in it
    (tmp_path / "kernel.py").write_text(
        "from genus.loader.corpus.student.hashing import compiled\n"
        "@compiled\n"
        "def one(): return 1\n"
        "print(one(), len(one.stats.cache_hits))\n"
    )
    env = os.environ | dict.fromkeys(["HOME", "XDG_CACHE_HOME"], str(tmp_path / "home"))
    runs = [
        subprocess.check_output([sys.executable, tmp_path / "kernel.py"], env=env).split() for _ in range(2)
    ]
    assert runs == [[b"1", b"0"], [b"1", b"1"]]


@pytest.fixture
def corpus(tmp_path):
    return [prose.write(tmp_path / f"{seed}.txt", prose.paragraphs(200, seed)) for seed in (3, 4)]


def test_shards_give_back_every_line_under_its_number(student, corpus, tmp_path, workers):
    shards = tag_corpus(corpus, student, tmp_path, workers)
    assert len(shards) > 4
    assert list_shards(tmp_path) == shards
    found = {}
    for shard in shards:
        assert shard.tokens == len(shard.load().tags)
        for line, text in sentences(shard.load()):
            found.setdefault((shard.source, shard.first_line + line), []).append(text)
    assert {place: " ".join(texts) for place, texts in found.items()} == {
        (path, number): line
        for path in corpus
        for number, line in enumerate(path.read_text().splitlines(), 1)
    }


def test_many_small_files_share_shards_and_keep_their_names_and_lines(student, tmp_path, workers):
    texts = {tmp_path / f"{n:03}.txt": [*[""] * (n % 3), *prose.paragraphs(2, n)] for n in range(150)}
    files = [prose.write(path, lines) for path, lines in texts.items()]
    before = tag_corpus(files[1:], student, tmp_path, workers)
    shards = tag_corpus(files, student, tmp_path, workers)
    assert 3 < len(shards) < 30 and list_shards(tmp_path) == shards
    assert len(set(shards) - set(before)) <= 2
    found = {}
    for shard in shards:
        for line, text in sentences(shard.load()):
            found.setdefault(shard.locate(line), []).append(text)
    assert {place: " ".join(parts) for place, parts in found.items()} == {
        (path, number): line for path, lines in texts.items() for number, line in enumerate(lines, 1) if line
    }


def test_one_huge_line_becomes_many_shards(student, tmp_path, workers):
    line = " ".join(prose.paragraphs(300))
    shards = tag_corpus([prose.write(tmp_path / "line.txt", [line])], student, tmp_path, workers)
    assert len(shards) > 3
    assert " ".join(text for shard in shards for _, text in sentences(shard.load())) == line


def test_only_new_and_changed_files_are_read(student, corpus, tmp_path, workers):
    before = tag_corpus(corpus[:1], student, tmp_path, workers)
    with patch.object(tagging, "read_corpus", side_effect=tagging.read_corpus) as read:
        assert tag_corpus(corpus, student, tmp_path, workers)[: len(before)] == before
        moved = corpus[0].rename(tmp_path / "moved.txt")
        assert tag_corpus([moved], student, tmp_path, workers) == [replace(s, source=moved) for s in before]
        prose.write(moved, prose.paragraphs(3))
        assert len(tag_corpus([moved], student, tmp_path, workers)) == 1
    assert [call.args[0] for call in read.call_args_list] == [corpus[1], moved]


def test_an_interrupted_run_resumes_from_its_finished_shards(student, corpus, tmp_path, workers):
    whole = tag_corpus(corpus, student, tmp_path / "whole", workers)
    tag_block, calls = tagging._tag_block, []

    def interrupted_once(*arguments):
        calls.append(arguments)
        if len(calls) == 4:
            raise KeyboardInterrupt
        return tag_block(*arguments)

    with patch.object(tagging, "_tag_block", interrupted_once):
        with pytest.raises(KeyboardInterrupt):
            tag_corpus(corpus, student, tmp_path, workers)
        resumed = tag_corpus(corpus, student, tmp_path, workers)
    assert len(calls) == len(whole) + 1
    assert [(s.key, s.tokens, s.read()) for s in resumed] == [(s.key, s.tokens, s.read()) for s in whole]


def test_a_damaged_shard_is_named_and_made_again(student, corpus, tmp_path, workers):
    shard = tag_corpus(corpus, student, tmp_path, workers)[1]
    good = shard.read()
    shard.stored.write_bytes(good[:200] + b"rot" + good[203:])
    with pytest.raises(GenusError, match=shard.key):
        shard.load()
    shard.stored.unlink()
    assert tag_corpus(corpus, student, tmp_path, workers)[1].read() == good


def test_shards_of_a_removed_source_go_after_a_while(student, corpus, tmp_path, workers):
    shards = tag_corpus(corpus, student, tmp_path, workers)
    kept = tag_corpus(corpus[:1], student, tmp_path, workers)
    assert all(shard.stored.exists() for shard in shards)
    for shard in shards:
        os.utime(shard.stored, (0, 0))
    tag_corpus(corpus[:1], student, tmp_path, workers)
    assert [shard for shard in shards if shard.stored.exists()] == kept


def test_a_newer_cache_is_refused(tmp_path):
    (tmp_path / "tagging" / f"v{store.FORMAT + 1}").mkdir(parents=True)
    with pytest.raises(GenusError, match="newer Genus"):
        list_shards(tmp_path)


def test_a_hash_is_remembered_until_the_file_changes(tmp_path, monkeypatch):
    monkeypatch.setattr("genus.storage.hashing.SETTLED_SECONDS", -1)
    path = prose.write(tmp_path / "file", ["cat"] * 10_000)
    first = content_hash(path, tmp_path)
    with patch("hashlib.file_digest", side_effect=AssertionError):
        assert content_hash(path, tmp_path) == first
    assert content_hash(prose.write(path, ["cats"]), tmp_path) != first
    with pytest.raises(GenusError, match=r"Cannot read .*gone"):
        content_hash(tmp_path / "gone", tmp_path)


def test_a_treebank_keeps_its_own_lemmas_and_tags(student, tmp_path, workers):
    rows = [("Geese", "Goose", "NOUN"), ("fly", "fly", "NOUN"), (".", ".", "PUNCT")]
    lines = ["\t".join([str(number), *row, *"______"]) for number, row in enumerate(rows, 1)]
    path = prose.write(tmp_path / "bank.conllu", [*lines, "", *lines, ""])
    (shard,) = tag_corpus([path], student, tmp_path, workers)
    assert words(shard.load()) == [(form, lemma.lower(), tag) for form, lemma, tag in rows] * 2
    assert [(found.line, found.text) for found in examples([shard], "goose", 9)] == [
        (1, "Geese fly."),
        (5, "Geese fly."),
    ]


@pytest.mark.parametrize(
    ("lemma", "limit", "lines"),
    [
        ("Musical instrument", 9, [3]),
        ("instrument", 9, [3, 4]),
        ("instrument", 1, [3]),
        ("walk", 9, [5, 1]),
        ("mother-in-law", 9, [4]),
        ("bird of prey", 9, [5]),
        ("cat's eye", 9, [6]),
        ("mus", 9, []),
        ("", 9, []),
    ],
)
def test_examples(spacy, tmp_path, workers, lemma, limit, lines):
    text = [
        "They walk to the town.",
        "",
        "She plays two musical instruments.",
        "My mother-in-law is musical. Instruments fill her house.",
        "On a long walk we saw birds of prey.",
        "He found a cat's eye in the sand.",
    ]
    path = prose.write(tmp_path / "text.txt", text)
    found = examples(tag_corpus([path], spacy, tmp_path, workers), lemma, limit)
    assert [example.line for example in found] == lines
    assert all(example.source == path and example.text in text[example.line - 1] for example in found)


def test_listing_examples_loads_neither_spacy_nor_numba():
    code = "import sys, genus.loader.corpus.examples; print({'spacy', 'numba'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"set()"


def test_a_cluster_gives_the_same_taxonomy_though_a_worker_is_killed(student, home, corpus, tmp_path):
    for name in "local", "remote":
        shutil.copytree(home / "tagging", tmp_path / name / "tagging")
    sources = Sources(ENGLISH, corpora=corpus)
    expected = build_draft(sources, tmp_path / "local")
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        victim = psutil.Process(min(client.run(os.getpid).values()))
        write, first = tagging.write_atomically, list_shards(tmp_path / "local")[0].key

        def write_and_kill(path, contents):
            if path.name == f"{first}.shard":
                victim.kill()
            write(path, contents)

        with patch.object(tagging, "write_atomically", write_and_kill):
            draft = build_draft(sources, tmp_path / "remote", cluster.scheduler_address)
        assert victim.pid not in client.run(os.getpid).values()
        shards = list_shards(tmp_path / "remote")
        with Workers(cluster.scheduler_address) as remote:
            sent = list(remote.map(lambda shard: shard.stored, shards))
    assert sent == [shard.read() for shard in list_shards(tmp_path / "local")]
    assert len(draft.words) >= len(prose.NOUNS)
    for name, part in vars(expected).items():
        assert part.equals(getattr(draft, name)) if hasattr(part, "equals") else part == getattr(draft, name)


def test_a_cluster_without_workers_or_scheduler_is_explained(monkeypatch):
    monkeypatch.setattr("genus.loader.cluster.NO_WORKER_SECONDS", 0.2)
    monkeypatch.setattr("genus.loader.cluster.CONNECT_SECONDS", 1)
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster:
        address = cluster.scheduler_address
        with pytest.raises(GenusError, match="has no workers"), Workers(address):
            pass
    with pytest.raises(GenusError, match="Cannot reach a Dask scheduler"), Workers(address):
        pass
