"""The sentences in which a speaker gives their reasons on each bill. They are found on demand."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.catalog import classes_of
from pledgetool.assembly.parsing.chair import sentences
from pledgetool.assembly.parsing.claim_reader import ClaimReader
from pledgetool.assembly.parsing.claims import Claim
from pledgetool.assembly.parsing.facts import Bill, Span

_ACCOUNTS = frozenset(["budget", "accounts"])


class _Sentence(NamedTuple):
    span: Span
    bills: Sequence[Bill]  # those that it is about; none for the speech as a whole


class Grounds:
    """Those of one speech."""

    def __init__(self, reader: ClaimReader, claims: Sequence[Claim]) -> None:
        self._reader, self._pack = reader, reader.pack
        self._claims = [claim for claim in claims if claim.bills]
        self._stated_in = {claim.span for claim in claims}
        self._utterance = reader.occasion.turn.utterance
        self._signs: dict[Span, Counter[str]] = {}

    def __call__(self, bill: Bill, stance: str) -> list[Span]:
        """Its best sentences on `bill`, in the order spoken."""
        general = self._is_main(bill, stance)
        found = self._best(bill, stance, {bill}, general)
        if not found and not general and (likened := self._likened_to(bill)):
            return self._best(bill, stance, likened, general=True)
        return found

    def _is_main(self, bill: Bill, stance: str) -> bool:
        """Whether the sentences that are about no bill in particular are about this one."""
        firm = [claim for claim in self._claims if not claim.reference.rest]
        bills = list(dict.fromkeys(each for claim in firm for each in claim.bills))
        if bills == [bill] or bill not in bills:
            return bills == [bill]
        most = self._pack.setting("grounds.most_sharing")
        widest = {b for b in bills if self._is_account(b) and not self._words(b)}
        # "The three budgets" are one to the speaker.
        as_one = (c.bills for c in firm if not c.reference.named and len(c.bills) <= most)
        widest.update(*(each for each in as_one if not widest.isdisjoint(each)))
        if widest:
            return bill in widest
        alike = len(bills) <= most and all(claim.stance == stance for claim in firm)
        return alike and all(len(each.bills) in (0, len(bills)) for each in self._parts)

    def _likened_to(self, bill: Bill) -> set[Bill]:
        """The bills whose reasons the speaker says are this one's too.

        That is no use for an account, as what is wrong with one is another's spending.
        """
        likened = (c for c in self._claims if c.likewise and bill in c.bills)
        sources = set() if self._is_account(bill) else {s for c in likened for s in c.context}
        return {each for claim in self._claims if claim.span in sources for each in claim.bills}

    def _best(self, bill: Bill, stance: str, about: set[Bill], general: bool) -> list[Span]:
        setting = self._pack.setting("grounds")
        mine = {c.span for c in self._claims if c.stance == stance and about & {*c.bills}}
        others = self._stated_in - mine
        # To say what should be done supports a request, and faults what the executive brings.
        executives = bill.proponent == "executive" or self._is_account(bill)
        also = {("for", False): ("ought", "need"), ("against", True): ("ought",)}
        judgements = (stance, *also.get((stance, executives), ()))
        scores = {
            at: self._score(at, judgements)
            for at, (span, bills) in enumerate(self._parts)
            if (not about.isdisjoint(bills) if bills else general or span in mine)
            and span not in others
        }
        top = min(max(scores.values(), default=0), setting["ample"])
        least = max(1, setting["share_of_best"] * top)
        best = sorted((at for at in scores if scores[at] >= least), key=lambda at: -scores[at])
        return [self._parts[at].span for at in sorted(best[: setting["most"]])]

    def _score(self, at: int, judgements: Sequence[str]) -> int:
        setting, span = self._pack.setting("grounds"), self._parts[at].span
        if not setting["shortest"] <= span.end - span.start <= setting["longest"]:
            return 0
        signs = self._signs_in(span)
        fitting = sum(signs[each] for each in judgements)
        # Praise in a speech against is a concession.
        concedes = not (signs["cause"] or fitting) and signs["for"] + signs["against"] > 0
        is_brief = len(self._parts) <= setting["brief"]
        if signs["none"] or (concedes and not is_brief):
            return 0
        announced = at > 0 and self._signs_in(self._parts[at - 1].span)["next"] > 0
        score: int = setting["cause"] * bool(signs["cause"]) + setting["judgement"] * fitting
        # Whoever supports the executive's bill goes on to wishes, which are no reasons.
        is_view = signs["view"] > 0 and judgements != ("for",)
        return score + setting["announced"] * announced or int(is_view)

    def _signs_in(self, span: Span) -> Counter[str]:
        if span not in self._signs:
            text = span.text.rstrip(self._pack.setting("grounds.endings"))
            rules = self._pack.may_match("ground", text)
            self._signs[span] = Counter(rule.value for rule in rules if rule.search(text))
        return self._signs[span]

    @cached_property
    def _parts(self) -> list[_Sentence]:
        return list(self._sentences())

    def _sentences(self) -> Iterator[_Sentence]:
        """A heading holds until the speaker moves on, and a mention to the end of its paragraph."""
        text, pack = self._utterance.text, self._pack
        opening = min(claim.span.start for claim in self._claims)
        likened = {claim.span for claim in self._claims if claim.likewise}
        heading: Sequence[Bill] = ()
        mention: Sequence[Bill] = ()
        reached = 0
        for start, end in sentences(text, pack):
            span = Span(self._utterance, start, end)
            if "\n" in text[reached:start]:
                mention = ()
            reached = end
            if self._is_joint and pack.match_at("new-subject", span.text):
                heading = mention = ()
            named = () if start == opening or span in likened else self._named_in(span)
            if named and self._is_joint and pack.search("turns-to", span.text):
                heading, mention = named, ()
            else:
                mention = named or self._described_in(span) or mention
            yield _Sentence(span, mention or heading)

    @cached_property
    def _is_joint(self) -> bool:
        return len(self._reader.debate.table) > 1

    def _named_in(self, span: Span) -> list[Bill]:
        text, pack = span.text, self._pack
        kinds = ("bill-number", "short-title") if self._is_joint else ("bill-number",)
        if not any(rule.search(text) for rule in pack.may_match(kinds, text)):
            return []
        references = self._reader.parsed(span).references()
        return list(dict.fromkeys(bill for each in references for bill in each.named))

    def _described_in(self, span: Span) -> list[Bill]:
        """The bills that have a word of the sentence in their titles."""
        if not self._owners:
            return []
        text, found = self._pack.rewrite("title-short-form", span.text), []
        for word, bills in self._owners.items():
            if word in text:
                found += bills
                text = text.replace(word, " ")
        return list(dict.fromkeys(found))

    @cached_property
    def _owners(self) -> dict[str, list[Bill]]:
        """The words that tell the speech's bills apart, longest first."""
        bills = list(dict.fromkeys(b for claim in self._claims for b in claim.reference.named))
        owners: dict[str, list[Bill]] = {}
        for bill in bills:
            for word in (each for each in self._words(bill) if len(each) > 1):
                owners.setdefault(word, []).append(bill)
        telling = (word for word, found in owners.items() if len(found) < len(bills))
        return {word: owners[word] for word in sorted(telling, key=len, reverse=True)}

    def _words(self, bill: Bill) -> Sequence[str]:
        return _title_words(bill.title or "", self._pack)

    def _is_account(self, bill: Bill) -> bool:
        return not _ACCOUNTS.isdisjoint(classes_of(bill.title or "", self._pack))


@lru_cache(maxsize=4096)
def _title_words(title: str, pack: Pack) -> tuple[str, ...]:
    words = pack.rewrite("title-commonplace", title).split()
    return tuple(dict.fromkeys(words))
