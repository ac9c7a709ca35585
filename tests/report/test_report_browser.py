"""The page in Chromium."""

import re

import pytest
from report import report_samples as samples


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


def bills(page):
    return [int(re.search(r"\d+", name)[0]) for name in texts(page, ".matrix .bill b")]


def test_contested_bills_come_first_and_filters_narrow_them(show):
    page = show(samples.stances())
    assert bills(page) == [4, 3, 2, 1]
    page.select_option("[name=order]", "date")
    assert bills(page) == [1, 2, 3, 4]
    page.select_option("[name=voter]", label="みどりの風")
    page.select_option("[name=stance]", "against")
    assert bills(page) == [2, 3]
    page.select_option("[name=basis]", "predicted")
    assert bills(page) == [2]
    page.select_option("[name=show]", "contested")
    assert texts(page, "#matrix [role=status]") == ["Nothing matches."]


def test_search_ignores_the_width_of_digits(show):
    page = show(samples.stances())
    page.fill("[name=query]", "第３号")
    assert bills(page) == [3]


def test_the_keyboard_reaches_a_cells_quote_speaker_and_source(show):
    page = show(samples.stances())
    page.focus("[name=order]")
    for key in ["Tab", "ArrowDown", "ArrowRight", "Enter"]:
        page.keyboard.press(key)
    assert texts(page, "dialog .verdict b") == ["Against (Stated)"]
    assert texts(page, "dialog blockquote") == ["議案第3号について、みどりの風の意見を述べます。"]
    assert texts(page, "dialog figcaption") == ["１番（青木一郎） day1.txt, line 3"]
    for key in ["Escape", "ArrowRight", "Enter"]:
        page.keyboard.press(key)
    assert "do not report it as a vote" in page.inner_text("dialog")


def test_bases_differ_without_colour(show):
    page = show(samples.stances())
    form = """mark => {
        const style = getComputedStyle(mark);
        const isInverted = style.color === "rgb(255, 255, 255)";
        return [mark.textContent, style.borderStyle, style.borderRadius, isInverted].join();
    }"""
    kinds = ["for.recorded", "for.stated", "for.inferred", "for.predicted", "unknown"]
    kinds += ["against.stated", "against.predicted"]
    forms = {page.locator(f".matrix .{kind}").first.evaluate(form) for kind in kinds}
    assert len(forms) == len(kinds)


def test_agreement_never_counts_a_prediction(show):
    page = show(samples.stances())
    first_party = ".agreement tbody tr:first-child td"
    assert texts(page, first_party) == ["", "67% 2 of 3", "50% 1 of 2", "50% 1 of 2"]
    page.click("#agreement [value=contested]")
    assert texts(page, first_party) == ["", "50% 1 of 2", "0% 0 of 1", "0% 0 of 1"]


def test_assemblies_sessions_and_members_are_kept_apart(show):
    later = samples.stance(7, "青空会", session="令和7年第2回定例会")
    member = samples.stance(8, "青空会", member="青木一郎")
    page = show([*samples.stances(), later, member, samples.stance(9, "港会", assembly="港町議会")])
    page.select_option("[name=session]", "令和7年第2回定例会")
    assert bills(page) == [7]
    page.select_option("[name=matrix]", label="青葉市議会, by member")
    assert (bills(page), texts(page, ".parties small, .matrix .voter")) == (
        [8],
        ["青空会", "青木一郎"],
    )
    page.select_option("[name=matrix]", label="港町議会, by party")
    assert bills(page) == [9]


def test_a_change_of_language_keeps_the_filters(show):
    page = show(samples.stances(), language="ja")
    assert page.title() == "青葉市議会　議案への賛否"
    page.select_option("[name=show]", "contested")
    page.click(".languages [lang=en]")
    assert (page.title(), bills(page)) == ("青葉市議会: who voted how", [4, 3])


def test_manifestos_are_compared_and_null_scores_stay_out(show):
    page = show(samples.sentences())
    assert texts(page, "#levels .value b") == ["5.00", "3.67", "3.00"]
    assert "Harbour 2030 3 scored, 1 not scored" in texts(page, "#levels .name")
    assert page.locator("#time .point").count() == 3
    assert page.locator("#positions .whisker").count() == 3
    assert "Welfare state expansion 2 sentences 28.6% 6.0" in texts(page, "#themes .row")
    page.select_option("#text [name=level]", "none")
    assert texts(page, "#text .notes span") == ["Not scored: not English"]


def test_the_text_is_searched_and_reached_from_pledges_and_themes(show):
    page = show(samples.sentences())
    page.fill("#text [name=query]", "ISLAND'S fairer")
    assert texts(page, "#text mark") == ["fairer", "island’s"]
    page.click("#pledges .link")
    assert texts(page, "#text .chosen .shade-7") == ["We will hire 1,500 nurses by 2032."]
    assert page.locator("#text .words").count() == 4
    page.click("#themes .link:has-text('Military')")
    assert texts(page, "#text .words") == ["We will keep the coast guard."]


def test_positions_alone_make_a_page(show):
    row = {"doc_id": "harbour", "rile": -12.5, "position": None, "made_by": samples.MADE_BY}
    page = show([row])
    assert texts(page, "nav a") == ["Left and right", "Method"]
    assert texts(page, "#positions .value b") == ["−12.5"]


def test_users_text_stays_text(show):
    words = samples.HOSTILE
    quote = dict.fromkeys(["quote", "speaker", "place"], words)
    named = dict.fromkeys(["assembly", "session", "title", "date", "reason"], words)
    rows = [
        samples.stance(1, words, evidence=[quote], **named),
        samples.sentence(1, words, 7, party=words, made_by=words),
        samples.sentence(1, words, 7, party=words, year=2026, unit=words),
    ]
    page = show(rows, title=words)
    page.fill("#text [name=query]", "</script> (")
    page.fill("#text [name=query]", "<img")
    page.click(".matrix .mark")
    for selector in ["h1", "dialog blockquote", "#text .words", ".matrix .voter"]:
        assert page.inner_text(selector) == words
    assert page.title() == words
    assert page.evaluate("[window.ran, document.images.length]") == [None, 0]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_it_fits_a_phone_with_every_label_filled_in(show, language):
    rows = samples.sentences() + samples.many_stances(300, 30)
    page = show(rows, width=360, language=language)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert not re.search(r"undefined|NaN|null|\[object|[{}]", page.inner_text("body"))


@pytest.mark.parametrize(
    "rows, part, last",
    [
        (lambda: samples.many_stances(50_000, 25), "#matrix", "第1999号"),
        (lambda: samples.many_sentences(20_000), "#text", "19999."),
    ],
    ids=["cells", "sentences"],
)
def test_a_large_report_draws_little_and_finds_everything(show, rows, part, last):
    page = show(rows())
    assert page.locator("*").count() < 4000
    page.click(f"{part} .next")
    assert re.match(r"[36]1–", page.inner_text(f"{part} [role=status]"))
    page.fill(f"{part} [name=query]", last)
    assert page.inner_text(f"{part} [role=status]") == "1–1 of 1"
