"""English sentences from the patterns of `labels/later/patterns.toml`."""

import random
import re
import tomllib

from shipped.material import LABELS, with_names

from pledgetool.training.examples import Example

_PATTERNS = tomllib.loads((LABELS / "later" / "patterns.toml").read_text("utf-8"))
_SLOT = re.compile(r"\{(?!party|rival)(\w+)\}")
_KINDS = {"pledge": 0.42, "refusal": 0.04, "none": 0.51, "musing": 0.03}
_LEVELS = {"pledge": 6, "refusal": 4, "none": 1, "musing": 1}
_FIGURES = {"many", "few", "money", "sum", "share"}


def patterned(count: int) -> list[Example]:
    """The same sentences every time."""
    dice, used = random.Random(0), set()

    def fill(slot: re.Match[str]) -> str:
        used.add(name := slot[1].lower())
        value = _SLOT.sub(fill, dice.choice(_PATTERNS["slots"][name]))
        return value if slot[1].islower() else value[0].upper() + value[1:]

    examples = []
    for pos, kind in enumerate(dice.choices(list(_KINDS), list(_KINDS.values()), k=count)):
        used.clear()
        lead_in, _, text = _SLOT.sub(fill, dice.choice(_PATTERNS["patterns"][kind])).rpartition(
            " | "
        )
        text, lead_in = with_names([text, lead_in], "en", dice)
        level = 7 if kind == "pledge" and used & _FIGURES else _LEVELS[kind]
        labels = {"level": level, "testable": level > 1, "language": "en"}
        examples.append(Example(text, "patterned", pos, lead_in=lead_in or None, **labels))
    return examples
