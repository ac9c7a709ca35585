"""The views on votes, in Chromium."""

import re

import pytest
from report import report_samples as samples
from report.report_reading import bills, csv_rows, texts


def test_divided_votes_come_first_and_filters_narrow_them(show):
    page = show(samples.stances())
    assert bills(page) == [4, 3, 2, 1]
    page.select_option("[name=order]", "date")
    assert bills(page) == [1, 2, 3, 4]
    page.select_option("[name=voter]", "みどりの風")
    page.select_option("[name=stance]", "against")
    assert bills(page) == [3]
    page.click("text=See the 1 bill where it is predicted")
    assert bills(page) == [2]
    page.select_option("[name=show]", "contested")
    assert texts(page, "[role=status]") == ["Nothing matches."]


def test_search_finds_a_number_however_it_is_written(show):
    titles = {
        1: "令和二年度予算",
        11: "令和２年度決算",
        21: "令和元年度予算",
        227: "令和十二年度予算",
    }
    page = show([samples.stance(n, "青空会", title=title) for n, title in titles.items()])
    for query, found in {
        "第一号": [1],
        "第１１号": [11],
        "第二百二十七号": [227],
        "第二一号": [21],
        "令和2年度": [1, 11],
        "2年度": [1, 11],
        "令和1年度": [21],
        "決算 OR 元年": [11, 21],
        "予算　-令和12年": [1, 21],
    }.items():
        page.fill("[name=bill]", query)
        assert bills(page) == found, query
    page.fill("[name=bill]", "令和2年度")
    assert texts(page, "mark") == ["令和二年度", "令和２年度"]


def test_the_keyboard_reaches_a_cells_quote_speaker_and_source(show):
    page = show(samples.stances())
    page.focus(".save")
    for key in ["Tab", "ArrowDown", "ArrowRight", "ArrowRight", "Enter"]:
        page.keyboard.press(key)
    assert texts(page, "dialog .verdict b") == ["Against (Stated)"]
    assert texts(page, "dialog blockquote") == ["議案第3号について、みどりの風の意見を述べます。"]
    assert texts(page, "dialog figcaption") == ["１番（青木一郎） day1.txt, line 3"]
    page.keyboard.press("Escape")
    page.wait_for_selector("dialog", state="hidden")
    for key in ["ArrowRight", "Enter"]:
        page.keyboard.press(key)
    assert "do not report it as a vote" in page.inner_text("dialog")


def test_selecting_a_quote_does_not_close_it(show):
    page = show(samples.stances())
    page.click(".matrix .mark")
    box = page.locator("dialog blockquote").bounding_box()
    page.mouse.move(box["x"] + 2, box["y"] + 12)
    page.mouse.down()
    page.mouse.move(1000, box["y"] + 12)
    page.mouse.up()
    assert "open=" in page.url and "議案第4号" in page.evaluate("String(getSelection())")
    page.mouse.click(1000, 400)
    page.wait_for_selector("dialog", state="hidden")


def test_bases_differ_without_colour(show):
    page = show([*samples.stances(), samples.stance(5, "青空会", basis="published")])
    form = """mark => {
        const { color, borderStyle, borderRadius, borderWidth } = getComputedStyle(mark);
        const isInverted = color === "rgb(255, 255, 255)";
        return [mark.textContent, borderStyle, borderRadius, borderWidth, isInverted].join();
    }"""
    kinds = ["for.recorded", "for.stated", "for.inferred", "for.predicted", "unknown"]
    kinds += ["for.published", "against.stated", "against.predicted"]
    forms = {page.locator(f".matrix .{kind}").first.evaluate(form) for kind in kinds}
    assert len(forms) == len(kinds)


def test_a_partys_page_keeps_predictions_apart_and_gives_its_grounds(show, width):
    rows = samples.stances()
    rows[9]["grounds"] = ["負担が重すぎます。"]
    page = show(rows, "view=voters", width)
    assert texts(page, ".data tbody tr")[1] == "みどりの風 2 1 1 1"
    page.click("a:text('みどりの風')")
    assert texts(page, ".figures dd") == ["2", "1", "1", "1"]
    assert (bills(page, ".of-against"), bills(page, ".of-predicted")) == ([3], [2])
    assert texts(page, ".of-against .grounds") == ["負担が重すぎます。"]


def test_a_member_who_breaks_with_the_party_is_marked(show):
    sides = {"青木一郎": "for", "石田真紀": "for", "髙野健太": "against"}
    rows = [samples.stance(1, "青空会", side, member=name) for name, side in sides.items()]
    page = show([*rows, samples.stance(2, "青空会", member="高野健太")], "view=voters")
    assert [(row["for"], row["against_party"]) for row in csv_rows(page)] == [
        ("1", "0"),
        ("1", "0"),
        ("1", "1"),
    ]


def test_agreement_gives_no_rate_that_the_votes_left_out_could_overturn(show):
    def vote(bill, *cells):
        pairs = zip(samples.PARTIES, cells, strict=True)
        return [samples.stance(bill, party, *[*cell.split(), None][:2]) for party, cell in pairs]

    side, other = "for stated", "against stated"
    rows = [row for bill in range(5) for row in vote(bill, side, side, other, side)]
    rows += [
        row for bill in range(5, 21) for row in vote(bill, other, "for predicted", side, other)
    ]
    page = show(rows, "view=agreement")
    first_party = ["", "– 5 of 5 alike 16 left out", "0% 0 of 21 alike", "100% 21 of 21 alike"]
    assert texts(page, ".agreement tbody tr:first-child td") == first_party
    assert texts(page, ".block:has-text('agree most') .name")[1].startswith("青空会 and くらしの党")
    assert "みどりの風" not in " ".join(texts(page, ".block"))
    pair = csv_rows(page)[0]
    assert (pair["rate"], pair["left_out"], pair["lowest_possible"]) == ("", "16", "0.2381")


def test_assemblies_sessions_and_members_are_kept_apart(show):
    later = samples.stance(7, "青空会", session="令和7年第2回定例会")
    member = samples.stance(8, "青空会", member="青木一郎")
    page = show([*samples.stances(), later, member, samples.stance(9, "港会", assembly="港町議会")])
    page.select_option("[name=session]", "令和7年第2回定例会")
    assert bills(page) == [7]
    page.select_option("[name=assembly]", label="青葉市議会, by member")
    assert bills(page) == [8]
    assert texts(page, ".parties small, .matrix .voter") == ["青空会", "青木一郎"]
    page.select_option("[name=assembly]", label="港町議会, by party")
    assert bills(page) == [9]


def test_a_table_of_results_alone_lists_its_bills(show):
    page = show([samples.stance(1, None, "unknown", None, ayes=9, noes=3)])
    assert texts(page, ".group, .result") == ["Divided votes", "Passed 9–3"]
    assert csv_rows(page)[0]["noes"] == "3"


@pytest.mark.slow
def test_a_japanese_reader_needs_no_english(show, examples):
    options = {"members": examples / "members.csv", "history": examples / "votes.csv"}
    page = show(examples / "minutes", locale="ja-JP", **options)
    panels = page.evaluate("""() => [...document.querySelectorAll(".matrix .mark")].map((mark) => {
        mark.click();
        return document.querySelector("dialog").innerText;
    })""")
    page.goto(page.url.partition("#")[0] + "#")
    words = " ".join([*panels, page.inner_text("main"), str(csv_rows(page))])
    assert len(panels) > 30
    assert not re.findall("[a-z]{2,}", re.sub(r"\d[\w-]+\.(txt|jsonl)", "", words))


@pytest.mark.slow
def test_a_large_report_draws_little_and_finds_everything(show):
    page = show(samples.many_stances(50_000, 25))
    assert page.locator("*").count() < 4000
    page.click("text=Next")
    assert page.inner_text("[role=status]") == "31–60 of 2,000"
    page.fill("[name=bill]", "第1999号")
    assert page.inner_text("[role=status]") == "1–1 of 1"
