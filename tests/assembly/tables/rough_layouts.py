"""The same sitting with few lines, odd legends, and other tables beside it."""

from assembly.tables.layouts import (
    ACROSS_ONLY,
    BILLS,
    LAYOUTS,
    LEGEND,
    MANY,
    MARKS,
    NAMES,
    PARTIES,
    PLAIN,
    ROTATED,
    Layout,
    bands,
    body,
    by_member,
    by_party,
    cell,
    header,
    heads,
    in_rows,
    page,
    row,
    table,
    upright,
)
from assembly.tables.odd_layouts import NO_PARTIES, THREE, marks, of_parties

ROUGH_LAYOUTS = {
    "serif-tight": Layout(
        page(table(header(), body()) + LEGEND, "body{font:6pt 'Noto Serif CJK JP'} td{padding:0}"),
        by_member(),
    ),
    "unruled-tight": Layout(
        page(table(PLAIN, body()), "td{border-width:.6pt 0;padding:1pt 3pt}"), NO_PARTIES
    ),
    "unruled-horizontal-names": Layout(
        page(table(row("議案番号", "件名", "議決結果", *NAMES), body()), ACROSS_ONLY), NO_PARTIES
    ),
    "unruled-two-line-names": Layout(
        page(table(header(lambda n: n.replace(" ", "<br>")), body()), ACROSS_ONLY), by_member()
    ),
    "booktabs": Layout(
        page(
            table(PLAIN, body()),
            "td{border:0;padding:3pt 6pt} table{border-top:1pt solid;border-bottom:1pt solid}"
            "tr:first-child td{border-bottom:.5pt solid}",
        ),
        NO_PARTIES,
    ),
    "underlines": Layout(
        page(table(PLAIN, body()), "td{border-width:0 0 .6pt;padding:3pt 6pt}"), NO_PARTIES
    ),
    "unruled-two-tables": Layout(
        page(
            table(PLAIN, body(bills=BILLS[:2]))
            + LEGEND
            + "<h4>請願・意見書</h4>"
            + table(PLAIN, body(bills=BILLS[2:])),
            ACROSS_ONLY + "table{width:100%}",
        ),
        NO_PARTIES,
    ),
    "unruled-pages": Layout(
        page(table(PLAIN, body(bills=MANY)), ACROSS_ONLY), by_member(MANY, parties=False)
    ),
    "unruled-parties": Layout(
        page(of_parties(row("番号", "件名", "結果", *THREE), ["○×○", "○○○"]), ACROSS_ONLY),
        by_party(["faf", "fff"]),
    ),
    "unruled-words": Layout(
        page(table(PLAIN, body({"f": "賛成", "a": "反対", "x": "欠席", "c": "議長"})), ACROSS_ONLY),
        NO_PARTIES,
    ),
    "unruled-dissenters": Layout(
        LAYOUTS["dissenters"].html.replace("</style>", ACROSS_ONLY + "</style>"),
        LAYOUTS["dissenters"].right,
    ),
    "slanted": Layout(
        page(
            table(header("<div><p>{}</p></div>".format), body()),
            "td div{width:14pt;height:50pt;display:flex;align-items:end}"
            "td p{margin:0;white-space:nowrap;transform:rotate(-60deg);transform-origin:5pt 50%}",
        ),
        by_member(),
    ),
    "rotated-cw": Layout(
        page(table(header(upright), body()), ".v{text-orientation:sideways}"), by_member()
    ),
    "rows-rotated-titles": Layout(page(in_rows(ROTATED)), by_member()),
    "rows-pages": Layout(page(in_rows(), "@page{size:297mm 100mm}"), by_member()),
    "rows-numbers-key": Layout(
        page(
            table(
                row("議員名", *(b[0] for b in BILLS)),
                *(row(m, *(MARKS[b[3][i]] for b in BILLS)) for i, m in enumerate(NAMES)),
            )
            + table(row("議案番号", "件名", "結果"), *(row(*b[:3]) for b in BILLS))
        ),
        NO_PARTIES,
    ),
    "rows-party-headings": Layout(
        page(
            table(
                row("議員名", *(b[0] for b in BILLS[:3])),
                *(
                    r
                    for p, ns in PARTIES.items()
                    for r in [
                        row(cell(p, across=4)),
                        *(row(m, *(MARKS[b[3][NAMES.index(m)]] for b in BILLS[:3])) for m in ns),
                    ]
                ),
            )
        ),
        {k: (s, None if p == "新風" else p) for k, (s, p) in by_member(BILLS[:3]).items()},
    ),
    "seats-only": Layout(
        page(
            table(row("番号", "件名", "結果", *map(str, range(1, 10))), body())
            + "<p>"
            + "　".join(f"{i + 1}番 {n}" for i, n in enumerate(NAMES))
            + "</p>"
        ),
        "no party's or member's name",
    ),
    "party-exception": Layout(
        page(
            of_parties(row("番号", "件名", "結果", *THREE), [("○", "×", "○"), ("○※1", "○", "○")])
            + "<p>※1 上田正雄議員は反対</p>"
        ),
        by_party(["faf", "uff"]),
    ),
    "party-paren": Layout(
        page(
            of_parties(
                row("番号", "件名", "結果", *THREE),
                [("○", "×", "○"), ("○(3)<br>欠(1)", "○", "○<br>(木下は反対)")],
            )
        ),
        "under 新風 is no stance",
    ),
    "party-ratio": Layout(
        page(
            of_parties(
                row("番号", "件名", "結果", *THREE), [("3/0", "0/2", "2/0"), ("3/0", "2/0", "1/1")]
            )
        ),
        "numbers under みどりの会",
    ),
    "party-bare-counts": Layout(
        page(of_parties(row("番号", "件名", "結果", *THREE), [("3", "0", "2"), ("3", "2", "1")])),
        "numbers under みどりの会",
    ),
    "dissent-in-result": Layout(
        page(
            table(
                row("番号", "件名", "結果"),
                row(*BILLS[0][:2], "可決（賛成6、反対2）<br>反対：大野さくら、加賀太一"),
            )
        ),
        {k: v for k, v in by_member(BILLS[:1], parties=False).items() if v[0] == "against"},
    ),
    "surnames": Layout(
        page(table(header(lambda n: upright(n.split()[0])), body())),
        {
            (b, q, next(n.split()[0] for n in NAMES if n.replace(" ", "") == m)): (
                s,
                p.replace("森健", "森"),
            )
            for (b, q, m), (s, p) in by_member().items()
        },
    ),
    "vertical-bands": Layout(
        page(
            table(
                row(
                    *heads(*map(upright, ["議案番号", "件名", "議決結果"])),
                    *(cell(upright(p), across=len(n)) for p, n in PARTIES.items()),
                ),
                row(*map(upright, NAMES)),
                body(),
            )
        ),
        by_member(),
    ),
    "bands-under": Layout(
        page(
            table(
                row(*heads("議案番号", "件名", "議決結果"), *map(upright, NAMES)),
                row(*bands()),
                body(),
            )
        ),
        by_member(),
    ),
    "footer-parties": Layout(
        page(table(PLAIN, body(), row(cell("会派", across=3), *bands()))), by_member()
    ),
    "legend-text-beside": Layout(
        page(
            "<div style='display:flex;gap:10pt'>"
            + table(header(), body({**MARKS, "x": "△", "c": "／"}))
            + "<p>【凡例】<br>○ 賛成<br>× 反対<br>△ 欠席<br>／ 議長</p></div>"
        ),
        by_member(),
    ),
    "legend-two-rows": Layout(
        page(
            table(header(), body({**MARKS, "x": "△", "a": "●"}))
            + table(row("○", "●", "△"), row("賛成", "反対", "欠席"))
        ),
        by_member(),
    ),
    "legend-prose": Layout(
        page(
            "<p>表の見方：賛成した議員は○、反対した議員は●、"
            "欠席した議員は△で表しています。</p>"
            + table(header(), body({**MARKS, "x": "△", "a": "●"}))
        ),
        by_member(),
    ),
    "legend-abstain": Layout(
        page(
            table(header(), body({**MARKS, "x": "△", "c": "—"}))
            + "<p>（○＝賛成、×＝反対、△＝欠席（早退を含む）、"
            "—＝議長のため表決権なし）</p>"
        ),
        by_member(),
    ),
    "outline-and-frame": Layout(
        page(
            "<div style='border:2pt solid;padding:6pt'>"
            + table(
                row(*heads("No.", "議案番号", "件名", "概要", "議決結果"), *bands()),
                row(*map(upright, NAMES)),
                *(
                    row(str(i + 1), n, t, "○○地区の公園について料金を改める。", r, *marks(v))
                    for i, (n, t, r, v) in enumerate(BILLS)
                ),
            )
            + "</div>"
        ),
        by_member(),
    ),
    "two-decisions": Layout(
        page(
            table(
                header(),
                body(bills=[BILLS[0]]),
                row(
                    "議案第2号<br>議案第3号", "公園条例<br>図書館条例", "可決", *marks(BILLS[1][3])
                ),
            )
        ),
        by_member([BILLS[0], BILLS[1], ("議案第3号", *BILLS[1][1:])]),
    ),
    "shared-marks": Layout(
        page(
            table(
                header(),
                row(*BILLS[0][:2], cell("可決", 2), *(cell(m, 2) for m in marks(BILLS[0][3]))),
                row(*BILLS[1][:2]),
            )
        ),
        by_member([BILLS[0], (*BILLS[1][:3], BILLS[0][3])]),
        is_drawn_only=True,
    ),
    "committee-table": Layout(
        page(
            table(header(), body(bills=BILLS[:2]))
            + "<h4>総務常任委員会の採決結果</h4>"
            + table(
                row("議案番号", "件名", "結果", *NAMES[1:5]), row(*BILLS[0][:2], "否決", *"×××○")
            )
        ),
        by_member(BILLS[:2]),
    ),
    "attendance-table": Layout(
        page(
            table(header(), body(bills=BILLS[:2]))
            + "<h4>出席状況</h4>"
            + table(row("会議", *NAMES), row("3月1日", *"○" * 9), row("3月21日", *"○" * 8, "×"))
        ),
        by_member(BILLS[:2]),
    ),
    "tie": Layout(
        page(
            table(header(), row(*BILLS[3][:2], "不採択（可否同数、議長裁決）", "議長", *"○○○○××××"))
        ),
        by_member([(*BILLS[3][:3], "cuuuuuuuu")]),
    ),
    "white-lines": Layout(
        page(
            table(header(), body()),
            "*{print-color-adjust:exact} table{border-collapse:separate;border-spacing:1.5pt}"
            "td{border:0;background:#dde}",
        ),
        by_member(),
    ),
}
