"""Result rows with invented parties, small and large."""

import json
import random
import re

from pledgetool.plugin import THEMES

MADE_BY = "pledgetool/0.1.0 results/1 rules/base-0123abcd"
SCORED_BY = "pledgetool/0.1.0 results/1 specificity/test"
PARTIES = ["青空会", "みどりの風", "未来クラブ", "くらしの党"]
SUBJECTS = {"504": "health", "402": "macroeconomics", "104": "defense", "506": "education"}
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
HOSTILE = "</script><script>window.ran = 1</script><img src=x onerror='window.ran=1'><!-- &lt;"


def stance(bill, party, stance="for", basis="recorded", **fields):
    quote = {
        "file": "/home/editor/minutes/day1.txt",
        "place": f"line {bill}",
        "speaker": "１番（青木一郎）",
        "quote": f"議案第{bill}号について、{party}の意見を述べます。",
    }
    return {
        "assembly": "青葉市議会",
        "session": "令和7年第1回定例会",
        "date": "2025-03-21",
        "meeting": "本会議",
        "vote_id": f"v{bill}",
        "bill": f"議案第{bill}号",
        "title": "青葉市公園条例の一部を改正する条例",
        "question": "bill",
        "result": "passed",
        "party": party,
        "stance": stance,
        "basis": basis,
        "confidence": basis and 0.95,
        "evidence": [] if basis in (None, "predicted") else [quote],
        "made_by": MADE_BY,
    } | fields


def stances():
    """Bill 1 is unanimous, 2 is divided only by a prediction, and 3 and 4 are contested."""
    cells = {
        1: ["for recorded", "for recorded", "for recorded", "for recorded"],
        2: ["for stated", "against predicted", "for predicted", "unknown"],
        3: ["for inferred", "against stated", "for predicted", "unknown"],
        4: ["for stated", "for recorded", "against inferred", "against stated"],
    }
    return [
        stance(bill, party, *[*cell.split(), None][:2])
        for bill, row in cells.items()
        for party, cell in zip(PARTIES, row, strict=True)
    ]


def sentence(pos, text, level, theme="504", party="Harbour", year=2030, **fields):
    return {
        "doc_id": f"{party}_{year}",
        "pos": pos,
        "party": party,
        "year": year,
        "text": text,
        "specificity": level and float(level),
        "level": level,
        "p_testable": level and (0.9 if level > 4 else 0.1),
        "theme": theme,
        "subject": SUBJECTS.get(theme),
        "made_by": SCORED_BY,
    } | fields


def sentences():
    return [
        sentence(1, "Our island has waited long enough.", 1, "000"),
        sentence(2, "We will hire 1,500 nurses by 2032.", 7),
        sentence(3, "We will build a fairer island’s future.", 3, "503"),
        sentence(4, "Wir bauen neue Schulen.", None, None, reason="not English"),
        sentence(1, "We will repair every clinic.", 5, year=2026),
        sentence(2, "Thank you for reading.", 1, "000", year=2026),
        sentence(1, "We will cut the tax on small firms.", 6, "402", party="Summit"),
        sentence(2, "We will keep the coast guard.", 4, "104", party="Summit"),
    ]


def pledge(pos, text, party="Harbour", amount=None, year=2030, **fields):
    figures = {"amounts": [{"text": amount, "value": 1, "unit": None}] if amount else []}
    about = {"pledge_id": f"p{party}{year}{pos}", "deadline": None, "page": pos} | figures
    return sentence(pos, text, 7, party=party, year=year) | about | fields


def pledges():
    by_2032 = {"text": "by 2032", "year": 2032}
    return [
        pledge(2, "We will hire 1,500 nurses by 2032.", amount="1,500 nurses", deadline=by_2032),
        pledge(5, "We will cap rents.", subject="housing"),
        pledge(6, "We will pay parents to stay at home.", subject="social_welfare"),
        pledge(1, "We will cut the tax on small firms.", "Summit", subject="macroeconomics"),
        pledge(3, "We will sell social housing.", "Summit", subject="housing"),
    ]


def changes():
    def change(kind, old, new, *differences):
        sides = {"old_party": "Harbour", "old_year": 2026, "new_party": "Harbour", "new_year": 2030}
        about = {"change": kind, "old_text": old, "new_text": new, "differences": [*differences]}
        return about | sides | {"subject": "health", "made_by": SCORED_BY}

    amount = {"kind": "amount", "old": "900 nurses", "new": "1,500 nurses"}
    return [
        change("repeated", "We will cap rents.", "Rents will be capped."),
        change("changed", "We will hire 900 nurses.", "We will hire 1,500 nurses.", amount),
        change("dropped", "We will repair every clinic.", None),
        change("new", None, "We will open a night ferry."),
    ]


def links():
    def link(number, words, bill, *cell, **fields):
        vote = stance(bill, "青空会", *cell) if bill else dict.fromkeys(["bill", "title", "stance"])
        about = {"pledge_id": f"p{number}", "text": words, "party": "青空会", "made_by": MADE_BY}
        return vote | about | fields

    judged = {"review": "confirmed", "effect": "fulfils"}
    return [
        link(1, "公園を三つ増やします。", 1, "against", "stated", **judged),
        link(1, "公園を三つ増やします。", 2, "for", "recorded"),
        link(2, "給食を無償にします。", 3, "against", "predicted", **judged),
        link(3, "図書館を建てます。", None),
    ]


def everything():
    return sentences() + pledges() + changes() + links() + stances()


def many_stances(cells, voters):
    chance = random.Random(0)
    return [
        stance(
            bill,
            PARTIES[voter % len(PARTIES)],
            chance.choices(["for", "against", "absent"], [90, 8 * (bill % 3 == 0), 1])[0],
            chance.choice(["recorded", "stated", "inferred", "predicted"]),
            member=f"議員{voter}",
            session=f"令和{bill // 400 + 2}年第{bill // 100 % 4 + 1}回定例会",
        )
        for bill in range(cells // voters)
        for voter in range(voters)
    ]


def many_sentences(count):
    chance = random.Random(0)
    words = "we will build fund repair the schools ferries clinics roads homes for every island"
    return [
        sentence(
            number % 1000,
            " ".join(chance.choices(words.split(), k=22)).capitalize() + f" in plan {number}.",
            chance.choices(range(1, 8), [60, 4, 8, 3, 5, 10, 10])[0],
            chance.choice(list(THEMES)),
            party=["Harbour", "Summit", "Meadow", "Lantern"][number // 1000 % 4],
            year=2010 + 4 * (number // 4000),
            language="en",
        )
        for number in range(count)
    ]


def many_pledges(sentences):
    detailed = (row for row in many_sentences(sentences) if row["level"] > 4)
    amounts = [{"text": "300 homes", "value": 300, "unit": "homes"}]
    return [row | {"pledge_id": f"p{n}", "amounts": amounts} for n, row in enumerate(detailed)]


def save(path, rows):
    lines = (json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    path.write_text("".join(lines), encoding="utf-8")
    return path


def page_data(html):
    return json.loads(re.search(r'<script id="data"[^>]*>(.*?)</script>', html, re.DOTALL)[1])
