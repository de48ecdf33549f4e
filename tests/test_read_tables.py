"""Tables as people save them, and the files and folders that hold sources."""

import bz2
import csv
import gzip
import io
import lzma
import unicodedata
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from genus.errors import GenusError
from genus.loader.formats import limits
from genus.loader.language import load_language
from genus.loader.read import describe, expand_paths, read_dictionary, read_table, read_terms

ENGLISH = load_language("en")
COLUMNS = {"headword": ["lemma"], "definition": []}
ROWS = [
    ("café", "A place where coffee, tea and cakes are sold; a tearoom."),
    ("null", "A thing of no force."),
    ("NA", "A missing value."),
    ("nan", "A flat bread."),
    ("hello", '"Hello!" or a like greeting.'),
    ("inch", 'A length written "'),
    ("김치", "A dish of pickled cabbage."),
]
CLEAN = "headword\tdefinition\n" + "".join(f"{word}\t{text}\n" for word, text in ROWS)


def as_csv(rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows([("headword", "definition"), *rows])
    return text.getvalue()


def save(folder, content, name="table.tsv"):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def definitions(path, encoding="utf-8"):
    return read_dictionary(path, ENGLISH, encoding).entries.select("headword", "text").rows()


SAVED = {
    "clean": CLEAN,
    "commas": as_csv(ROWS),
    "semicolons": as_csv(ROWS, delimiter=";"),
    "bars": as_csv(ROWS, delimiter="|"),
    "tabs with Excel's quotes": as_csv(ROWS, delimiter="\t"),
    "all quoted": as_csv(ROWS, quoting=csv.QUOTE_ALL),
    "separator line": "sep=;\n" + as_csv(ROWS, delimiter=";"),
    "separator line, no header": "sep=;\n" + as_csv(ROWS, delimiter=";").partition("\n")[2],
    "comment, no header": "# Exported: 2020\tby me\n" + CLEAN.partition("\n")[2],
    "Markdown": "# Words\n\n| Term | Definition |\n|:--|--|\n"
    + "".join(f"| *{a}* | {b} |\n" for a, b in ROWS),
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "header case": CLEAN.replace("headword\tdefinition", " LEMMA \tDefinitions"),
    "Spanish header": CLEAN.replace("headword\tdefinition", "Palabra\tDefinicion"),
    "title": "My words, 2nd draft\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\t\n\n"),
    "two files joined": CLEAN.replace("nan\t", "headword\tdefinition\nnan\t"),
    "no header": CLEAN.partition("\n")[2],
    "no header, commas": as_csv(ROWS).partition("\n")[2],
    "odd spaces": CLEAN.replace("flat bread", "flat\xa0 bre\xadad"),
    "line break in a cell": as_csv(ROWS).replace("coffee, tea", "coffee,\r\ntea"),
    "code fence": f"```\n{CLEAN}```\n",
}


@pytest.mark.parametrize("form", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, form):
    assert definitions(save(tmp_path, SAVED[form])) == ROWS


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_compressed_whole_and_cut_short(tmp_path, suffix, module):
    packed = module.compress(CLEAN.encode())
    assert definitions(save(tmp_path, packed, f"table.tsv.{suffix}")) == ROWS
    with pytest.raises(GenusError, match=f"not a whole .{suffix} file"):
        definitions(save(tmp_path, packed[:-20], f"table.tsv.{suffix}"))


def test_a_workbook_is_read_from_the_sheet_with_the_header(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet("Words")
    for row in [("Draft",), (), ("Word", "Meaning"), *ROWS, (True, "A truth value."), (747, "A jet.")]:
        sheet.append(row)
    book.save(tmp_path / "words.xlsx")
    assert definitions(tmp_path / "words.xlsx") == [*ROWS, ("true", "A truth value."), ("747", "A jet.")]


def test_two_stray_quotes_swallow_no_row(tmp_path):
    rows = [("a", '"An opening quote'), ("b", "A plain row"), ("c", 'A closing quote"')]
    path = save(tmp_path, "headword\tdefinition\n" + "\n".join(map("\t".join, rows)))
    assert definitions(path) == rows


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(st.text("aé", min_size=1), st.text('ab ,;|\t"é\n').map(str.strip)), min_size=1, max_size=5
    ),
    st.sampled_from("\t,;|"),
)
def test_what_a_spreadsheet_writes_is_read_back(tmp_path_factory, rows, separator):
    rows = [(word, text.replace(separator, "") if "\n" in text else text) for word, text in rows]
    path = save(tmp_path_factory.getbasetemp(), as_csv(rows, delimiter=separator))
    assert read_table(path, COLUMNS).drop("line").rows() == [(word, text.strip()) for word, text in rows]


def test_optional_columns_and_line_numbers(tmp_path):
    path = save(tmp_path, 'Title\n\nnote,lemma\n"two\nlines",cat\n,dog\n')
    table = read_table(path, COLUMNS, optional=["definition"])
    assert table.rows() == [("cat", "", 4), ("dog", "", 6)]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_is_refused_until_it_is_named(tmp_path, encoding):
    path = save(tmp_path, "word,definition\r\ncat,A pet.\r\ncafé,A shop.\r\n".encode(encoding))
    with pytest.raises(
        GenusError, match=rf"table.tsv, line {3 if encoding == 'cp1252' else 1}: .*--encoding"
    ):
        definitions(path)
    assert definitions(path, encoding) == [("cat", "A pet."), ("café", "A shop.")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "word,definition\ncat,A pet, furry\n", "line 2: more cells"),
        ("a.csv", "word,definition,definition\ncat,a,b\n", "two columns are headed 'definition'"),
        ("a.csv", "definition,Item\nA pet,cat\n", "has 'definition', 'Item'.*--column headword=HEADER"),
        (
            "a.tsv",
            "cat\tnoun\tA pet, furry\ndog\tnoun\tA pet, loud\n",
            "--column headword=HEADER --column definition=HEADER",
        ),
        ("a.csv", "word,definition\n", "defines no English noun"),
        ("a.csv", "\n \n", "is empty"),
        pytest.param("a.csv", "word,definition\ncat," + "x" * 100_001, "line 2: a cell is longer", id="long"),
        ("a.xlsx", "word,definition\n", "not an Excel workbook"),
        ("a.ods", "PK", "Save it as .xlsx or CSV"),
        ("a.conllu", "1", "is CoNLL-U, which cannot be read as"),
    ],
)
def test_a_faulty_table_gets_a_message(tmp_path, name, content, message):
    with pytest.raises(GenusError, match=message):
        definitions(save(tmp_path, content, name))


def test_an_unknown_encoding(tmp_path):
    with pytest.raises(GenusError, match="unknown encoding 'hex'"):
        definitions(save(tmp_path, CLEAN), "hex")


def test_limits_on_expansion_and_size(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FREE_EXPANSION_BYTES", limits.MIB)
    padding = b"cat\tA pet.\n" * 300_000
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", padding)
    for path in tmp_path / "a.xlsx", save(tmp_path, gzip.compress(padding), "a.tsv.gz"):
        with pytest.raises(GenusError, match="more than 200 times its size"):
            definitions(path)
    monkeypatch.setattr(limits, "WHOLE_FILE_BYTES", limits.MIB)
    with pytest.raises(GenusError, match="more than 1 MiB"):
        definitions(save(tmp_path, padding))


@pytest.mark.parametrize(
    "content",
    [
        "null\nterm\n1,2-dioxin\nice  cream\nnull\n",
        "# drinks and such\nnull\nterm\n1,2-dioxin\nice cream",
        "sep=;\nterm\nnull\nterm\n1,2-dioxin\nice cream\n",
        "# Exported: May 2, 2020\n# by the editor\nPreferred term\nnull\nterm\n1,2-dioxin\nice cream\n",
        "# Terms\n\n- null\n- term\n- 1,2-dioxin\n- **ice cream**\n",
        "ID;Main term;Term status\n1;null;a\n2;term;b\n3;1,2-dioxin;c\n4;ice cream;d\n",
        "Terms\nnull\nterm\n1,2-dioxin\nice cream\n",
        "My list\n\nWord\nnull\nterm\n1,2-dioxin\nice cream\n",
        "0\tnull\n1\tterm\n2\t1,2-dioxin\n3\tice cream\n",
        'count,term\n4,null\n3,term\n2,"1,2-dioxin"\n1,ice cream\n',
    ],
)
def test_term_lists(tmp_path, content):
    assert read_terms(save(tmp_path, content, "terms.txt")) == ["null", "term", "1,2-dioxin", "ice cream"]


def test_two_columns_of_words_are_no_term_list(tmp_path):
    with pytest.raises(GenusError, match="--column term=HEADER"):
        read_terms(save(tmp_path, "cat,animal\noak,tree\n"))


def test_folders_give_their_sources_once_and_in_order(tmp_path):
    names = ["b.txt", "a/z.txt", "licence-plates.txt", "d.index", "d.dict.dz"]
    for name in [*names, ".hidden", ".git/x", "README.md", "LICENSE-X.txt", "~$open.xlsx", "Thumbs.db"]:
        save(tmp_path, "x", name)
    found = expand_paths([tmp_path, tmp_path / "b.txt", tmp_path / "d.index"])
    assert found == [tmp_path / name for name in ["a/z.txt", "b.txt", "d.dict.dz", "licence-plates.txt"]]


def test_missing_and_empty_paths(tmp_path):
    with pytest.raises(GenusError, match="holds no file"):
        expand_paths([tmp_path])
    with pytest.raises(GenusError, match=r"gone\.txt: .*Check the path"):
        expand_paths([tmp_path / "gone.txt"])
    with pytest.raises(GenusError, match=r"blank\.txt is empty"):
        expand_paths([save(tmp_path, "", "blank.txt")])
    with pytest.raises(GenusError, match=r"lone\.dict\.dz is missing"):
        expand_paths([save(tmp_path, "x", "lone.index")])


def test_describe_shows_what_was_understood(tmp_path):
    rows = [
        "Lemma;POS;Gloss;Lang",
        "cat;n.;(pets) A feline.;en",
        "cats;noun;plural of cat;",
        "run;verb;Go.;en",
    ]
    path = save(tmp_path, "\n".join([*rows, "gato;noun;Un felino.;es", ";noun;A stray.;en"]))
    assert describe(path, "dictionary", ENGLISH, "utf-8") == {
        "path": str(path),
        "kind": "dictionary",
        "format": "table with semicolons",
        "columns": {"headword": "Lemma", "definition": "Gloss", "pos": "POS", "language": "Lang"},
        "unused_columns": [],
        "counts": {"headwords": 1, "definitions": 1, "variants": 1},
        "samples": ["cat (pets): A feline."],
        "skipped": {"in another language": 1, "not a noun": 1, "no headword": 1},
        "skipped_values": {"in another language": {"es": 1}, "not a noun": {"verb": 1}},
    }
