"""One invented sitting, printed in the layouts that councils use, each with its right reading."""

from typing import NamedTuple

TITLE = "令和６年第１回青葉市議会定例会　議決結果"
PARTIES = {
    "みどりの会": ["青木 一郎", "井原 花子", "上田 正雄", "江藤 進"],
    "くらしの党": ["大野 さくら", "加賀 太一"],
    "新風": ["木下 長治", "久保 民子"],
    "無所属": ["森 健"],
}
MEMBERS = [(name, party) for party, names in PARTIES.items() for name in names]
NAMES = [name for name, _ in MEMBERS]
# f for, a against, x absent, c in the chair.
BILLS = [
    ("議案第1号", "令和６年度青葉市一般会計予算", "原案可決", "cfffaafff"),
    ("議案第2号", "青葉市公園条例の一部を改正する条例の制定について", "原案可決", "cffffffxf"),
    ("議員提出議案第1号", "学校給食の無償化を求める意見書", "否決", "caaaffaaf"),
    ("請願第1号", "図書館の開館時間の延長を求める請願", "不採択", "caaaffaaa"),
]
STANCES = {"f": "for", "a": "against", "x": "absent", "u": "unknown", "s": "split"}
MARKS = {"f": "○", "a": "×", "x": "欠", "c": "議長"}
LEGEND = "<p>○：賛成　×：反対　欠：欠席　※議長は採決に加わりません。</p>"
STYLE = """@page{size:A4 landscape;margin:12mm} body{font:9pt 'Noto Sans CJK JP'}
table{border-collapse:collapse;margin:8pt 0} td,th{border:.6pt solid;padding:2pt 4pt;
text-align:center;font-weight:normal} .t{text-align:left} .v{writing-mode:vertical-rl}"""


class Layout(NamedTuple):
    html: str
    right: dict | str
    """By bill, question and voter, the stance and the party. Or words of the refusal."""
    is_drawn_only: bool = False


def page(body, style="", title=TITLE):
    return f"<!doctype html><meta charset=utf-8><style>{STYLE}{style}</style><h3>{title}</h3>{body}"


def row(*cells):
    return "<tr>" + "".join(c if c.startswith("<t") else f"<td>{c}</td>" for c in cells) + "</tr>"


def cell(text, down=1, across=1, kind=""):
    return f"<td rowspan={down} colspan={across} class='{kind}'>{text}</td>"


def table(*rows):
    return f"<table>{''.join(rows)}</table>"


def upright(text):
    return f"<div class=v style='margin:auto'>{text}</div>"


def bands():
    return [cell(party, across=len(names)) for party, names in PARTIES.items()]


def heads(*labels, down=2):
    return [cell(label, down) for label in labels]


def header(shown=upright):
    return row(*heads("議案番号", "件名", "議決結果"), *bands()) + row(*map(shown, NAMES))


def body(marks=MARKS, bills=BILLS):
    return "".join(
        row(number, cell(title, kind="t"), result, *(marks[each] for each in votes))
        for number, title, result, votes in bills
    )


def by_member(bills=BILLS, parties=True, question="bill", recode=None):
    right = {}
    for number, _, _, votes in bills:
        for (name, party), vote in zip(MEMBERS, votes, strict=True):
            name = name.replace(" ", "")
            party = f"無所属（{name}）" if party == "無所属" else party
            if vote != "c":
                stance = STANCES[(recode or {}).get(vote, vote)]
                right[number, question, name] = stance, party if parties else None
    return right


def by_party(rows, parties=("みどりの会", "くらしの党", "新風")):
    return {
        (number, "bill", party): (STANCES[vote], party)
        for (number, *_), votes in zip(BILLS, rows, strict=False)
        for party, vote in zip(parties, votes, strict=True)
    }


def turned(votes):
    return votes.translate(str.maketrans("fa", "af"))


def counts(votes):
    return str(votes.count("f")), str(votes.count("a"))


def _counted(bills, off=0):
    top = row(
        *heads("議案等番号", "件　名"),
        *bands(),
        *heads("賛成者数", "反対者数", "表決者数", "議決結果", "表決方法"),
    )
    marks = {**MARKS, "c": "議"}
    lines = [
        row(
            n,
            t,
            *(marks[v] for v in votes),
            str(votes.count("f") + off * (n == "議案第1号")),
            counts(votes)[1],
            "8",
            result,
            "起立",
        )
        for n, t, result, votes in bills
    ]
    return table(top, row(*map(upright, NAMES)), *lines)


def in_rows(shown=str, rest=True):
    lines = []
    for party, names in PARTIES.items():
        for name in names:
            at = NAMES.index(name)
            own = [cell(party, len(names))] * (name == names[0])
            lines.append(row(*own, str(at + 1), name, *(MARKS[bill[3][at]] for bill in BILLS)))
    top = row(*heads("会派", "議席", "議員名"), *(bill[0] for bill in BILLS))
    foot = [
        row(cell("賛成", across=3), *(counts(bill[3])[0] for bill in BILLS)),
        row(cell("反対", across=3), *(counts(bill[3])[1] for bill in BILLS)),
    ]
    results = row(cell("議決結果", across=3), *(bill[2] for bill in BILLS))
    return table(top, row(*(shown(bill[1]) for bill in BILLS)), *lines, *foot * rest, results)


def _parties(marks, names=("みどりの会<br>（４人）", "くらしの党<br>（２人）", "新風<br>（２人）")):
    lines = [row(n, t, *own, result) for (n, t, result, _), own in zip(BILLS, marks, strict=False)]
    return table(row("番号", "議案名", *names, "結果"), *lines)


def _dissenters():
    def named(votes):
        return "、".join(name for name, vote in zip(NAMES, votes, strict=True) if vote == "a")

    lines = [row(n, t, result, *counts(v), named(v) or "なし") for n, t, result, v in BILLS]
    return table(row("議案番号", "件名", "結果", "賛成", "反対", "反対した議員"), *lines)


PLAIN = row("議案番号", "件名", "議決結果", *map(upright, NAMES))
MANY = [(f"議案第{n}号", f"青葉市第{n}基金条例", "可決", BILLS[n % 2][3]) for n in range(1, 41)]
REPORTED = [*BILLS[:3], (*BILLS[3][:3], turned(BILLS[3][3]))]
AMENDMENT = ("議案第1号", "", "否決", "caaaffaaa")
SHORT = {"みどりの会": "み", "くらしの党": "く", "新風": "新", "無所属": "無"}
ROTATED = "<div style='writing-mode:sideways-lr;margin:auto'>{}</div>".format
ACROSS_ONLY = "td{border-width:.6pt 0;padding:3pt 7pt}"

LAYOUTS = {
    "bands": Layout(page(table(header(), body()) + LEGEND), by_member()),
    "counts-and-method": Layout(page(_counted(BILLS)), by_member()),
    "wrong-count": Layout(
        page(_counted(BILLS, off=1)),
        by_member() | by_member(BILLS[:1], recode={"f": "u", "a": "u"}),
    ),
    "committee-columns": Layout(
        page(
            table(
                row(
                    *heads(
                        "議案<br>番号",
                        "件名",
                        "提出<br>月日",
                        "付託<br>委員会",
                        "議決<br>月日",
                        "委員長<br>報告",
                        "賛成",
                        "反対",
                    ),
                    *bands(),
                    *heads("議決<br>結果"),
                ),
                row(*("<br>".join(name.replace(" ", "")) for name in NAMES)),
                *(
                    row(
                        n,
                        t,
                        "2/20",
                        "総務",
                        "3/21",
                        result,
                        *counts(v),
                        *({**MARKS, "x": "※"}[e] for e in v),
                        result,
                    )
                    for n, t, result, v in BILLS
                ),
            )
            + "<p>○: 賛成　×: 反対　※: 欠席・退席・棄権・除斥　議長: 議長のため表決に加わらず</p>"
        ),
        by_member(recode={"x": "u"}),
    ),
    "members-in-rows": Layout(page(in_rows() + LEGEND), by_member()),
    "members-in-rows-vertical-titles": Layout(
        page(in_rows(upright, rest=False), ".v{height:90pt;text-align:left}"), by_member()
    ),
    "rotated-names": Layout(page(table(header(ROTATED), body()) + LEGEND), by_member()),
    "no-vertical-rules": Layout(
        page(table(PLAIN, body()) + LEGEND, ACROSS_ONLY), by_member(parties=False)
    ),
    "no-vertical-rules-bands": Layout(
        page(table(header(), body()) + LEGEND, ACROSS_ONLY), by_member()
    ),
    "no-horizontal-rules": Layout(
        page(
            table(PLAIN, body()) + LEGEND, "table{border:1pt solid} tr+tr td{border-width:0 .6pt}"
        ),
        by_member(parties=False),
    ),
    "no-rules": Layout(page(table(PLAIN, body()), "td{border:0}"), "ruled lines", True),
    "parties-with-seats": Layout(
        page(
            _parties(["○×○", "○○△", "×○×", "○×○"])
            + "<p>○…賛成　×…反対　△…会派内で賛否が分かれた</p>"
        ),
        by_party(["faf", "ffs", "afa", "afa"]),
    ),
    "parties-with-counts": Layout(
        page(_parties([("○3", "×2", "○2"), ("○3", "○2", "○1<br>×1")], list(PARTIES)[:3])),
        by_party(["faf", "ffs"]),
    ),
    "dissenters": Layout(
        page(_dissenters()),
        {k: v for k, v in by_member(parties=False).items() if v[0] == "against"},
    ),
    "counts-only": Layout(
        page(
            table(
                row("議案番号", "件名", "賛成", "反対", "結果"),
                *(row(n, t, *counts(v), r) for n, t, r, v in BILLS),
            )
        ),
        {},
    ),
    "two-tables-two-legends": Layout(
        page(
            table(header(), body({**MARKS, "x": "△"}, BILLS[:3]))
            + "<p>○は賛成、×は反対、△は欠席</p><h4>請願</h4>"
            + table(header(), body({**MARKS, "a": "△"}, BILLS[3:]))
            + "<p>○は賛成、△は反対</p>"
        ),
        by_member(),
    ),
    "legend-beside": Layout(
        page(
            "<div style='display:flex;gap:20pt;align-items:start'>"
            + table(header(), body({"f": "〇", "a": "●", "x": "▲", "c": "－"}))
            + table(
                row(cell("凡例", across=2)),
                row("〇", "賛成"),
                row("●", "反対"),
                row("▲", "欠席"),
                row("－", "議長"),
            )
            + "</div>"
        ),
        by_member(),
    ),
    "legend-that-surprises": Layout(
        page(
            "<p>賛成＝●　反対＝○　欠席＝×</p>"
            + table(header(), body({"f": "●", "a": "○", "x": "×", "c": "議"}))
        ),
        by_member(),
    ),
    "no-legend": Layout(page(table(header(), body({**MARKS, "x": "△"}))), "'△' under 久保民子"),
    "did-not-stand": Layout(
        page(
            table(header(), body({**MARKS, "a": "－"}))
            + "<p>「○」は起立した議員、「－」は起立しなかった議員です。</p>"
        ),
        by_member(recode={"a": "u"}),
    ),
    "marks-on-the-report": Layout(
        page(table(header(), body(bills=REPORTED)) + LEGEND), by_member()
    ),
    "abbreviations-below": Layout(
        page(
            table(
                row(*heads("議案番号", "件名", "議決結果", down=3), *map(str, range(1, 10))),
                row(*map(upright, NAMES)),
                row(*(SHORT[party] for _, party in MEMBERS)),
                body(),
            )
            + "<p>会派名　み＝みどりの会、く＝くらしの党、新＝新風、無＝無所属</p>"
        ),
        by_member(),
    ),
    "amendment": Layout(
        page(
            table(
                row(cell("議案番号", 2), cell("件名", 2, 2), cell("議決結果", 2), *bands()),
                row(*map(upright, NAMES)),
                row(*heads(*BILLS[0][:2]), "修正案", "否決", *(MARKS[v] for v in AMENDMENT[3])),
                row("原案", "可決", *(MARKS[v] for v in BILLS[0][3])),
                row(
                    BILLS[1][0],
                    cell(BILLS[1][1], across=2),
                    "可決",
                    *(MARKS[v] for v in BILLS[1][3]),
                ),
            )
        ),
        by_member(BILLS[:2]) | by_member([AMENDMENT], question="amendment"),
    ),
    "over-pages": Layout(page(table(header(), body(bills=MANY)) + LEGEND), by_member(MANY)),
    "over-pages-with-header": Layout(
        page(table(f"<thead>{header()}</thead>", body(bills=MANY)) + LEGEND), by_member(MANY)
    ),
    "sections-and-bare-numbers": Layout(
        page(
            table(
                header(),
                row(cell("市長提出議案", across=12)),
                body(bills=[(f"第{n + 1}号", *bill[1:]) for n, bill in enumerate(BILLS[:2])]),
                row(cell("議員提出議案", across=12)),
                body(bills=[("1", *BILLS[2][1:])]),
            ),
            "td{border:2.5pt double}",
        ),
        by_member(BILLS[:3]),
    ),
    "sideways-page": Layout(
        page(
            f"<div><p>{TITLE}</p>{table(header(), body())}</div>",
            "body>div{transform:rotate(-90deg) translateX(-100%);transform-origin:0 0;width:520pt}",
            title="",
        ),
        by_member(),
    ),
}
