"""A fictional council, whose minutes the tests write as scripts.

A line is `speaker>text`, or `speaker|party>text`. With no speaker it is printed matter, ¶ is a
line break, and `@meeting date` starts another sitting.
"""

from dataclasses import dataclass
from functools import cache

from pledgetool.assembly.cascade import Options, decide
from pledgetool.assembly.checks import checked_facts
from pledgetool.assembly.packs import Pack, load_pack
from pledgetool.assembly.parsing.facts import Facts
from pledgetool.assembly.records.inputs import Roster, RosterEntry, Session, Utterance
from pledgetool.core.host import Host

PARTIES = {
    "青木一郎": "青葉会",
    "赤井次郎": "青葉会",
    "緑川五月": "青葉会",
    "白川花子": "若草党",
    "黒田三郎": "若草党",
    "山田太郎": "青葉会",
}
CHAIR = "議長（山田太郎君）"
AOKI, AKAI, SHIRAKAWA = "１番（青木一郎君）", "２番（赤井次郎君）", "４番（白川花子君）"
VOTERS = [member for member in PARTIES if member != "山田太郎"]
ROLL = ">出席議員（６名）¶" + "¶".join(f"{n}番　{name}" for n, name in enumerate(PARTIES, 1))

NO_OBJECTION = (
    "原案のとおり決することに御異議ありませんか。¶〔「異議なし」の声〕¶御異議なしと認めます。"
)
CONSENT = f"{CHAIR}>本案は{NO_OBJECTION}よって、本案は可決されました。"
STAND = "賛成の諸君の起立を求めます。¶〔賛成者起立〕¶"
MAJORITY = f"{CHAIR}>本案に{STAND}起立多数であります。よって、本案は可決されました。"
MINORITY = f"{CHAIR}>本案に{STAND}起立少数であります。よって、本案は否決されました。"

PREDICTING = ("party_propagation", "bill_names", "precedent", "vote_result")


def debate_on(bills):
    return f"{CHAIR}>{bills}を議題といたします。これより討論に入ります。"


def vote_on(bills, result="起立多数であります。よって、本案は可決されました。"):
    return f"{CHAIR}>{bills}を採決いたします。本案に{STAND}{result}"


@cache
def installed():
    return Host().stages()


def session_of(*lines):
    meeting, date, utterances = "本会議", "2024-03-22", []
    for number, line in enumerate(lines, 1):
        if line.startswith("@"):
            meeting, date = line[1:].split()
            continue
        who, text = line.replace("¶", "\n").split(">", 1)
        speaker, _, party = who.partition("|")
        naming = "青葉市議会", "令和6年第1回定例会", date, meeting
        said = speaker or None, text, party or None
        utterances.append(Utterance(*naming, *said, "minutes.txt", f"line {number}"))
    return Session("青葉市議会", "令和6年第1回定例会", utterances)


@dataclass
class Outcome:
    rows: list
    notices: list
    facts: Facts

    def cells(self, bill=None, question="bill"):
        """The rows on one question, by voter."""
        return {
            row.get("member") or row["party"]: row
            for row in self.rows
            if row["question"] == question and bill in (None, row["bill"] or row["title"])
        }

    def stances(self, bill=None, question="bill"):
        """The stances that are known."""
        found = self.cells(bill, question).items()
        return {voter: row["stance"] for voter, row in found if row["stance"] != "unknown"}

    def of(self, voter):
        """One voter's known stances, by bill."""
        mine = (row for row in self.rows if (row.get("member") or row["party"]) == voter)
        return {r["bill"] or r["title"]: r["stance"] for r in mine if r["stance"] != "unknown"}

    def votes(self):
        return [([b.label for b in v.bills], v.question, v.result) for v in self.facts.votes]


def sit(*lines, pack="base", roster=PARTIES, extra=(), **options):
    """Runs the evidence stages, and any `extra` ones, over a script."""
    pack = pack if isinstance(pack, Pack) else load_pack(pack)
    if isinstance(roster, dict):
        roster = Roster(RosterEntry(*entry) for entry in roster.items())
    session = session_of(*lines)
    stages = [*installed().values(), *extra]
    options.setdefault("stages", tuple(s.name for s in stages if s.name not in PREDICTING))
    facts = checked_facts(session, pack, roster)
    rows, notices = decide(facts, pack, stages, options=Options(explain=True, **options))
    texts = {each.place: each.text for each in session.utterances}
    for row in rows:
        assert row["evidence"] or row["basis"] not in ("recorded", "stated")
        assert all(
            each["quote"] and each["quote"] in texts[each["place"]] for each in row["evidence"]
        )
    return Outcome(rows, notices, facts)


def pack_with(folder, text):
    path = folder / "council.toml"
    path.write_text(text, encoding="utf-8")
    return load_pack(path)
