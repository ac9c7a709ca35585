"""Says why a run may find less than its user expects."""

from __future__ import annotations

import logging
from collections.abc import Sequence

from pledgetool.assembly.notices import some
from pledgetool.links.bills import Bill
from pledgetool.links.parties import Parties
from pledgetool.links.promises import Promise
from pledgetool.links.rows import is_within
from pledgetool.manifesto.text.languages import likely_language
from pledgetool.manifesto.text.writing import writing_of

log = logging.getLogger("pledgetool")

_TITLES_SAMPLED = 40


def of_inputs(
    promises: Sequence[Promise], bills: Sequence[Bill], parties: Parties, until: str | None
) -> None:
    if not promises:
        log.warning("the input has no testable pledge")
    _of_parties(promises, bills, parties, until)
    _of_dates(promises, bills, until)
    if untitled := [bill.number or "" for bill in bills if not (bill.title or bill.passages)]:
        log.warning("nothing can be linked to bills without a title: %s", some(untitled))
    titles = likely_language(" ".join(bill.title or "" for bill in bills[:_TITLES_SAMPLED]))
    for language in sorted({one.language for one in promises}):
        if writing_of(language).is_spaced != writing_of(titles).is_spaced:
            log.warning(
                "pledges in %s are seldom linked to bills in %s: use one language", language, titles
            )


def _of_parties(
    promises: Sequence[Promise], bills: Sequence[Bill], parties: Parties, until: str | None
) -> None:
    if nameless := _documents([one for one in promises if not one.fields["party"]]):
        log.warning("%s: no party is named, so stances are unknown. Give --party", nameless)
    sittings = dict.fromkeys(
        (vote.voters, vote.date) for bill in reversed(bills) for vote in bill.votes
    )
    for party, after in dict.fromkeys((one.fields["party"], one.after) for one in promises):
        later = [(voters, date) for voters, date in sittings if is_within(date, after, until)]
        if party and later and not any(parties.seats(party, *one) for one in later):
            groups = some(
                list(dict.fromkeys(name for voters, _ in later for name in sorted(voters) if name))
            )
            log.warning(
                "the party %s matches no group in the votes, so its stances are unknown. "
                "They name: %s. Give its group with --parties, or its members with --members",
                party, groups or "nobody",
            )  # fmt: skip


def _of_dates(promises: Sequence[Promise], bills: Sequence[Bill], until: str | None) -> None:
    dates = [vote.date for bill in bills for vote in bill.votes]
    if undated := _documents([one for one in promises if not one.after]):
        log.warning("%s: no date is given, so earlier votes are linked too. Give --date", undated)
    if None in dates:
        log.warning("%d votes have no date, and may be earlier than a pledge", dates.count(None))
    for after, day in dict.fromkeys((one.after, one.fields["pledge_date"]) for one in promises):
        year = after[:4]
        if not any(is_within(date, after, until) for date in dates):
            log.warning(
                "no vote is after %s%s", day or year, f" and up to {until}" if until else ""
            )
        if (
            year
            and not day
            and (same := sum(bool(date and date.startswith(year)) for date in dates))
        ):
            cause = "as they may be earlier than that year's pledges. Give --date"
            log.warning("%d votes of %s are left out, %s", same, year, cause)


def _documents(promises: Sequence[Promise]) -> str:
    names = dict.fromkeys(str(one.fields["doc_id"]) for one in promises)
    return some(list(names)) if names else ""
