"""Every extractor, under the name that its edges carry. A new one is a file and a line here."""

from genus.extractors import (
    analogy,
    asymmetric,
    definition_classifier,
    definition_vote,
    distributional,
    inheritance,
    ngram,
    pattern,
)
from genus.extractors.protocol import Extractor

EXTRACTORS: dict[str, Extractor] = {
    "definition_classifier": definition_classifier.extract,
    "definition_vote": definition_vote.extract,
    "inheritance": inheritance.extract,
    "analogy": analogy.extract,
    "pattern": pattern.extract,
    "asymmetric": asymmetric.extract,
    "distributional": distributional.extract,
    "ngram": ngram.extract,
}
