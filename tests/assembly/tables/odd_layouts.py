"""The same sitting in layouts that are rarer, or that invite a misreading."""

from assembly.tables.layouts import (
    ACROSS_ONLY,
    BILLS,
    LEGEND,
    MANY,
    MARKS,
    MEMBERS,
    NAMES,
    PARTIES,
    PLAIN,
    Layout,
    bands,
    body,
    by_member,
    by_party,
    cell,
    counts,
    header,
    heads,
    page,
    row,
    table,
    turned,
    upright,
)

THREE = list(PARTIES)[:3]
ALL_FOR = ("議案第3号", "市道路線の認定について", "可決", "cffffffff")
PETITION = BILLS[3]
LONG = "青葉市特別職の職員で非常勤のものの報酬及び費用弁償に関する条例の一部を改正する条例について"
NO_PARTIES = by_member(parties=False)


def marks(votes, signs=MARKS):
    return [signs[each] for each in votes]


def half(part):
    top = row("議案番号", "件名", "結果", "賛成", "反対", *map(upright, NAMES[part]))
    return table(top, *(row(n, t, r, *counts(v), *marks(v[part])) for n, t, r, v in BILLS))


def small(bills):
    return table(row("議案", *map(upright, NAMES)), *(row(n, *marks(v)) for n, _, _, v in bills))


def of_parties(top, rows):
    lines = zip(BILLS, rows, strict=False)
    return table(top, *(row(n, t, r, *own) for (n, t, r, _), own in lines))


def rows_of_members(label, bills=BILLS):
    lines = [
        row(name, party, *(MARKS[b[3][n]] for b in bills))
        for n, (name, party) in enumerate(MEMBERS)
    ]
    return table(row("氏名", "会派", *map(label, bills)), *lines)


ODD_LAYOUTS = {
    "names-on-two-lines": Layout(
        page(table(header(lambda name: name.replace(" ", "<br>")), body())), by_member()
    ),
    "names-in-two-columns": Layout(
        page(table(header(lambda name: upright(name.replace(" ", "<br>"))), body())), by_member()
    ),
    "ruby": Layout(
        page(table(header(lambda name: f"<ruby>{name}<rt>ふりがな</rt></ruby>"), body())),
        by_member(),
    ),
    "corner": Layout(
        page(
            table(
                row(
                    "<div style='text-align:right'>議員名</div><br>議案名",
                    *map(upright, NAMES),
                    "結果",
                ),
                *(row(f"{n}　{t}", *marks(v), r) for n, t, r, v in BILLS),
            )
        ),
        NO_PARTIES,
    ),
    "no-labels": Layout(
        page(
            table(
                row("", "", *map(upright, NAMES), ""),
                *(row(n, t, *marks(v), r) for n, t, r, v in BILLS),
            )
        ),
        NO_PARTIES,
    ),
    "labelled-bands": Layout(
        page(
            table(
                row(
                    cell("会派名", across=3),
                    *(cell(f"{p}（{len(n)}）", across=len(n)) for p, n in PARTIES.items()),
                ),
                row(cell("議席番号", across=3), *"938271645"),
                row("議案番号", "議案名", "結果", *map(upright, NAMES)),
                body(),
            )
        ),
        by_member(),
    ),
    "unanimous-across": Layout(
        page(table(header(), body(), row(*ALL_FOR[:3], cell("全会一致", across=9)))),
        by_member([*BILLS, ALL_FOR]),
    ),
    "reports-among-bills": Layout(
        page(
            table(
                header(),
                row(
                    "報告第1号",
                    "専決処分の報告について",
                    "報告",
                    cell("採決はありません", across=9),
                ),
                row("報告第2号", "繰越計算書について", "－", *"－" * 9),
                body(),
            )
        ),
        by_member(),
    ),
    "too-wide-for-a-page": Layout(
        page(half(slice(5)) + "<div style='break-after:page'></div>" + half(slice(5, 9))),
        NO_PARTIES,
    ),
    "side-by-side": Layout(
        page(
            f"<div style='display:flex;gap:12pt'>{small(BILLS[:2])}{small(BILLS[2:3])}</div>"
            + LEGEND
        ),
        by_member(BILLS[:3], parties=False),
    ),
    "counts-under-parties": Layout(
        page(
            of_parties(
                row(*heads("番号", "件名", "結果"), *(cell(p, across=2) for p in THREE))
                + row(*["賛成", "反対"] * 3),
                ["300220", "302011"],
            )
        ),
        by_party(["faf", "ffs"]),
    ),
    "parties-and-an-independent": Layout(
        page(
            of_parties(
                row(*heads("番号", "件名", "結果", *THREE), "無所属") + row("森 健"),
                ["○×○○", "○○○×"],
            )
        ),
        by_party(["faf", "fff"])
        | {
            ("議案第1号", "bill", "森健"): ("for", "無所属（森健）"),
            ("議案第2号", "bill", "森健"): ("against", "無所属（森健）"),
        },
    ),
    "parties-over-their-members": Layout(
        page(
            of_parties(
                row(*heads("番号", "件名", "結果"), *THREE)
                + row("青木・井原・上田", "大野・加賀", "木下"),
                ["○×○", "○○×"],
            )
        ),
        by_party(["faf", "ffa"]),
    ),
    "parties-without-seats": Layout(
        page(of_parties(row("番号", "件名", "結果", *THREE), ["○×○", "○○○", "×○×", "○×○"])),
        by_party(["faf", "fff", "afa", "afa"]),
    ),
    "parties-in-rows": Layout(
        page(
            table(
                row("会派名", "人数", *(f"{n}<br>{t}" for n, t, _, _ in BILLS[:3])),
                row("みどりの会", "4", *"○○×"),
                row("くらしの党", "2", *"×○○"),
                row("新風", "2", *"○○×"),
                row(cell("結果", across=2), "可決", "可決", "否決"),
            )
        ),
        by_party(["faf", "fff", "afa"]),
    ),
    "parties-listed": Layout(
        page(
            of_parties(
                row("番号", "件名", "結果", "賛成会派", "反対会派"),
                [("みどりの会、新風", "くらしの党"), ("みどりの会<br>くらしの党<br>新風", "")],
            )
        ),
        by_party(["faf", "fff"]),
    ),
    "chair-down-the-column": Layout(
        page(
            table(
                header(),
                *(
                    row(
                        n,
                        t,
                        r,
                        *[cell(upright("議長のため採決に加わらず"), 4)] * (n == BILLS[0][0]),
                        *marks(v[1:]),
                    )
                    for n, t, r, v in BILLS
                ),
            )
        ),
        by_member(),
    ),
    "chair-in-the-header": Layout(
        page(
            table(
                header(
                    lambda name: upright(
                        name + "（議長）" * (name == NAMES[0]) + "（副議長）" * (name == NAMES[1])
                    )
                ),
                body({**MARKS, "c": ""}),
            )
        ),
        by_member(),
    ),
    "words": Layout(
        page(table(header(), body({"f": "賛成", "a": "反対", "x": "欠席", "c": "議長"}))),
        by_member(),
    ),
    "letters": Layout(
        page(table(header(), body({"f": "賛", "a": "否", "x": "欠", "c": "／"}))), by_member()
    ),
    "empty-means-for": Layout(
        page(table(header(), body({**MARKS, "f": ""})) + "<p>※空欄は賛成、×は反対、欠は欠席</p>"),
        by_member(),
    ),
    "legend-in-the-header": Layout(
        page(
            table(
                row(
                    *heads("議案番号", "件名", "結果", down=3),
                    cell("議員の賛否（○賛成　●反対　△欠席）", across=9),
                ),
                row(*bands()),
                row(*map(upright, NAMES)),
                body({"f": "○", "a": "●", "x": "△", "c": "－"}),
            )
        ),
        by_member(),
    ),
    "committee-ticks": Layout(
        page(
            table(
                row(
                    *heads("番号", "件名"),
                    cell("付託委員会", across=2),
                    cell("討論", 2),
                    *bands(),
                    cell("結果", 2),
                ),
                row("総務", "文教", *map(upright, NAMES)),
                *(row(n, t, "○", "", "○", *marks(v), r) for n, t, r, v in BILLS),
            )
        ),
        by_member(),
    ),
    "deferred": Layout(
        page(
            table(
                header(), body(bills=[BILLS[0], (*PETITION[:2], "継続審査", turned(PETITION[3]))])
            )
        ),
        by_member(BILLS[:1])
        | by_member([(*PETITION[:3], turned(PETITION[3]))], question="deferral"),
    ),
    "marks-against-the-result": Layout(
        page(table(header(), body(bills=[(*BILLS[0][:2], "否決", BILLS[0][3]), BILLS[1]]))),
        by_member(BILLS[:1], recode={"f": "u", "a": "u"}) | by_member(BILLS[1:2]),
    ),
    "amendment-on-its-own-row": Layout(
        page(
            table(
                header(),
                body(bills=[("", "議案第１号に対する修正案", "否決", PETITION[3]), BILLS[0]]),
            )
        ),
        by_member(BILLS[:1])
        | by_member([("議案第1号", "", "", PETITION[3])], question="amendment"),
    ),
    "long-titles-over-pages": Layout(
        page(
            table(header(), body(bills=[(n, LONG, r, v) for n, _, r, v in MANY[:24]])),
            ".t{width:150pt}",
        ),
        by_member(MANY[:24]),
    ),
    "long-titles-unruled": Layout(
        page(
            table(PLAIN, body(bills=[(n, LONG, r, v) for n, _, r, v in BILLS])),
            ACROSS_ONLY + ".t{width:200pt}",
        ),
        NO_PARTIES,
    ),
    "rules-between-parties-only": Layout(
        page(
            table(header(), body()),
            "tr+tr+tr td:is(:nth-child(n+4):nth-child(-n+6),:nth-child(8),:nth-child(10)),"
            "tr:nth-child(2) td:is(:nth-child(-n+3),:nth-child(5),:nth-child(7))"
            "{border-right-style:hidden}",
        ),
        by_member(),
    ),
    "dotted-and-shaded": Layout(
        page(
            table(header(), body()),
            "*{print-color-adjust:exact} td{border:.8pt dotted} tr:nth-child(odd){background:#ddd}",
        ),
        by_member(),
    ),
    "spaced-cells": Layout(
        page(
            table(header(), body()),
            "table{border-collapse:separate;border-spacing:2px;border:1px solid}",
        ),
        by_member(),
    ),
    "members-in-rows-unruled": Layout(
        page(rows_of_members(lambda bill: bill[0], BILLS[:3]), ACROSS_ONLY), by_member(BILLS[:3])
    ),
    "members-in-rows-one-bill": Layout(
        page(rows_of_members(lambda bill: f"{bill[0]}<br>{bill[1]}", BILLS[:1])),
        by_member(BILLS[:1]),
    ),
    "a-table-for-each-bill": Layout(
        page(
            "".join(
                f"<h4>{n}　{t}（{r}）</h4>"
                + table(
                    row("議員名", "会派", "賛否"),
                    *(row(*m, MARKS[e]) for m, e in zip(MEMBERS, v, strict=True)),
                )
                for n, t, r, v in BILLS[:2]
            )
        ),
        by_member(BILLS[:2]),
    ),
    "namesakes": Layout(
        page(table(row("番号", "件名", "結果", "青木", "青木", *NAMES[2:]), body())),
        "青木 heads two columns",
    ),
}
