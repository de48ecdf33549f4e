"""Tokens. Spaces always part them; a perceptron decides at every other place where spaCy might."""

import numpy as np
from numpy.typing import NDArray

from genus.loader.corpus.student.hashing import compiled, mix
from genus.loader.corpus.text import DIGIT, LOWER, PLANE, SPACE, UPPER, Characters, Places, alphabet

WEIGHTS = 1 << 18
FEATURES = 12
REACH = 12  # characters looked at on each side
EPOCHS = 5

Weights = NDArray[np.int32]
Kinds = NDArray[np.uint16]


def split(characters: Characters, weights: Weights) -> tuple[Places, Places]:
    """Where each token starts and ends. The text must begin and end with a line end."""
    kinds, starts, doubts, features = _survey(characters)
    starts[doubts[weights[features].sum(axis=1) > 0]] = True
    ends = (starts[1:] | (kinds[1:] == SPACE)) & (kinds[:-1] != SPACE)
    return np.flatnonzero(starts).astype(np.int32), np.flatnonzero(ends).astype(np.int32) + 1


def teach_splitting(characters: Characters, starts: Places) -> Weights:
    _, _, doubts, features = _survey(characters)
    weights = np.zeros(WEIGHTS, np.int32)
    _learn(weights, features, np.where(np.isin(doubts, starts), 1, -1))
    return weights


def _survey(characters: Characters) -> tuple[Kinds, NDArray[np.bool_], NDArray[np.intp], Places]:
    """Each character's kind, the certain starts, the doubtful ones, and the features of those."""
    kinds = np.empty(len(characters), np.uint16)
    starts, doubtful = np.zeros((2, len(characters)), np.bool_)
    _mark(characters, alphabet()[0], kinds, starts, doubtful)
    doubts = np.flatnonzero(doubtful)
    features = np.empty((len(doubts), FEATURES), np.int32)
    _describe(characters, kinds, doubts, features)
    return kinds, starts, doubts, features


@compiled
def _mark(
    characters: Characters,
    kind_of: Kinds,
    kinds: Kinds,
    starts: NDArray[np.bool_],
    doubtful: NDArray[np.bool_],
) -> None:
    for place in range(len(characters)):
        kinds[place] = kind_of[min(characters[place], PLANE)]
    for place in range(len(characters) - 2):
        before, here, after = kinds[place], kinds[place + 1], kinds[place + 2]
        letters = ((before == LOWER) | (before == UPPER)) & ((here == LOWER) | (here == UPPER))
        clitic = (after == 0x27) | (after == 0x2019)  # do|n't
        within = (letters & (not clitic)) | ((before == DIGIT) & (here == DIGIT))
        starts[place + 1] = (before == SPACE) & (here != SPACE)
        doubtful[place + 1] = (before != SPACE) & (here != SPACE) & (not within)


@compiled
def _side(characters: Characters, kinds: Kinds, start: int, step: int) -> tuple[int, int, int, int, int]:
    """Hashes of one side of a place: its nearest one, two and three kinds, its word and its shape."""
    one = two = three = word = shape = previous = 0
    in_word = True
    for depth in range(REACH):
        place = start + depth * step
        kind = kinds[place]
        if kind == SPACE:
            break
        in_word = in_word and (depth == 0 or kind in (LOWER, UPPER) or (kind == 0x2E and step < 0))
        if in_word:
            word = mix(word, DIGIT if kind == DIGIT else characters[place])
        if kind != previous:
            shape = mix(shape, kind)
        if depth < 3:
            three = mix(three, kind)
            two = three if depth < 2 else two
            one = three if depth < 1 else one
        previous = kind
    return one, two, three, word, shape


@compiled
def _describe(characters: Characters, kinds: Kinds, doubts: NDArray[np.intp], features: Places) -> None:
    for doubt in range(len(doubts)):
        left1, left2, left3, left_word, left_shape = _side(characters, kinds, doubts[doubt] - 1, -1)
        right1, right2, right3, right_word, right_shape = _side(characters, kinds, doubts[doubt], 1)
        lefts = 0, left1, 0, left1, left2, left1, left2, left3, left_word, left1, left_word, left_shape
        rights = (
            0,
            0,
            right1,
            right1,
            right1,
            right2,
            right2,
            right3,
            right1,
            right_word,
            right_word,
            right_shape,
        )
        for feature in range(FEATURES):
            features[doubt, feature] = mix(mix(feature, lefts[feature]), rights[feature]) & (WEIGHTS - 1)


@compiled
def _learn(weights: Weights, features: Places, signs: NDArray[np.int64]) -> None:
    for _ in range(EPOCHS):
        for doubt in range(len(signs)):
            score = 0
            for feature in features[doubt]:
                score += weights[feature]
            if score * signs[doubt] < 2 * FEATURES:
                for feature in features[doubt]:
                    weights[feature] += signs[doubt]
