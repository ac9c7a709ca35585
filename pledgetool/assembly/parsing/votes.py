"""Turn a question and its announced result into votes on bills."""

from collections.abc import Sequence
from typing import Literal

from pledgetool.assembly.parsing.catalog import Catalog, classes_of
from pledgetool.assembly.parsing.chair import decision_in
from pledgetool.assembly.parsing.division import Division
from pledgetool.assembly.parsing.facts import (
    Bill,
    Facts,
    Gap,
    Question,
    Side,
    Sitting,
    Tally,
    Vote,
    opposite,
)
from pledgetool.assembly.parsing.topics import Topic, Verdicts, is_placeholder, verdicts_in

#: The side that each value of a `decision` rule takes on a bill.
_SIDES: dict[str | None, Side] = {"pass": "for", "partial": "for", "reject": "against"}

#: How much of the end of a member's motion says what is moved, in characters.
MOTION_TAIL = 200


class Conclusion:
    """What a finished division decided."""

    def __init__(self, division: Division, topic: Topic, catalog: Catalog, facts: Facts) -> None:
        self.division, self.topic, self.catalog, self.facts = division, topic, catalog, facts
        self.spans = division.spans()
        announced = division.announced.text if division.announced else ""
        #: What became of the bills, if the announcement says more than that a motion carried.
        self.outcome = self._decision(announced)
        self.reminder = self._decision(division.report[0] if division.report else None)
        motion = catalog.pack.search("motion-result", announced)
        self.of_motion = bool(motion and (self.reminder == "reject" or not motion.group("report")))
        self.proposed = self._proposed()

    def votes(self, sitting: Sitting, chair: str | None) -> list[Vote]:
        """None if it was procedural, and several if the bills had different reports."""
        division, topic = self.division, self.topic
        if self.proposed == "procedure" and not self._decides_some():
            self.facts.procedural_votes.append(self.spans[-1])
            if division.put and not (self.outcome or self._decision(self._asked())):
                sitting.unread.append((division.put[-1].span, topic.focus or topic.open_bills()))
            return []
        topic.complete(self.catalog)
        if self._repeats():
            return []
        if (
            topic.subject
            and not topic.table
            and self.proposed != "defer"
            and not (topic.business and division.by_consent)
            and not any(each.bills for each in division.sentences())
        ):
            topic.table.append(self.catalog.titled(*topic.subject))
        bills = [bill for bill in self._bills() if not is_placeholder(bill, self.catalog.pack)]
        groups = self._by_proposal(bills)
        groups.pop("procedure", None)
        # To put a bill off with no objection takes no stance on anything.
        put_off = self.proposed == "defer" if not bills else "defer" in groups
        if (put_off and (division.by_consent or not bills)) or (topic.business and not bills):
            self.facts.procedural_votes.append(self.spans[-1])
            groups.pop("defer", None)
        elif bills and None not in groups and (count := self._announced_count()) > len(bills):
            text = f"{count - len(bills)} of {count}: {self._words()}"
            self.facts.gaps.append(Gap("unnamed-bills", text, self.spans[-1]))
        elif not bills or None in groups:
            self.facts.gaps.append(Gap("untied-vote", self._words(), self.spans[-1]))
        outcome = self.outcome if len(groups) == 1 and not self.of_motion else None
        votes = [
            self._vote(sitting, chair, group, proposal, outcome)
            for proposal, group in groups.items()
            if proposal
        ]
        # The bill is still to come after an amendment, or a deferral or rejection that failed.
        if any(_leaves_open(vote) for vote in votes):
            topic.turn_to(bills)
        else:
            topic.settle(bills)
        topic.votes += votes
        return votes

    def _decides_some(self) -> bool:
        """Whether a question that ends in procedure has first passed or rejected other bills."""
        put = self.division.put
        verdicts = self._spelled_out(put[-1].bills) if put and len(put[-1].bills) > 1 else {}
        return any(not found.isdisjoint(_SIDES) for bill, found in verdicts.items() if bill)

    def _repeats(self) -> bool:
        """Whether it only says again what was just announced."""
        division, topic = self.division, self.topic
        if division.is_open or not topic.votes or not division.announced:
            return False
        return topic.settled.issuperset(division.announced.bills or topic.table)

    def _decision(self, text: str | None) -> str | None:
        hit = decision_in(text, self.catalog.pack) if text else None
        if hit and hit.rule.value == "business":
            return "procedure" if self.division.method in ("voice", "unknown") else "pass"
        return hit.rule.value if hit else None

    def _words(self) -> str:
        return "".join(
            dict.fromkeys([*(each.span.text for each in self.division.put), self.spans[-1].text])
        )

    def _asked(self) -> str:
        """A bare question and the sentence before it are one statement."""
        return "".join([each.text[:-1] for each in self.division.put])

    def _proposed(self) -> str | None:
        """To pass, reject, defer or follow the report; procedure; or None if it is not said."""
        division, announced = self.division, self.division.announced
        proposed = self._decision(self._asked()) or self._decision(
            division.called.text if division.called else None
        )
        if proposed == "motion":
            return self._moved()
        if (
            proposed in (None, "report")
            and self.outcome in ("procedure", "defer")
            and division.carried() is not False
        ):
            return self.outcome
        if proposed is None and not announced and self._plainly_on_bill():
            return None
        if proposed is None:
            business = announced and self.catalog.pack.search("topic-business", announced.text)
            return (
                "procedure" if business or self.outcome in (None, "motion", "procedure") else None
            )
        return proposed

    def _plainly_on_bill(self) -> bool:
        """Nothing was proposed, and the ayes were counted with a bill before the house."""
        division = self.division
        return (
            len(division.put) == 1
            and division.method != "voice"
            and division.called is not None
            and bool(division.called.bills)
        )

    def _moved(self) -> str:
        division, topic = self.division, self.topic
        titles = (bill.title or "" for bill in topic.focus or topic.open_bills())
        if division.amends() or any(
            "motion" in classes_of(title, self.catalog.pack) for title in titles
        ):
            return "pass"
        # A motion from the floor is what the chair's announcement, or its mover, says it is.
        moved = self._decision(division.motion.text[-MOTION_TAIL:] if division.motion else None)
        of_bill = division.announced and division.announced.reference.refers and not self.of_motion
        told = division.carried() and of_bill and self.outcome not in (None, "motion")
        found = self.outcome if told else moved
        return found if found in ("pass", "reject", "defer", "report") else "procedure"

    def _bills(self) -> Sequence[Bill]:
        """The bills voted on, from the surest sign there is."""
        topic, announced = self.topic, self.division.announced
        for each in self.division.sentences():
            found = each.reference
            if each is announced and topic.focus:
                # A slip of the tongue can name a bill that is done with, or not before the house.
                if found.count or set(each.bills).isdisjoint(topic.open_bills()):
                    break
            elif not (each.bills or each is announced or found.this) and (
                found.implied or found.open_ended
            ):
                # "Each of these bills" is those on which the vote was called.
                called = self.division.called.bills if self.division.called else ()
                narrower = called and not found.rest and set(called) <= set(found.implied)
                return called if narrower else found.implied
            if each.bills:
                return topic.focus if self._is_slip(each.bills) else each.bills
        left = topic.open_bills()
        return topic.focus or (left if len(left) == 1 or not topic.settled else ())

    def _is_slip(self, asked: Sequence[Bill]) -> bool:
        """The question names a stray number, between a debate and a result that agree."""
        topic, announced = self.topic, self.division.announced
        agree = announced and topic.focus and announced.bills == topic.focus
        return bool(agree) and set(asked).isdisjoint(topic.open_bills())

    def _announced_count(self) -> int:
        return max((each.reference.count or 0 for each in self.division.sentences()), default=0)

    def _by_proposal(self, bills: Sequence[Bill]) -> dict[str | None, list[Bill]]:
        """The bills by what was proposed for each; under None, those where that is not known."""
        if not bills:
            return {}
        verdicts = self._spelled_out(bills) if len(bills) > 1 else {}
        if not verdicts:
            proposed = self._reported() if self.proposed in (None, "report") else self.proposed
            if proposed:
                return {proposed: list(bills)}
            verdicts = self.topic.verdicts(self.catalog, self.spans[-1])
        groups: dict[str | None, list[Bill]] = {}
        for bill in bills:
            found = verdicts.get(bill) or verdicts.get(None, set())
            # A chair would say so if the executive lost, and only a petition is rejected by all.
            unopposed = bill.proponent != "petitioner" and self.division.backing() == "all"
            if (
                not found
                and (bill.proponent == "executive" or unopposed)
                and not self._adverse(verdicts)
            ):
                found = {"pass"}
            groups.setdefault(min(found) if len(found) == 1 else None, []).append(bill)
        return groups

    def _adverse(self, verdicts: Verdicts) -> bool:
        """Whether a report speaks of a defeat that no verdict which was read accounts for."""
        if any("reject" in found for found in verdicts.values()):
            return False
        return any(self.catalog.pack.search("adverse-report", r.text) for r in self.topic.reports)

    def _spelled_out(self, bills: Sequence[Bill]) -> Verdicts:
        """The verdicts of a sentence such as "adopt the first, and reject the second"."""
        division = self.division
        spans = [each.span for each in division.sentences() if each.bills or each in division.put]
        for span in [*spans, *(division.report[1:] if division.report else ())]:
            verdicts = verdicts_in([span], "verdict-each", bills, self.catalog)
            if len({verdict for found in verdicts.values() for verdict in found}) > 1:
                return verdicts
        return {}

    def _reported(self) -> str | None:
        """What "as reported" meant, if the chair's own words show it."""
        reminder, carried = self.reminder, self.division.carried()
        outcome = None if self.of_motion else self.outcome
        if outcome in _SIDES and carried is not False:
            return outcome
        if reminder in (*_SIDES, "defer"):
            return reminder
        if outcome in _SIDES:
            return "reject" if _SIDES[outcome] == "for" else "pass"
        return None

    def _vote(
        self,
        sitting: Sitting,
        chair: str | None,
        bills: Sequence[Bill],
        proposal: str,
        outcome: str | None,
    ) -> Vote:
        division = self.division
        question = self._question(proposal)
        side, carried = _SIDES.get(proposal, "for"), division.carried()
        won = None if carried is None else side if carried else opposite(side)
        if side == "against" and won == "for":
            won = None  # to fail to reject a bill is not yet to pass it
        elif won is None and self.of_motion and side == "for":
            won = _SIDES.get(self.outcome)
        # The announcement has the last word: a majority may fall short of two thirds.
        if outcome in _SIDES and (question == "bill" or (question == "amendment" and not won)):
            won = _SIDES[outcome]
        result: Literal["passed", "rejected"] = "passed" if won == "for" else "rejected"
        counts = (division.ayes, division.noes) if side == "for" else (division.noes, division.ayes)
        reported = proposal if self.proposed == "report" else self.reminder
        return Vote(
            id="",
            sitting=sitting,
            bills=tuple(bills),
            question=question,
            method=division.method,
            result=result if won else None,
            put=opposite(side) if division.noes_asked else side,
            support=division.backing(),
            rule=division.support[0].rule.id if division.support else division.ending,
            spans=self.spans,
            chair=None if division.chair_votes else chair,
            tally=Tally(*counts, division.counted) if division.counted else None,
            away=division.away,
            uncounted=division.uncounted,
            report=_SIDES.get(reported),
            asked=tuple(each.span for each in division.put),
            announced=division.announced.span if division.announced else None,
            proposed=side,
            needs=division.needs,
            casting=division.casting,
            partial=proposal == "partial",
        )

    def _question(self, proposal: str) -> Question:
        if proposal == "defer":
            return "deferral"
        # To adopt only a petition's purport is, when contested, an alternative to adopting it.
        partial = proposal == "partial" and not self.division.by_consent
        return "amendment" if partial or self.division.amends() else "bill"


def _leaves_open(vote: Vote) -> bool:
    failed = (
        vote.result == "rejected"
        if vote.question == "deferral"
        else vote.put == "against" and not vote.result
    )
    return failed or vote.question == "amendment"
