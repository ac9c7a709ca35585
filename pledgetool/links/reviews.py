"""What a person has said of links, read back from a sheet, and the verdicts that follow."""

from __future__ import annotations

import hashlib
import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from pathlib import Path

from pledgetool.assembly.notices import some
from pledgetool.core.errors import InputError
from pledgetool.core.files.guard import guarding
from pledgetool.core.files.sources import Source
from pledgetool.core.host import Host
from pledgetool.core.reading import read_table
from pledgetool.core.rows import Row
from pledgetool.links.bills import Bill, Vote
from pledgetool.links.promises import Promise, period_of
from pledgetool.links.rules import key_of, plain, read_file
from pledgetool.manifesto.text.fields import plain_name

log = logging.getLogger("pledgetool")

COLUMNS = "review", "effect", "note"
CONFIRMED, REJECTED = "confirmed", "rejected"
_IN_LINE = {"fulfils": "for", "thwarts": "against"}
_EVIDENCE = "published", "recorded", "stated", "inferred"


@dataclass(eq=False)
class Review:
    source: Source
    place: str
    row: Row
    said: Row
    """The person's columns."""


def link_id(promise: Promise, vote: Vote | None) -> str:
    """A digest of the pledge and one of the vote. No spreadsheet takes it for a number."""
    return f"k{_pledge_digest(promise)}-{_vote_digest(vote) if vote else 'none'}"


def verdict(row: Row) -> str | None:
    """A vote on an amendment or on deferral is no vote on the bill."""
    wanted = _IN_LINE.get(row["effect"])
    is_on_record = row["basis"] in _EVIDENCE and row["stance"] in _IN_LINE.values()
    if row["review"] != CONFIRMED or not wanted or not is_on_record or row["question"] != "bill":
        return None
    return "in_line" if row["stance"] == wanted else "not_in_line"


def read_reviews(source: Source, host: Host) -> Iterator[Review]:
    """The rows in which a person has written something."""
    for place, cells in read_table(source, host):
        row = {plain_name(name): cell for name, cell in cells.items()}
        if "review" not in row or not row.keys() & {"link_id", "pledge_id"}:
            cause = (
                "is not a sheet of `link`: it needs the columns review, and link_id or pledge_id"
            )
            raise source.error(None, cause)
        try:
            said = {name: chosen(name, row.get(name)) for name in ("review", "effect")}
        except ValueError as error:
            raise source.error(place, str(error)) from None
        said["note"] = row.get("note") if str(row.get("note") or "").strip() else None
        if any(said.values()):
            yield Review(source, place, row, said)


def reviewed_links(rows: Iterable[Row]) -> set[str]:
    """The `link_id` of each row in which a person has written."""
    own = takewhile(lambda row: "link_id" in row, rows)
    return {str(row["link_id"]) for row in own if any(row.get(name) for name in COLUMNS)}


def reviewed_in(path: Path, host: Host) -> set[str]:
    """The same of a file that is about to be replaced, whatever it holds."""
    with guarding(), suppress(InputError):
        if path.is_file() and path.stat().st_size:
            return reviewed_links(row for _, row in read_table(Source(path), host))
    return set()


class Reviews:
    """Each pledge's reviews by vote. Of several sheets, the last one counts."""

    def __init__(
        self,
        sources: Sequence[Source],
        promises: Sequence[Promise],
        bills: Sequence[Bill],
        host: Host,
    ) -> None:
        self._promises, self._bills = promises, bills
        self.of: dict[Promise, dict[Vote | None, Review]] = {}
        self.strays: list[Review] = []
        """Those whose pledge or vote is not in this run."""
        for review in (one for source in sources for one in read_reviews(source, host)):
            pledge, _, vote = str(review.row.get("link_id") or "").strip()[1:].partition("-")
            promises = self._named_promises(pledge, review.row)
            votes = self._named_votes(vote, review, promises[0]) if promises else []
            if not votes:
                self.strays.append(review)
            for promise, one in ((promise, one) for promise in promises for one in votes):
                self._add(review, self.of.setdefault(promise, {}), one)
        self._warn()

    def _add(self, review: Review, own: dict[Vote | None, Review], vote: Vote | None) -> None:
        earlier = own.get(vote)
        if earlier and earlier.source is review.source and earlier.said != review.said:
            cause = f"reviews the same link as {earlier.place}, but differently"
            raise review.source.error(review.place, cause)
        own[vote] = review

    def _named_promises(self, digest: str, row: Row) -> list[Promise]:
        if digest:
            return self._index.promises.get(digest, [])
        named = self._index.promises.get(f" {row.get('pledge_id')}", [])
        return [
            one for one in named if key_of(row.get("party")) in ("", key_of(one.fields["party"]))
        ]

    def _named_votes(self, digest: str, review: Review, promise: Promise) -> Sequence[Vote | None]:
        """A person adds a missed link by its bill or title, maybe in a copy of another row."""
        row, index = review.row, self._index
        title, number = key_of(row.get("title")), key_of(row.get("bill"))
        if same := index.votes.get(digest):
            fields = same[0].fields
            # A spreadsheet may make a date of a number, and so of no other bill's.
            renumbered = number != key_of(fields["bill"]) and f" {number}" in index.votes
            if title in ("", key_of(fields["title"])) and not (number and renumbered):
                return same
        if not (title or number):
            return [None] if digest in ("", "none") else []
        day = period_of(row["date"]) if row.get("date") else ""
        if not same and digest not in ("", "none") and len(day or "") < len("2020-03-27"):
            return []  # Its own vote is missing, and another of that year is no stand-in.
        found = [
            vote
            for vote in index.votes.get(f" {number or title}", [])
            if title in ("", key_of(vote.fields["title"]))
            and vote.fields["question"] == (row.get("question") or "bill")
            and day is not None
            and (vote.date or "").startswith(day)
            and vote.is_within(promise.after, None)
        ]
        if len({_vote_digest(vote) for vote in found}) > 1:
            dates = some([str(vote.date) for vote in found])
            raise review.source.error(
                review.place, f"fits the votes of {dates}. Give its date and bill"
            )
        return found

    @cached_property
    def _index(self) -> _Index:
        return _Index(self._promises, self._bills)

    def _warn(self) -> None:
        def places(reviews: list[Review]) -> str:
            return some([f"{one.source.name}, {one.place}" for one in reviews], "; ")

        if self.strays:
            cause = "kept without a verdict, as this run lacks their pledge or vote"
            log.warning("%s: %s", cause, places(self.strays))
        reviews = (one for own in self.of.values() for one in own.values())
        if halves := [one for one in reviews if one.said["effect"] and not one.said["review"]]:
            log.warning("no verdict until the review column says confirmed: %s", places(halves))


class _Index:
    """By digest, and after a space by each name."""

    def __init__(self, promises: Sequence[Promise], bills: Sequence[Bill]) -> None:
        self.promises: dict[str, list[Promise]] = {}
        self.votes: dict[str, list[Vote]] = {}
        for promise in promises:
            for key in (_pledge_digest(promise), f" {promise.fields['pledge_id']}"):
                self.promises.setdefault(key, []).append(promise)
        for bill in bills:
            for vote in bill.votes:
                names = {f" {key_of(vote.fields[name])}" for name in ("bill", "title")}
                for key in (_vote_digest(vote), *names):
                    self.votes.setdefault(key, []).append(vote)


def chosen(column: str, cell: object) -> str | None:
    """What a person means by a word in `review` or `effect`. Raises ValueError."""
    written = "" if cell is None else plain(cell).strip().rstrip(".。").casefold()
    choices = read_file("sheets")[column]
    for choice, others in choices.items():
        if written in (choice, *others):
            return str(choice)
    if written:
        raise ValueError(f"{column} is {str(cell)[:40]!r}. Write one of: {', '.join(choices)}")
    return None


def _pledge_digest(promise: Promise) -> str:
    """With the words, as a list's numbers may be given to other pledges later."""
    fields = promise.fields
    return _digest(fields["pledge_id"], key_of(fields["party"]), key_of(fields["text"]))


def _vote_digest(vote: Vote) -> str:
    fields = vote.fields
    names = map(key_of, (fields["bill"], fields["title"]))
    return _digest(vote.date or fields["session"], *names, fields["question"], vote.repeat)


def _digest(*parts: object) -> str:
    return hashlib.sha256("|".join(map(str, parts)).encode(errors="replace")).hexdigest()[:10]
