"""Parts of speech, from left to right, by a network with one hidden layer over a window of five words."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from genus.loader.corpus.shard import Tag
from genus.loader.corpus.student import words as w
from genus.loader.corpus.student.hashing import Index, Keys, compiled, inlined, mix
from genus.loader.corpus.text import Places

Tags = NDArray[np.uint8]
Matrix = NDArray[Any]

TAGS, NOUN = len(Tag), Tag.NOUN.value
HIDDEN = 64
EPOCHS = 5
RATE = 0.12
DROPOUT = 0.2
FOLDS = 10
LEAST_COUNT = 3  # rarer features get no weights
SCALE = 256  # weights are kept as integers, so that every machine gives the same tags
CLOSE_CALL = 2 * SCALE**2  # odds of about seven to one

# Four more traits: how the lesson tagged the word, its lower case, and that without its last letters.
LOOKED_UP = [w.FORM, w.LOWERED, w.STEM1, w.STEM2]
USE, LOWERED_USE, STEM1_USE, STEM2_USE = range(w.TRAITS, w.TRAITS + len(LOOKED_UP))
_FAR = [w.LOWERED, w.SHAPE, USE]
_NEAR = [*_FAR, LOWERED_USE, w.ENDING + 1, w.ENDING + 3]
_OWN = [
    *_NEAR,
    *(w.FORM, w.INITIAL, w.BEGINNING3, w.BEGINNING5, w.SIZE, STEM1_USE, STEM2_USE),
    *(w.ENDING + size for size in (2, 4, 5)),
]
OFFSETS, COLUMNS = np.array(
    [(offset, trait) for offset in range(-2, 3) for trait in (_OWN, _NEAR, _FAR)[abs(offset)]]
).T.copy()

# The first rows of the weights: none, what lies beyond the line, the two tags before, and the spacing.
BEYOND = 1
HISTORY = BEYOND + len(OFFSETS)
SPACING = HISTORY + (TAGS + 1) ** 2
FIRST_FEATURE = SPACING + 4
ACTIVE = (len(OFFSETS) + 3 + 3) // 4 * 4  # rows that describe a token, padded to be summed in fours


@dataclass(frozen=True)
class Network:
    lexicon: Index  # of forms
    uses: Keys  # for each form, and last for unknown ones: a summary of its tags
    sure: NDArray[np.int8]  # likewise: the tag that it always has, or -1
    features: Index
    weights: NDArray[np.int16]
    output: NDArray[np.int16]

    def tag(self, words: w.Words, lines: Places, glued: NDArray[np.bool_]) -> tuple[Tags, NDArray[np.bool_]]:
        """Each token's tag, and whether it was a close call between a noun and something else."""
        known = self.lexicon.find(words.traits[:, LOOKED_UP])
        rows = _rows(self.features, _keys(words.traits, self.uses[known]))
        tags, doubts = np.zeros(len(lines), np.uint8), np.zeros(len(lines), np.bool_)
        _tag(
            (words.ids, lines, glued, rows, OFFSETS),
            self.sure[known[:, 0]],
            self.weights,
            self.output,
            tags,
            doubts,
        )
        return tags, doubts


def teach_tags(words: w.Words, lines: Places, glued: NDArray[np.bool_], tags: Tags) -> Network:
    lexicon = Index(words.traits[:, w.FORM])
    size = len(lexicon.keys) + 1
    # A line sees only the other folds' tags of its words, just as new text will hold words unseen.
    folds = lines % FOLDS
    counts = np.bincount((folds * size + words.ids) * TAGS + tags, minlength=FOLDS * size * TAGS)
    counts = counts.reshape(FOLDS, size, TAGS)
    total = counts.sum(axis=0)
    uses = np.array([_summarise(total - fold) for fold in counts])
    seen = Index(words.ids.astype(np.int64) * FOLDS + folds)
    traits = words.traits[words.ids[seen.firsts]]
    keys = _keys(traits, uses[folds[seen.firsts, None], lexicon.find(traits[:, LOOKED_UP])])
    every = Index(keys.ravel())
    frequent = np.bincount(every.ids, np.bincount(seen.ids).repeat(len(COLUMNS))) >= LEAST_COUNT
    features = Index(every.keys[frequent])

    always = (total.sum(axis=1) >= 30) & (total.max(axis=1) >= 0.996 * total.sum(axis=1))
    sure = np.where(always, total.argmax(axis=1), -1).astype(np.int8)
    random = np.random.default_rng(0)
    weights = np.zeros((FIRST_FEATURE + len(features.keys), HIDDEN), np.float32)
    weights[1:FIRST_FEATURE] = random.normal(0, 0.1, (FIRST_FEATURE - 1, HIDDEN))
    output = random.normal(0, 0.2, (TAGS, HIDDEN)).astype(np.float32)
    unsure = np.flatnonzero(sure[words.ids] < 0)
    order = np.concatenate([random.permutation(unsure) for _ in range(EPOCHS)])
    _learn((seen.ids, lines, glued, _rows(features, keys), OFFSETS), tags, order, weights, output)
    return Network(lexicon, _summarise(total), sure, features, _round(weights), _round(output))


def _round(weights: Matrix) -> NDArray[np.int16]:
    return np.asarray(np.rint(weights * SCALE).clip(-(2**15), 2**15 - 1), np.int16)


def _summarise(counts: NDArray[np.int64]) -> Keys:
    """For each word, one number for its two commonest tags, how far the first leads, and how common it is."""
    second, first = np.argsort(counts, axis=1, kind="stable")[:, -2:].T
    total = counts.sum(axis=1)
    lead = np.digitize(counts.max(axis=1) / np.maximum(total, 1), [0.7, 0.95])
    summary = (first * TAGS + np.where(lead < 2, second, first)) * 3 + lead
    return np.asarray(summary * 4 + np.digitize(total, [1, 2, 6]), np.int64)


def _keys(traits: Keys, uses: Keys) -> Keys:
    return np.asarray(np.hstack([traits, uses])[:, COLUMNS] * 64 + np.arange(len(COLUMNS)), np.int64)


def _rows(features: Index, keys: Keys) -> Places:
    found = features.find(keys)
    return np.where(found < 0, 0, found + FIRST_FEATURE)


Text = tuple[
    Places, Places, NDArray[np.bool_], Places, Keys
]  # words, lines, glued, each word's rows, OFFSETS


@inlined
def _look(text: Text, tags: Tags, token: int, active: Matrix) -> None:
    """Fill `active` with the rows of the weights that describe a token in its place."""
    words, lines, glued, rows, offsets = text
    for feature in range(len(offsets)):
        other = token + offsets[feature]
        inside = 0 <= other < len(words) and lines[other] == lines[token]
        active[feature] = rows[words[other], feature] if inside else BEYOND + feature
    last = tags[token - 1] if token > 0 and lines[token - 1] == lines[token] else TAGS
    earlier = tags[token - 2] if token > 1 and lines[token - 2] == lines[token] else TAGS
    active[-3] = HISTORY + last * (TAGS + 1) + earlier
    active[-2] = HISTORY + TAGS * (TAGS + 1) + last
    active[-1] = SPACING + 2 * glued[token] + (token + 1 < len(words) and glued[token + 1])


@inlined
def _score(active: Matrix, weights: Matrix, output: Matrix, hidden: Matrix, scores: Matrix) -> None:
    """Generic: the integers of a taught network, or the floats of one that is learning."""
    units = len(hidden)  # with a constant here, the loops would be unrolled instead of vectorised
    for unit in range(units):
        hidden[unit] = 0
    for place in range(0, len(active), 4):
        a, b, c, d = active[place], active[place + 1], active[place + 2], active[place + 3]
        for unit in range(units):
            hidden[unit] += weights[a, unit] + weights[b, unit] + weights[c, unit] + weights[d, unit]
    for unit in range(units):
        hidden[unit] = hidden[unit] if hidden[unit] > 0 else 0
    for tag in range(TAGS):
        score = scores.dtype.type(0)
        for unit in range(units):
            score = scores.dtype.type(score + hidden[unit] * output[tag, unit])
        scores[tag] = score


@compiled
def _tag(
    text: Text, sure: NDArray[np.int8], weights: Matrix, output: Matrix, tags: Tags, doubts: NDArray[np.bool_]
) -> None:
    active = np.zeros(ACTIVE, np.uint32)
    hidden, scores = np.empty(weights.shape[1], np.int16), np.empty(TAGS, np.int32)
    for token in range(len(tags)):
        best = int(sure[text[0][token]])
        if best < 0:
            _look(text, tags, token, active)
            _score(active, weights, output, hidden, scores)
            for tag in range(TAGS):
                if tag != NOUN and (best < 0 or scores[tag] > scores[best]):
                    best = tag
            doubts[token] = abs(scores[NOUN] - scores[best]) < CLOSE_CALL
            best = NOUN if scores[NOUN] > scores[best] else best
        tags[token] = best


@compiled
def _learn(text: Text, tags: Tags, order: NDArray[np.intp], weights: Matrix, output: Matrix) -> None:
    """Stochastic gradient descent on the log loss, with a step that shrinks to nothing."""
    units = weights.shape[1]
    active = np.zeros(ACTIVE, np.uint32)
    hidden, back, scores = (
        np.empty(units, np.float32),
        np.empty(units, np.float32),
        np.empty(TAGS, np.float32),
    )
    squares = np.ones(len(weights), np.float32)
    for step in range(len(order)):
        token = order[step]
        _look(text, tags, token, active)
        for feature in range(len(active)):
            if mix(mix(step, 1), feature) & 1023 < 1024 * DROPOUT:
                active[feature] = 0
        _score(active, weights, output, hidden, scores)
        top, total = scores[scores.argmax()], np.float32(0)
        for tag in range(TAGS):
            scores[tag] = np.exp(scores[tag] - top)
            total += scores[tag]
        if scores[tags[token]] > 0.995 * total:
            continue
        rate = np.float32(RATE * (1 - step / len(order)))
        back[:] = 0
        for tag in range(TAGS):
            error = scores[tag] / total - np.float32(tag == tags[token])
            if abs(error) > 0.002:
                change = np.float32(0.03) * rate * error
                for unit in range(units):
                    back[unit] += error * output[tag, unit] * np.float32(hidden[unit] > 0)
                    output[tag, unit] -= change * hidden[unit]
        square = np.float32(0)
        for unit in range(units):
            square += back[unit] * back[unit]
        for row in active:
            if row:
                squares[row] += square / units
                change = rate / np.sqrt(squares[row])
                for unit in range(units):
                    weights[row, unit] -= change * back[unit]
