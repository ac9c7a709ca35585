"""Which sentences are each other's context."""

import numpy as np
from numpy.typing import NDArray

#: How many sentences on each side a model may look at.
REACH = 8
#: Where each column of a neighbour table lies, counted from the row's own sentence.
OFFSETS = np.array([*range(-REACH, 0), *range(1, REACH + 1)])
NO_NEIGHBOUR = -1


def neighbour_table(places: NDArray[np.int64]) -> NDArray[np.int64]:
    """For each sentence, the row of the sentence at each of `OFFSETS`, or `NO_NEIGHBOUR`.

    `places` rises. It steps by one between neighbours, and by more than `REACH` between strangers.
    """
    wanted = places[:, None] + OFFSETS
    rows = np.searchsorted(places, wanted).clip(max=len(places) - 1)
    return np.where(places[rows] == wanted, rows, NO_NEIGHBOUR)
