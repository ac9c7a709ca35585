"""Says why a run may find less than its user expects."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Sequence

from pledgetool.assembly.notices import some
from pledgetool.links.bills import Bill, Vote
from pledgetool.links.parties import Parties
from pledgetool.links.promises import Promise
from pledgetool.manifesto.text.languages import likely_language
from pledgetool.manifesto.text.writing import writing_of

log = logging.getLogger("pledgetool")

_TITLES_SAMPLED = 40


def of_inputs(
    promises: Sequence[Promise], bills: Sequence[Bill], parties: Parties, until: str | None
) -> None:
    if not promises:
        log.warning("the input has no testable pledge")
    votes = [vote for bill in reversed(bills) for vote in bill.votes if vote.is_within("", until)]
    _of_parties(promises, votes, parties)
    _of_dates(promises, votes)
    if untitled := [bill.number or "" for bill in bills if not (bill.title or bill.passages)]:
        log.warning("nothing can be linked to bills without a title: %s", some(untitled))
    titles = likely_language(" ".join(bill.title or "" for bill in bills[:_TITLES_SAMPLED]))
    for language in sorted({one.language for one in promises}):
        if writing_of(language).is_spaced != writing_of(titles).is_spaced:
            log.warning(
                "pledges in %s are seldom linked to bills in %s: use one language", language, titles
            )


def _of_parties(promises: Sequence[Promise], votes: Sequence[Vote], parties: Parties) -> None:
    if nameless := _documents([one for one in promises if not one.fields["party"]]):
        log.warning("%s: no party is named, so stances are unknown. Give --party", nameless)
    first = {
        one.fields["party"]: one.after for one in sorted(promises, key=lambda one: one.after)[::-1]
    }
    for party, after in first.items():
        later = dict.fromkeys((one.voters, one.date) for one in votes if one.is_within(after, None))
        if party and later and not any(parties.seats(party, *one) for one in later):
            groups = dict.fromkeys(name for voters, _ in later for name in sorted(voters) if name)
            log.warning(
                "the party %s matches no group in the votes, so its stances are unknown. "
                "They name: %s. Give its group with --parties, or its members with --members",
                party, some(list(groups)) if groups else "nobody",
            )  # fmt: skip


def _of_dates(promises: Sequence[Promise], votes: Sequence[Vote]) -> None:
    days = [vote.earliest for vote in votes]
    if undated := _documents([one for one in promises if not one.after]):
        log.warning("%s: no date is given, so earlier votes are linked too. Give --date", undated)
    if None in days:
        log.warning("%d votes have no date, and may be earlier than a pledge", days.count(None))
    else:
        last = max(filter(None, days), default="")
        if late := sum(one.after >= last for one in promises):
            log.warning("%d pledge(s) have no later vote in the period", late)
    years = Counter(day[:4] for day in days if day)
    for year in sorted(
        years.keys() & {one.after[:4] for one in promises if not one.fields["pledge_date"]}
    ):
        cause = "as they may be earlier than that year's pledges. Give --date"
        log.warning("%d votes of %s are left out, %s", years[year], year, cause)


def _documents(promises: Sequence[Promise]) -> str:
    names = dict.fromkeys(str(one.fields["doc_id"]) for one in promises)
    return some(list(names)) if names else ""
