"""How many pledges each party makes on each subject."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from pledgetool.core.errors import InputError
from pledgetool.core.files.values import plain_value
from pledgetool.core.results import Results
from pledgetool.core.rows import Row
from pledgetool.manifesto.identity import Identity, identified


def summarize_pledges(pledges: Iterable[Row]) -> Results:
    """A row for each party, election and subject. A manifesto with no party stands for itself."""
    origin = pledges if isinstance(pledges, Results) else Results.of([])
    rows = plain_value(pledges.to_dict("records")) if hasattr(pledges, "to_dict") else pledges

    def batches(skip: int) -> Iterator[list[Row]]:
        parties: defaultdict[tuple[object, ...], list[tuple[Identity, Row]]] = defaultdict(list)
        for manifesto, row in list(identified(map(_counted, rows), Identity)):
            party = manifesto.party_names[:1] or [str(manifesto.doc_id)]
            parties[*party, manifesto.election].append((manifesto, row))
        yield [row for own in parties.values() for row in _by_subject(own)]

    return Results(batches, origin.sources, host=origin.host)


def _counted(row: Row) -> Row:
    if "pledge_id" not in row:
        raise InputError("a row has no 'pledge_id': summarize_pledges takes the results of pledges")
    return row


def _by_subject(pledges: list[tuple[Identity, Row]]) -> Iterator[Row]:
    first = pledges[0][0]
    doc_id = ", ".join(dict.fromkeys(str(manifesto.doc_id) for manifesto, _ in pledges))
    rows = {row["pledge_id"]: row for _, row in pledges}.values()
    made_by = "; ".join(dict.fromkeys(str(row.get("made_by") or "") for row in rows)) or None
    amounts = Counter(row.get("subject") for row in rows if row.get("amounts"))
    deadlines = Counter(row.get("subject") for row in rows if row.get("deadline"))
    for subject, count in Counter(row.get("subject") for row in rows).most_common():
        yield {
            "doc_id": doc_id,
            "party": first.party,
            "year": first.year,
            "subject": subject,
            "pledges": count,
            "share_with_amount": round(amounts[subject] / count, 4),
            "share_with_deadline": round(deadlines[subject] / count, 4),
            "made_by": made_by,
        }
