import pickle

import pytest

import pledgetool
from pledgetool.assembly.history import History
from pledgetool.assembly.packs import load_pack
from pledgetool.assembly.parsing.facts import Voter
from pledgetool.assembly.records.inputs import Session, Utterance, VoteRecord


def session(name, date=None, assembly="青葉市議会"):
    return Session(assembly, name, [Utterance(assembly, name, date, "本会議", None, "")])


def record(name, date=None, stance="for", **fields):
    return VoteRecord(name, date, "議案第1号", None, stance, **{"party": "若葉会", **fields})


def test_only_earlier_sessions_are_learned_from():
    history = History(
        [
            record("令和2年第1回定例会", "2020-03-20"),
            record("令和2年第2回定例会", "2020-06-01"),
            record("令和2年第3回定例会", "2020-09-20"),
        ],
        load_pack(),
    )
    now = session("令和2年第2回定例会", "2020-06-20")
    assert history.before(now).sessions() == ["令和2年第1回定例会"]
    assert history.without(now).sessions() == ["令和2年第1回定例会", "令和2年第3回定例会"]


@pytest.mark.parametrize(
    ("past", "now", "learned"),
    [
        ("平成31年第1回定例会", "令和元年第2回定例会", True),
        ("令和2年第1回定例会", "令和2年第2回定例会", True),
        ("令和2年3月定例会", "令和2年12月定例会", True),
        ("第213回国会", "第214回国会", True),
        ("令和2年第3回定例会", "令和2年第2回定例会", False),
        ("令和2年第1回臨時会", "令和2年第2回定例会", False),
        ("春の議会", "令和2年第2回定例会", False),
    ],
)
def test_without_dates_names_must_prove_the_order(past, now, learned):
    assert bool(History([record(past)], load_pack()).before(session(now))) is learned


@pytest.mark.parametrize("now", ["平成24年第3回定例会", "平成24年第1回臨時会"])
def test_a_merged_session_is_not_its_own_history(now):
    history = History([record("平成24年第3回定例会、第1回臨時会", "2012-09-19")], load_pack())
    assert not history.before(session(now, "2012-10-04"))
    assert history.before(session("平成24年第4回定例会", "2012-11-30"))


def test_another_assembly_is_not_learned_from():
    records = [record("令和元年第2回定例会", assembly=name) for name in ("青葉市", "紅葉町")]
    votes = History(records, load_pack()).before(session("令和2年第1回定例会")).votes
    assert [vote.assembly for vote in votes] == ["青葉市"]


def test_members_give_their_party_a_stance_unless_it_divides():
    seats = [
        ("春野 一郎", "若葉会", "against"),
        ("夏川二郎", "若葉会", "absent"),
        ("秋山三郎", "清流", "for"),
        ("冬木四郎", "清流", "against"),
    ]
    history = History((record("一", member=m, party=p, stance=s) for m, p, s in seats), load_pack())
    (vote,) = pickle.loads(pickle.dumps(history)).votes
    assert vote.opposed == {
        Voter("member", "春野一郎"): True,
        Voter("member", "秋山三郎"): False,
        Voter("member", "冬木四郎"): True,
        Voter("party", "若葉会"): True,
    }


def test_a_sessions_own_days_are_left_out_whatever_the_table_calls_it():
    history = History([record("", "2020-06-20"), record("", "2020-09-20")], load_pack())
    assert history.without(session("令和2年第2回定例会", "2020-06-20")).sessions() == ["2020-09-20"]


def test_a_table_of_parties_with_a_few_lone_members_teaches_the_parties_habits(tmp_path):
    rows = ["2025-03-21,議案第1号,青空会,,for", "2025-03-21,議案第1号,,赤木三郎,against"]
    table = tmp_path / "votes.csv"
    table.write_text("\n".join(["date,bill,party,member,stance", *rows]), encoding="utf-8")
    assert History(pledgetool.read_votes(table), load_pack()).kinds() == {"party"}
