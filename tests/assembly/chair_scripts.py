"""The chair's usual words, and a short way to tell what a script decided."""

from assembly.council import CHAIR, ROLL, sit

ASK = "原案のとおり決定することに御異議ありませんか。"
AGREED = "¶（「異議なし」の声あり）¶異議なしと認めます。"
ANY = f"御異議ありませんか。{AGREED}"
PASSED = "したがって、本件は原案のとおり可決されました。"
CONSENT = f"本件は{ASK}{AGREED}{PASSED}"
FIRST = "日程第2、議案第1号、公園条例の制定についてを議題とします。"
PETITION = "日程第2、請願第1号、通学路の整備を求める請願を議題とします。"
NEXT = f"日程第9、議案第9号を議題とします。{CONSENT}"
REPORTED = "委員長の報告のとおり決することに"


def read(*turns):
    """Each vote as `bills [question] result stance`, where the stance is everyone's or `?`."""
    lines = [turn if ">" in turn else f"{CHAIR}>{turn}" for turn in turns]
    outcome = sit(ROLL, *lines, f"{CHAIR}>{NEXT}", by="member")
    found = []
    for vote in outcome.facts.votes:
        stances = {row["stance"] for row in outcome.rows if row["vote_id"] == vote.id}
        words = ["+".join(bill.label for bill in vote.bills), vote.question, str(vote.result)]
        everyone = stances.pop() if len(stances) == 1 and "unknown" not in stances else "?"
        found.append(" ".join([*(word for word in words if word != "bill"), everyone]))
    # No phrasing may spill over into the next item.
    assert found.pop() == "議案第9号 passed for"
    return found
