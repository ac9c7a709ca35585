"""Small invented sessions and histories, for running one prediction stage alone."""

from pledgetool import Host
from pledgetool.assembly.cascade import Options, decide
from pledgetool.assembly.history import History
from pledgetool.assembly.packs import load_pack
from pledgetool.assembly.parsing.facts import Tally
from pledgetool.assembly.records.inputs import Utterance, VoteRecord
from pledgetool.stages import Bill, Facts, Finding, Sitting, Span, Stage, Vote, Voter

STAGES = Host().stages()
PARTIES = ["若葉会", "清流", "あかね", "みなと"]
PORT = "青葉市港湾管理条例の一部を改正する条例"
SCHOOL = "青葉市立学校設置条例の一部を改正する条例"


def vote(
    *titles,
    seats=PARTIES,
    result="passed",
    support="majority",
    proponent="executive",
    date="2024-03-20",
    noes=None,
):
    """`seats` is a list of parties, or maps each member to a party."""
    parties = seats if isinstance(seats, dict) else {f"{party}議員": party for party in seats}
    known = {member: party for member, party in parties.items() if party}
    sitting = Sitting(date, "本会議", True, list(parties), source="roster", parties=known)
    words = Span(Utterance("青葉市議会", "定例会", date, "本会議", "議長", "起立多数"), 0, 4)
    bills = tuple(Bill(None, title, words, proponent=proponent) for title in titles or [PORT])
    tally = None if noes is None else Tally(len(parties) - noes, noes, words)
    return Vote(
        "1", sitting, bills, "bill", "standing", result, "for", support, "", (words,), tally=tally
    )


def predict(
    stages, vote, known=None, *, history=(), pack="base", others=(), basis="inferred", **options
):
    """The rows of `vote` by voter. `known` is evidence, and so are `others`: (vote, known)."""
    by = options.get("by", "party")
    pack = load_pack(pack)
    given = [*others, (vote, known or {})]

    def evidence(context):
        for each, stances in given:
            for name, stance in stances.items():
                yield Finding(each, Voter(by, name), stance, basis, "given", each.spans, 1)

    facts = Facts(
        "青葉市議会", "定例会", sittings=[vote.sitting], votes=[each for each, _ in given]
    )
    everything = [*STAGES.values(), Stage("given", evidence, before=pack.cascade.order[0])]
    options = Options(stages=("given", *stages.split()), explain=True, **{"guess": True, **options})
    rows = decide(facts, pack, everything, history=History(history, pack), options=options).rows
    return {row[by]: row for row in rows}


def stances(rows):
    return {name: row["stance"] for name, row in rows.items()}


def past(*bills, voters=PARTIES, kind="party", date="2023-06-20"):
    """Each bill is (how many such bills, title, those against)."""
    listed = [(title, against) for count, title, against in bills for _ in range(count)]
    return [
        VoteRecord(
            f"{date}の定例会",
            date,
            f"議案第{number}号",
            title,
            "against" if voter in against else "for",
            **{kind: voter},
        )
        for number, (title, against) in enumerate(listed, 1)
        for voter in voters
    ]
