"""crane#3 keeps its meaning from one draft to the next."""

from pathlib import Path

import pytest
from drafts import make_draft
from hypothesis import given, settings
from hypothesis import strategies as st

from genus import GenusError
from genus.decisions import registry

BIRD, HOIST, FLY = "A tall wading bird.", "A machine for lifting weights.", "An insect with long legs."


def numbered(*states, lemma="crane"):
    """The numbers of a word's senses in each draft, with the registry passing through its file."""
    text, found = b"", []
    for senses in states:
        draft, known = registry.name_senses(make_draft({lemma: senses}), registry.parse(text, Path()), [])
        text = registry.render(known)
        found.append(draft.senses.sort("rank")["number"].to_list())
    return found


@pytest.mark.parametrize(
    ("states", "last"),
    [
        ([[BIRD, HOIST], [FLY, HOIST, BIRD]], [3, 2, 1]),
        ([[BIRD, HOIST], [BIRD], [BIRD, FLY]], [1, 3]),  # never reused
        ([[BIRD, HOIST], [BIRD], [HOIST]], [2]),  # but given back
        ([[BIRD, HOIST], ["A machine used to lift heavy weights.", BIRD]], [2, 1]),
        ([[BIRD], [HOIST]], [2]),
        ([[BIRD, HOIST], [[BIRD, HOIST]], [HOIST, BIRD]], [2, 1]),  # merged by the sources, then parted
        (
            [[[BIRD, HOIST, FLY]], [[HOIST, FLY], ["Origami.", BIRD]]],
            [2, 1],
        ),  # with the one that was its gloss
        ([[BIRD, [HOIST, FLY]], [[BIRD, HOIST], FLY]], [1, 3]),  # or with none
        ([[[]], [BIRD]], [1]),
        ([[[]], [BIRD, HOIST]], [2, 3]),
        ([[BIRD], [[]]], [1]),
        ([[BIRD], [[]], [HOIST]], [2]),
        ([["짐을 들어 올리는 기계.", "목이 긴 새."], ["무거운 짐을 들어서 올리는 기계."]], [1]),
    ],
)
def test_numbers_follow_meanings(states, last):
    assert numbered(*states)[-1] == last


@pytest.mark.parametrize("lemma", ["null", "NA", '"quoted', "c#1", "# a", "한글"])
def test_any_lemma_survives_the_file(lemma):
    assert numbered([BIRD, 'Say "a\tb".'], ['Say "a\tb".', BIRD], lemma=lemma)[-1] == [2, 1]


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    st.lists(st.lists(st.sampled_from([BIRD, HOIST, FLY, "Origami."]), min_size=1, unique=True), max_size=4)
)
def test_a_number_and_a_definition_stay_paired(states):
    pairs = {
        pair for state in zip(states, numbered(*states), strict=True) for pair in zip(*state, strict=True)
    }
    assert len(pairs) == len({gloss for gloss, _ in pairs}) == len({number for _, number in pairs})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"# format 2\n", "Upgrade Genus"),
        (b"# format 1\nlemma\tnumber\tlive\tkeys\tgloss\n" + b"a\t\ttrue\t\t\n", "line 3"),
        (b"# format 1\nlemma\tnumber\tlive\tkeys\tgloss\n<<<<<<< HEAD\n", "en.tsv"),
    ],
)
def test_a_damaged_or_newer_registry_is_refused(text, message):
    with pytest.raises(GenusError, match=message):
        registry.parse(text, Path("en.tsv"))
