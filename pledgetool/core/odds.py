"""From log-odds to chances."""

import numpy as np
from numpy.typing import NDArray


def logistic(log_odds: NDArray[np.float64]) -> NDArray[np.float64]:
    """SciPy has this, but takes longer to import than a run may. `tanh` cannot overflow."""
    return 0.5 + 0.5 * np.tanh(log_odds / 2)
