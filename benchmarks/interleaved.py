"""How many facts survive when a sitting is set in two columns and extracted row by row."""

import logging
import sys
import tempfile
from pathlib import Path
from random import Random

from pledgetool import InputError

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from assembly.respell import CASES, in_two_columns, rows_of

SETTINGS = 100


def facts(text: str, folder: Path) -> set[tuple[str, ...]]:
    try:
        rows = rows_of(text, folder)
    except InputError:
        return set()
    return {(r["bill"], r["result"], r["member"], r["stance"]) for r in rows if r["basis"]}


def main() -> None:
    logging.disable(logging.WARNING)
    text = (CASES / "clean.txt").read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        right = facts(text, Path(folder))
        for padded in True, False:
            random = Random(2025)
            shapes = [
                (random.randrange(40, 54, 2), random.randint(25, 45)) for _ in range(SETTINGS)
            ]
            runs = [facts(in_two_columns(text, *shape, padded), Path(folder)) for shape in shapes]
            kept = sum(len(run & right) for run in runs) / (SETTINGS * len(right))
            wrong = sum(bool(run - right) for run in runs)
            name = "padded" if padded else "single spaces"
            print(
                f"{name}: {kept:.1%} of the facts; {wrong} of {SETTINGS} settings give a false one"
            )


if __name__ == "__main__":
    main()
