"""How near each pledge is to each of its likeliest subjects, by every measure."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from pledgetool.inference.network import Floats
from pledgetool.links.promises import Promise
from pledgetool.links.subjects import Encode, Subject, Terms

Columns = NDArray[np.intp]
Features = dict[str, Floats]

MOST_PASSAGES = 24
"""Of one bill, so many sentences are encoded. The terms of all are read."""
_PHRASE_FOUND = 0.75
"""A pledge with this share of a keyword's weight has the keyword."""
_PLENTY = 1.2
"""Shared terms count up to about one rare phrase: a long text shares many by chance."""
_ANY_COSINE = 0.3
"""Some bill is about as near as this in any long list, so a short list gives no greater lead."""


class Pieces:
    """Several texts of each subject, with a column for each."""

    def __init__(self, pieces: Sequence[Sequence[object]]) -> None:
        self._counts = np.array([*map(len, pieces)])
        self._starts = np.cumsum(self._counts) - self._counts

    def of(self, scores: Floats, chosen: Columns, how: np.ufunc = np.maximum) -> Floats:
        """For each chosen subject, the best score of its pieces."""
        counts, starts = self._counts[chosen], self._starts[chosen]
        best = np.zeros(chosen.shape, np.float32)
        for nth in range(counts.max(initial=0)):
            has = np.nonzero(nth < counts)
            best[has] = how(best[has], scores[has[0], starts[has] + nth])
        return best


class Measures:
    def __init__(self, subjects: Sequence[Subject], terms: Terms, encode: Encode) -> None:
        self._terms = terms
        self._known = terms.weighed(terms.known)
        self._parts, self._keywords, self._passages = (
            (terms.weighed(list(chain.from_iterable(own))), Pieces(own))
            for own in (terms.parts, terms.keywords, terms.passages)
        )
        said = terms.weighed([set().union(*own) for own in terms.passages])
        self._traits = {
            "routine": np.array([one.is_routine for one in subjects], np.float32),
            "amends": np.array([one.amends for one in subjects], np.float32),
            "text_length": np.log1p(said.sum(0)),
        }
        titles = [" ".join([one.title, *one.keywords]) for one in subjects]
        passages = [one.passages[:MOST_PASSAGES] for one in subjects]
        texts = {text: at for at, text in enumerate(dict.fromkeys(chain(titles, *passages)))}
        vectors = encode(list(texts))
        self._title_vectors = vectors[[texts[one] for one in titles]].T
        self._passage_vectors = (
            vectors[[texts[one] for one in chain(*passages)]].T,
            Pieces(passages),
        )

    def nearest(
        self, promises: Sequence[Promise], allowed: NDArray[np.bool_], most: int
    ) -> tuple[Columns, Features]:
        """Each pledge's likeliest allowed subjects, and how near they are."""
        vectors = np.array([one.vector for one in promises])
        sets = [self._terms.lexicon.terms(one.text) for one in promises]
        own, mass = self._terms.matrix(sets), self._terms.masses(sets)[:, None] + 1

        cosines, shared = vectors @ self._title_vectors, np.sqrt((own @ self._known).toarray())
        far = np.where(allowed, 0, np.inf).astype(np.float32) - cosines - shared / 4
        most = min(most, allowed.shape[1])
        chosen = np.argpartition(far, most - 1)[:, :most]
        title_cosine, shared, is_allowed = (
            np.take_along_axis(one, chosen, 1) for one in (cosines, shared, allowed)
        )

        matrix, pieces = self._passage_vectors
        cosine = np.maximum(pieces.of(vectors @ matrix, chosen), title_cosine)
        matrix, pieces = self._parts
        covered = pieces.of((own @ matrix).toarray() / (matrix.sum(0) + 0.5), chosen)
        matrix, pieces = self._keywords
        found = (own @ matrix).toarray()
        keywords = pieces.of(found * (found >= _PHRASE_FOUND * matrix.sum(0)), chosen, np.add)
        matrix, pieces = self._passages
        passage = pieces.of((own @ matrix).toarray() / np.sqrt(matrix.sum(0) + 4), chosen)
        return chosen, {
            "title_cosine": title_cosine,
            "best_cosine": cosine,
            "lead_cosine": _lead(cosine * is_allowed, _ANY_COSINE),
            "title_covered": covered,
            "keywords_shared": np.sqrt(keywords),
            "passage_shared": passage / np.sqrt(mass),
            "terms_shared": np.minimum(shared, _PLENTY),
            "lead_shared": _lead(shared * is_allowed, 0),
            "pledge_length": np.log(mass).repeat(most, 1),
            **{name: trait[chosen] for name, trait in self._traits.items()},
        }


def _lead(scores: Floats, least: float) -> Floats:
    """Each score less the second best of its row."""
    second = np.sort(np.pad(scores, ((0, 0), (2, 0)), constant_values=least))[:, -2:-1]
    return scores - second
