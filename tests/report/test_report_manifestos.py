"""The views on manifestos and on links, in Chromium."""

import random

import pytest
from report import report_samples as samples
from report.report_reading import csv_rows, texts


def test_pledges_stand_in_columns_by_subject(show):
    page = show(samples.pledges())
    assert texts(page, ".column-head") == [
        "Harbour 2030 3 testable pledges 1 with an amount 1 with a deadline",
        "Summit 2030 2 testable pledges 0 with an amount 0 with a deadline",
    ]
    page.select_option("[name=subject]", "housing")
    assert texts(page, ".column .pledge") == ["We will cap rents.", "We will sell social housing."]
    assert [row["party"] for row in csv_rows(page)] == ["Harbour", "Summit"]


def test_search_matches_words_phrases_and_alternatives(show):
    page = show(samples.pledges())
    for query, marked in {
        "rent": ["rents"],
        "RENT OR nurse": ["nurses", "rents"],
        '"social housing"': ["social housing"],
        "“housing social”": [],
        "housing social": ["social", "housing"],
        "nurs*": ["nurses"],
        "*rents -cap": ["rents"],
        "1500": ["1,500"],
        "500": [],
        "firm|( [ \\": [],
    }.items():
        page.fill("[name=q]", query)
        assert texts(page, "mark") == marked, query


@pytest.mark.slow
def test_any_query_is_searched_for_and_leaves_the_text_whole(show):
    chance = random.Random(0)
    pieces = [*"\"“「*-|\\([?+.$^'ﬁßİ…　 ,0十〇元年第", "OR", " OR ", "rent", "1,500", "ｶﾞ", "😀"]
    words = "".join(chance.choices(pieces, k=120)).strip()
    queries = ["".join(chance.choices(pieces, k=chance.randint(1, 5))) for _ in range(80)]
    shown = show([samples.pledge(1, words)]).evaluate(
        """(queries) => queries.map((query) => {
            const box = document.querySelector("[name=q]");
            box.value = query;
            box.dispatchEvent(new Event("input"));
            return document.querySelector(".pledge")?.textContent ?? null;
        })""",
        queries,
    )
    assert set(shown) == {words, None}


def test_a_pledge_opens_in_its_context(show):
    page = show(samples.sentences() + samples.pledges(), "q=nurses")
    page.click("text=Details")
    assert "Our island has waited long enough." in page.inner_text("dialog .context")
    page.click("text=Read on")
    assert texts(page, ".chosen .words") == ["We will hire 1,500 nurses by 2032."]
    assert page.locator(".words").count() == 4


def test_the_ranking_keeps_argument_apart_and_a_handful_out(show):
    levels = {"Essay": [1] * 200 + [7] * 40, "List": [4] * 40, "Leaflet": [7] * 5}
    rows = [
        samples.sentence(pos, f"Sentence {pos}.", level, party=party)
        for party, own in levels.items()
        for pos, level in enumerate(own)
    ]
    page = show(rows, "view=levels")
    ranked = [(row["party"], row["pledge_level"], row["share_1"]) for row in csv_rows(page)]
    assert ranked == [("Essay", "7", "0.8333"), ("List", "4", "0"), ("Leaflet", "7", "0")]
    assert texts(page, ".row-group") == ["Not ranked: under 30 sentences to go on"]


def test_headings_are_shown_but_not_counted_and_null_scores_stay_out(show):
    heading = samples.sentence(0, "Our plan", 1, unit="heading")
    page = show([heading, *samples.sentences()], "view=levels&party=Harbour&year=2030")
    (row,) = csv_rows(page)
    assert (row["sentences"], row["unscored"], row["mean"]) == ("3", "1", "3.6667")
    page.click("nav >> text=Full text")
    assert texts(page, "[data-unit=heading]") == ["Our plan"]
    page.select_option("[name=level]", "none")
    assert texts(page, ".text .notes span")[0] == "Not scored: not English"


def test_a_position_opens_what_pulled_the_chosen_dimension(show):
    page = show(samples.sentences(), "view=positions&dimension=economic")
    page.click("a:text('Summit 2030')")
    assert texts(page, ".pull b")[0] == "Incentives: positive"
    assert texts(page, ".pulls .pledge")[0] == "We will cut the tax on small firms."
    page.goto(page.url.replace("economic", "social"))
    assert "Military: positive" in texts(page, ".pull b")
    page.goto(page.url.replace("social", "rile"))
    assert texts(page, ".pull span") == ["+50.0", "+50.0"]
    page.click("text=Read its 1 sentence")
    assert page.locator(".words").count() == 1


def test_positions_alone_make_a_page(show):
    row = {"doc_id": "harbour", "rile": -12.5, "position": None, "made_by": samples.MADE_BY}
    page = show([row])
    assert texts(page, "nav a") == ["Left and right", "Method"]
    assert texts(page, ".value b") == ["−12.5"]
    assert csv_rows(page)[0]["rile"] == "-12.5"


def test_changes_say_what_differs(show):
    page = show(samples.changes())
    assert texts(page, ".changes .tag") == ["Changed", "Dropped", "New", "Repeated"]
    assert texts(page, ".changes b") == ["Amount: 900 nurses → 1,500 nurses"]
    page.click("a:text('Dropped')")
    assert [row["old_text"] for row in csv_rows(page, ".toolbar")] == [
        "We will repair every clinic."
    ]


def test_one_party_does_not_drop_anothers_pledge(show):
    page = show([row | {"old_party": "Summit", "old_year": 2030} for row in samples.changes()])
    expected = ["Both, differently", "Only Summit 2030", "Only Harbour 2030", "Both"]
    assert texts(page, ".changes .tag") == expected


def test_only_a_reviewed_link_to_a_known_vote_has_a_verdict(show):
    page = show(samples.links())
    judged, unreviewed, predicted = texts(page, ".linked > li")
    assert "Link confirmed" in judged and "Voted against the promise" in judged
    assert "Not reviewed" in unreviewed and "Voted" not in unreviewed
    assert "only a prediction" in predicted and "gainst" not in predicted
    page.select_option("[name=status]", "none")
    assert texts(page, ".pledge") == ["図書館を建てます。"]


@pytest.mark.slow
def test_a_large_report_draws_little_and_finds_everything(show):
    page = show(samples.many_sentences(20_000) + samples.many_pledges(20_000), "view=text")
    assert page.locator("*").count() < 4000
    page.fill("[name=q]", "19999")
    assert page.inner_text("[role=status]") == "1–1 of 1"
