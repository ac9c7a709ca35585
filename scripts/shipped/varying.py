"""Changes to a passage that must not change its labels."""

import random
import re
from collections.abc import Sequence

from shipped.material import WORDING

from pledgetool.training.parties import swap_parties

_GROUPS = [wording["swapped"] for wording in WORDING.values() if "swapped" in wording]
_NAME = re.compile("|".join(name for group in _GROUPS for name in group))
_IN_CAPITALS, _WITHOUT_STOP = 0.02, 0.1


def vary(passage: Sequence[str], dice: random.Random) -> list[str]:
    """Swap the parties' names, and sometimes write in capitals or leave out the full stop."""
    names = {
        name: other
        for group in _GROUPS
        for name, other in zip(group, dice.sample(group, len(group)), strict=True)
    }
    texts = [_NAME.sub(lambda name: names[name[0]], text) for text in swap_parties(passage, dice)]
    texts = [text.upper() if dice.random() < _IN_CAPITALS else text for text in texts]
    return [text.rstrip(".。") or text if dice.random() < _WITHOUT_STOP else text for text in texts]
