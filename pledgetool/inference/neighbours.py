"""Which sentences are each other's context."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pledgetool.core.hooks import Sentence

#: How many sentences on each side a model may look at.
REACH = 8
#: Where each column of a neighbour table lies, counted from the row's own sentence.
OFFSETS = np.array([*range(-REACH, 0), *range(1, REACH + 1)])
NO_NEIGHBOUR = -1


def places_in_stream(sentences: Sequence[Sentence]) -> NDArray[np.int64]:
    """Number the sentences for `neighbour_table`."""
    return np.cumsum([1 if one.follows else REACH + 1 for one in sentences], dtype=np.int64)


def neighbour_table(places: NDArray[np.int64]) -> NDArray[np.int64]:
    """For each sentence, the row of the sentence at each of `OFFSETS`, or `NO_NEIGHBOUR`.

    `places` rises. It steps by one between neighbours, and by more than `REACH` between strangers.
    """
    wanted = places[:, None] + OFFSETS
    rows = np.searchsorted(places, wanted).clip(max=len(places) - 1)
    return np.where(places[rows] == wanted, rows, NO_NEIGHBOUR)
