"""Dictionaries in each format, and the cleaning that they all get. The entries are model-written."""

import base64
import gzip
import json

import polars as pl
import pytest

from genus.errors import GenusError
from genus.loader.formats.labels import is_marked
from genus.loader.language import load_language
from genus.loader.read import read_dictionary
from genus.loader.records import ENTRIES, VARIANTS


def read(folder, name, content, code="en"):
    (folder / name).write_text(content, encoding="utf-8")
    return read_dictionary(folder / name, load_language(code))


def one(folder, text, code):
    return read(folder, "one.tsv", f"headword\tdefinition\nx\t{text}\n", code)


def senses(dictionary):
    return dictionary.entries.select("headword", "text", "labels").rows()


@pytest.mark.parametrize(
    ("code", "written", "text", "labels"),
    [
        ("en", "(obsolete, Slang) A coin.", "A coin.", ["obsolete", "slang"]),
        ("en", "(UK) (zoology)A fish.", "A fish.", ["uk", "zoology"]),
        ("en", "(Zool.) A fish. [Obs. or R.]", "A fish.", ["zoology", "obsolete", "rare"]),
        ("en", "Hence: (Fig.) A burden.", "A burden.", ["figurative"]),
        ("en", "A large realm; as, the Roman empire.", "A large realm", []),
        ("en", "A small dog; -- called also fice.", "A small dog", []),
        ("en", "A tree. See Oak.", "A tree.", []),
        ("en", "[From L. canis.] A dog.", "A dog.", []),
        ("en", "A <i>gas</i>, CO<sub>2</sub>&nbsp;&amp; more<ref>p. 2</ref>", "A gas, CO2 & more", []),
        ("en", "A [[motor car|car]] or '''van'''{{rfex}}", "A car or van", []),
        ("en", "A number <x, where x > 2", "A number <x, where x > 2", []),
        ("en", "A pair of sizes <b and >c", "A pair of sizes <b and >c", []),
        ("en", "A <a href='x.html' class=b>rope</a> or [cord](cord.md)", "A rope or cord", []),
        ("en", "A polymer, [CH2](n)", "A polymer, [CH2](n)", []),
        ("en", "From O. Fr. Gazer. Named after a duke. A tent.", "A tent.", []),
        ("en", "(obsolete) Borrowed from Dutch duit. A coin.", "A coin.", ["obsolete"]),
        ("en", 'From Latin scala, "a step. A rung"; a ladder.', "a ladder.", []),
        ("en", "Of unknown origin. A knot.", "A knot.", []),
        ("en", "A word borrowed from French.", "A word borrowed from French.", []),
        ("en", "A term coined by Ann for a flaw. See.", "A term coined by Ann for a flaw. See.", []),
        ("en", "The name of the Latin letter Q. A cue.", "The name of the Latin letter Q. A cue.", []),
        ("es", "Del lat. Canis. 1. m. coloq. Persona vil.", "Persona vil.", ["coloquial"]),
        ("en", 'French for "seen." From Yoruba. A feeling.', "A feeling.", []),
        ("en", "(From Low German) A boat.", "A boat.", []),
        ("en", "From Peru, a tree. It is tall.", "From Peru, a tree. It is tall.", []),
        ("es", "(Del lat. canis). 1. m. Mamífero.", "Mamífero.", []),
        ("es", "Voz quechua. Planta de los Andes.", "Planta de los Andes.", []),
        ("es", "De bota y -ijo. Vasija.", "Vasija.", []),
        ("fr", "Du bas latin cappa. Manteau sans manches.", "Manteau sans manches.", []),
        ("fr", "Emprunté à l’italien. Instrument.", "Instrument.", []),
        ("fr", "Dérivé du benzène. Il est toxique.", "Dérivé du benzène. Il est toxique.", []),
        ("ko", "영어에서 온 말. 작은 배.", "작은 배.", []),
        ("en", "(2R)-butanol, an alcohol", "(2R)-butanol, an alcohol", []),
        ("en", "gerund of shriek: a loud cry", "a loud cry", []),
        ("en", "Synonym of tent", "Synonym of tent", []),
        ("en", "Same as Tent.", "Same as Tent.", []),
        ("en", "A form of government.", "A form of government.", []),
        ("en", "A contraction of muscles.", "A contraction of muscles.", []),
        ("en", "The see of a bishop.", "The see of a bishop.", []),
        ("es", "( química ) gas ( noble ) , muy raro .", "gas (noble), muy raro.", ["química"]),
        ("es", "1. m. coloq. Persona torpe.", "Persona torpe.", ["coloquial"]),
        ("es", "Un acantilado es un accidente.", "Un acantilado es un accidente.", []),
        ("fr", "(Figuré) Contrainte → voir joug", "Contrainte", ["figuré"]),
        ("ko", "(비유적으로) 어리석은 사람.", "어리석은 사람.", ["비유적으로"]),
    ],
)
def test_a_definition_is_parted_from_what_surrounds_it(tmp_path, code, written, text, labels):
    dictionary = one(tmp_path, written, code)
    assert senses(dictionary) == [("x", text, labels)]
    assert (dictionary.entries.schema, dictionary.variants.schema) == (ENTRIES, VARIANTS)


@pytest.mark.parametrize(
    ("code", "written", "lemma", "inflected"),
    [
        ("en", "plural of ice cream", "ice cream", True),
        ("en", '(rare) Alternative form of kris ("dagger")', "kris", False),
        ("en", "Non-Oxford British standard spelling of organizer.", "organizer", False),
        ("en", "Abbreviation of laboratory: a workroom", "laboratory", False),
        ("en", "See Oyster plant, under Oyster.", "Oyster plant", False),
        ("es", "forma plural de caja .", "caja", True),
        ("fr", "Pluriel d’enfant.", "enfant", True),
        ("ko", "‘야간 학교’를 줄여 이르는 말.", "야간 학교", False),
        ("ko", "→ 재떨이", "재떨이", False),
    ],
)
def test_a_pointer_to_another_word_is_a_variant(tmp_path, code, written, lemma, inflected):
    dictionary = one(tmp_path, written, code)
    assert dictionary.variants.rows() == [("x", lemma, inflected)]
    assert dictionary.entries.is_empty()


def test_senses_are_numbered_and_the_skipped_counted(tmp_path):
    rows = [
        "a\tOne.",
        "b\tOther.",
        "a\tOne.",
        "a\t(rare)",
        "a\tSee under Cloud.",
        "a\tTo wander off.",
        "a\tTwo.",
    ]
    dictionary = read(tmp_path, "a.tsv", "word\tgloss\n" + "\n".join(rows))
    assert dictionary.entries.select("headword", "number", "text").rows() == [
        ("a", 1, "One."),
        ("b", 1, "Other."),
        ("a", 2, "Two."),
    ]
    assert dictionary.skipped == {
        "repeated": 1,
        "no definition": 1,
        "only a cross-reference": 1,
        "not a noun": 1,
    }


@pytest.mark.parametrize(
    ("labels", "marked"),
    [
        ([], False),
        (["botany", "countable"], False),
        (["now rare"], True),
        (["internet slang"], True),
        (["also figuratively"], False),
        (["scotland"], True),
        (["us", "canada"], False),
    ],
)
def test_marked_labels(labels, marked):
    frame = pl.DataFrame({"labels": [labels]}, {"labels": pl.List(pl.String)})
    assert frame.select(is_marked(load_language("en"))).item() is marked


def test_definitions_in_another_language_are_refused(tmp_path):
    things = ["knife", "wheel", "basket", "hammer", "ladder", "bucket", "needle", "shovel"]
    rows = [
        f"{a}{b}\tA small {a} that farmers keep beside the {b} during winter." for a in things for b in things
    ]
    with pytest.raises(GenusError, match=r"not in Spanish.*'en'"):
        read(tmp_path, "a.tsv", "word\tgloss\n" + "\n".join(rows), "es")


def test_wiktextract(tmp_path):
    crane = [
        {"glosses": ["A bird."], "topics": ["zoology"]},
        {"glosses": ["A machine.", "A boom that holds a camera."], "tags": ["rare"]},
        {"glosses": ["A pipe:", "for drawing off wine."]},
        {"tags": ["no-gloss"]},
    ]
    entries = [
        {
            "word": "crane",
            "senses": crane,
            "etymology_text": "Old.",
            "forms": [{"form": "cranes", "tags": ["plural"]}],
        },
        {
            "word": "geese",
            "senses": [{"glosses": ["many"], "form_of": [{"word": "goose"}], "tags": ["form-of"]}],
        },
        {
            "word": "krane",
            "senses": [{"glosses": ["old"], "alt_of": [{"word": "crane"}, {"word": "a remark"}]}],
        },
        {"word": "crane", "pos": "verb", "senses": [{"glosses": ["Stretch."]}]},
        {"word": "Crane", "pos": "name", "senses": [{"glosses": ["A surname."]}]},
        {"word": "crâne", "lang_code": "fr", "senses": [{"glosses": ["skull"]}]},
        {"title": "Cranes", "redirect": "crane"},
    ]
    lines = [json.dumps({"pos": "noun", "lang_code": "en", **entry}) for entry in entries]
    dictionary = read(tmp_path, "extract.json", "\n".join(lines))
    assert senses(dictionary) == [
        ("crane", "A bird.", ["zoology"]),
        ("crane", "A boom that holds a camera.", ["rare"]),
        ("crane", "A pipe for drawing off wine.", []),
    ]
    assert dictionary.variants.rows() == [
        ("cranes", "crane", True),
        ("geese", "goose", True),
        ("krane", "crane", False),
    ]
    assert dictionary.skipped == {
        "not a noun": 2,
        "in another language": 1,
        "a redirect": 1,
        "no definition": 1,
    }


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"word": "a", ', "cannot read this JSON"),
        pytest.param('{"a":' * 2000 + "1" + "}" * 2000, "cannot read .* at most 1,024 deep", id="deep"),
        ("[1]", "this is no JSON object"),
        ('{"word": "a", "senses": [{"glosses": "A text."}]}', "this is not a Wiktextract entry"),
        ('{"word": 1}', "this is not a Wiktextract entry"),
    ],
)
def test_faulty_json_names_its_line(tmp_path, line, message):
    with pytest.raises(GenusError, match=f"line 2: {message}"):
        read(tmp_path, "a.jsonl", '{"word": "a"}\n' + line)


TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><text xml:lang="en"><body>
<entry><form type="lemma"><orth>plough</orth><form type="variant"><orth>plow</orth></form></form>
  <etym>From <def>a furrow</def></etym>
  <entry type="homonymicEntry"><gramGrp><gram type="pos">n.</gram></gramGrp>
    <form type="inflected"><orth extent="suffix" expand="ploughs">-s</orth></form>
    <sense><usg type="domain" expand="farming">agr</usg>
      <def>a <hi>tool</hi> that turns
        soil<cit type="example"><quote>an ox and a plough</quote></cit></def>
      <sense><usg type="temporal">dated</usg><def>a measure of land</def></sense>
      <entry type="relatedEntry"><form type="lemma"><orth>under the plough</orth></form>
        <sense><def>farmed</def></sense></entry>
    </sense>
    <sense><def xml:lang="fr">charrue</def></sense>
  </entry>
  <entry type="homonymicEntry"><gramGrp><gram type="pos" norm="VERB">v</gram></gramGrp>
    <sense><def>turn soil</def></sense></entry>
</entry>
<entry xml:lang="de"><form type="lemma"><orth>Pflug</orth></form><sense><def>Gerät</def></sense></entry>
</body></text></TEI>"""


def test_tei(tmp_path):
    dictionary = read(tmp_path, "a.xml", TEI)
    assert senses(dictionary) == [
        ("plough", "a tool that turns soil", ["farming"]),
        ("plough", "a measure of land", ["farming", "dated"]),
    ]
    assert dictionary.variants.rows() == [("plow", "plough", False), ("ploughs", "plough", True)]
    reasons = "a phrase of unstated class", "defined in another language", "not a noun", "in another language"
    assert dictionary.skipped == dict.fromkeys(reasons, 1)


def dictd(folder, articles, encoding="utf-8"):
    def digits(number):
        return base64.b64encode(number.to_bytes(3)).decode()

    content, index = b"", []
    for keys, text in articles.items():
        article = text.encode(encoding)
        index += [f"{key}\t{digits(len(content))}\t{digits(len(article))}\n" for key in keys.split("|")]
        content += article
    (folder / "a.index").write_text("".join(sorted(index)), encoding="utf-8")
    (folder / "a.dict.dz").write_bytes(gzip.compress(content))
    return read_dictionary(folder / "a.dict.dz", load_language("en"))


def test_dictd_in_its_usual_layouts(tmp_path):
    articles = {
        "00-database-short": "00-database-short\n  A test\n",
        "twisted pair|tp": "twisted pair\nTP\n\n   <hardware> (TP) A {cable} of\n   wires.\n\n   (2001)\n",
        "bug": "bug\n\n   1. <jargon> A fault.\n\n   More.\n\n   2. A microphone.\n\n   3. To annoy.\n",
        "cpu": "CPU\n\n   {central processing unit}\n",
        "neon": "neon\nSymbol: Ne\nAtomic number: 10\nA noble gas.\n",
        "run": 'run\n    n 1: a race; "she won the morning run" [syn: {dash}]\n    v 1: move fast\n',
    }
    dictionary = dictd(tmp_path, articles)
    assert senses(dictionary) == [
        ("twisted pair", "A cable of wires.", ["hardware"]),
        ("bug", "A fault.", ["jargon"]),
        ("bug", "A microphone.", []),
        ("neon", "A noble gas.", []),
        ("run", "a race", []),
    ]
    assert dictionary.variants.rows() == [
        ("TP", "twisted pair", False),
        ("CPU", "central processing unit", False),
    ]


WEBSTER = r"""Berry \Ber"ry\ (b[e^]r"r[y^]), n.; pl. {Berries}. [OE. berie, a
   fruit. Cf. {Grape}.]
   1. (Bot.) A small fruit of the {Rosace[ae]}; as, a ripe berry. --Someone.
      [1913 Webster]

            A bowl of berries stood there.   --Anyone.
      [1913 Webster]

   Note: A remark that defines nothing.

   2. (Zool.)
      (a) An egg of a fish.
      (b) A lobster's egg. [Obs.]
          [PJC]

   {Berry tree} (Bot.), a shrub with soft fruit.

   {In berry}, carrying eggs.
"""


def test_dictd_in_the_layout_of_gcide(tmp_path):
    dictionary = dictd(
        tmp_path, {"berry|berry tree": WEBSTER, "bury": 'Bury \\Bur"y\\, v. t.\n   Put in earth.\n'}
    )
    assert senses(dictionary) == [
        ("berry", "A small fruit of the Rosaceae", ["botany"]),
        ("berry", "An egg of a fish.", ["zoology"]),
        ("berry", "A lobster's egg.", ["zoology", "obsolete"]),
        ("berry tree", "a shrub with soft fruit.", ["botany"]),
    ]
    assert dictionary.variants.rows() == [("berries", "berry", True)]
    assert dictionary.skipped == {"not a noun": 2}


def test_dictd_with_stray_bytes_or_another_encoding(tmp_path):
    damaged = {"bistro": "bistro\n  A café.\n"}
    sound = {f"w{number}": f"w{number}\n  A word.\n" for number in range(60)}
    assert dictd(tmp_path, damaged | sound, "cp1252").skipped == {"not utf-8 text (see --encoding)": 1}
    with pytest.raises(GenusError, match=r"line 2: .*--encoding"):
        dictd(tmp_path, damaged, "cp1252")
    (tmp_path / "a.index").write_text("bistro\tA\tzzz\n")
    with pytest.raises(GenusError, match=r"a\.index, line 1: this is no place"):
        read_dictionary(tmp_path / "a.dict.dz", load_language("en"))
