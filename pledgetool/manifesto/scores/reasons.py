"""Why a sentence has no score or theme."""

import logging
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from pledgetool.core.results import Results
from pledgetool.core.rows import Row

log = logging.getLogger("pledgetool")

EMPTY = "empty"
UNSUPPORTED = "unsupported language"
#: The same, from a model that reads nothing else.
NOT_ENGLISH = "not English"


def telling_of_nulls(results: Results, reason_field: str) -> Results:
    """The same rows, and after them a warning if the model could not read some, or any."""

    def batches(skip: int) -> Iterator[list[Row]]:
        foreign: Counter[str] = Counter()
        total = judged = 0
        for rows in results.batches(skip):
            nulls = [row for row in rows if row.get(reason_field)]
            foreign.update(
                str(row.get("language") or "")
                for row in nulls
                if row[reason_field] in (UNSUPPORTED, NOT_ENGLISH)
            )
            total += len(rows)
            judged += len(rows) - len(nulls)
            yield rows
        if foreign:
            codes = ", ".join(code for code, _ in foreign.most_common(5) if code)
            log.warning(
                "%d of %d sentences get null, as the model does not read their language%s. "
                "If it was misjudged, name it with --language",
                foreign.total(),
                total,
                f" ({codes})" if codes else "",
            )
        elif total and not judged and not skip:
            log.warning("every row gets null: the input has no sentence with words in it")

    return replace(results, batches=batches)
