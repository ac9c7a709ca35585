"""What `grounds` adds to `stance --explain`, and how many stated `against` rows have some.

python benchmarks/grounds.py MINUTES...
"""

import logging
import sys
import time

import pledgetool
from pledgetool.assembly.parsing.grounds import Grounds


def main(paths):
    logging.disable(logging.WARNING)
    find, spent = Grounds.__call__, []

    def timed(*arguments):
        start = time.process_time()
        found = find(*arguments)
        spent.append(time.process_time() - start)
        return found

    Grounds.__call__ = timed
    start = time.process_time()
    rows = pledgetool.stance(paths, by="member", explain=True, workers=pledgetool.Workers(1))
    against = [
        row["grounds"] for row in rows if (row["basis"], row["stance"]) == ("stated", "against")
    ]
    without = time.process_time() - start - sum(spent)
    print(f"grounds add {sum(spent) / without:.1%} to {without:.1f} s of CPU")
    print(f"{sum(map(bool, against))} of {len(against)} stated against rows have some")


if __name__ == "__main__":
    main(sys.argv[1:])
