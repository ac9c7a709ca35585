"""Addresses, downloads, print and access, in Chromium at desktop and phone size."""

import io
import re
from xml.etree import ElementTree

import pypdfium2
import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from report import report_samples as samples
from report.report_reading import bills, csv_rows, downloaded, focus_is_in_view, texts, views


def test_a_reload_restores_filters_language_search_and_the_open_vote(show, width):
    page = show(samples.stances(), width=width)
    page.fill("[name=bill]", "公園")
    page.select_option("[name=show]", "contested")
    page.select_option("[name=voter]", "みどりの風")
    page.click("header [lang=ja]")
    page.click(".matrix .mark.against")
    before = texts(page, "main, dialog")
    page.reload()
    assert texts(page, "main, dialog") == before
    assert (bills(page), page.input_value("[name=bill]")) == ([4, 3], "公園")
    assert texts(page, "dialog .verdict b") == ["反対（推論）"]
    page.click("text=閉じる")
    assert "open=" not in page.url and bills(page) == [4, 3]


def test_back_returns_to_the_same_place(show, width):
    page = show(samples.many_sentences(500), "view=text", width)
    page.locator("[name=q]").press_sequentially("ferries")
    page.click("text=Next")
    link = page.locator("text=In context").nth(40)
    link.scroll_into_view_if_needed()
    place, words = page.evaluate("scrollY"), texts(page, ".words")
    link.click()
    chosen = texts(page, ".chosen .words")
    assert chosen == [words[40]] and focus_is_in_view(page)
    page.reload()
    assert texts(page, ".chosen .words") == chosen
    page.go_back()
    assert (page.evaluate("scrollY"), texts(page, ".words")) == (place, words)
    assert focus_is_in_view(page)
    page.evaluate("history.go(-2)")
    page.wait_for_url(re.compile("#view=text$"))
    assert page.input_value("[name=q]") == ""


def test_changing_one_filter_keeps_the_others(show):
    later = samples.stance(7, "みどりの風", "against", session="令和7年第2回定例会")
    page = show([*samples.stances(), later], "voter=みどりの風&stance=against")
    page.select_option("[name=session]", "令和7年第1回定例会")
    page.click("nav >> text=Agreement")
    page.click("nav >> text=Votes")
    assert bills(page) == [3]


@pytest.mark.parametrize(
    "locale, language, expected",
    [("ja-JP", None, "ja"), ("de-DE", None, "en"), ("ja-JP", "en", "en"), ("en-GB", "ja", "ja")],
)
def test_it_opens_in_the_readers_language_unless_told(show, locale, language, expected):
    page = show(samples.stances(), locale=locale, language=language)
    assert page.get_attribute("html", "lang") == expected


def test_an_address_that_makes_no_sense_still_shows_the_report(show):
    keys = "lang page columns open who voter stance basis order year sentence level status change"
    address = "&".join(f"{key}=constructor" for key in keys.split())
    page = show(samples.everything(), f"view=%&{address}")
    for _ in views(page):
        assert not re.search(r"undefined|NaN|native code|Nothing", page.inner_text("main"))


def test_a_csv_has_every_filtered_row_with_its_basis(show, width):
    rows = samples.many_stances(400, 4)
    page = show(rows, "bill=-第7号", width)
    saved = {(row["bill"], row["member"]): (row["stance"], row["basis"]) for row in csv_rows(page)}
    assert saved == {
        (row["bill"], row["member"]): (
            row["stance"] + " (predicted)" * (row["basis"] == "predicted"),
            row["basis"],
        )
        for row in rows
        if row["bill"] != "議案第7号"
    }


def test_a_csv_is_safe_in_a_spreadsheet(show):
    titles = ["=1+1", "+1", " @SUM(A1)", "-2", "\t=1", 'a, "b";\n=c']
    page = show([samples.stance(n, "青空会", title=title) for n, title in enumerate(titles)])
    expected = [f"'{title}" for title in titles[:-1]] + titles[-1:]
    assert [row["title"] for row in csv_rows(page)] == expected


def test_a_chart_saves_with_its_title_and_source(show, width):
    page = show(samples.sentences(), "view=positions&party=Harbour", width, title="Isle & <Sea>")
    drawing = ElementTree.fromstring(downloaded(page, "SVG"))
    words = "".join(drawing.itertext())
    for part in [
        "Left and right, overall",
        "Source: Isle & <Sea>",
        "Party: Harbour",
        "Harbour 2026",
    ]:
        assert part in words
    picture = Image.open(io.BytesIO(downloaded(page, "PNG")))
    assert picture.size == (2 * int(drawing.get("width")), 2 * int(drawing.get("height")))
    assert (0x7F, 0xB0, 0xB5) in {colour for _, colour in picture.convert("RGB").getcolors(10**6)}


@pytest.mark.slow
def test_every_table_and_chart_can_be_saved(show):
    page = show(samples.everything(), language="ja")
    for view in list(views(page))[:-1]:
        page.click(f"nav >> text='{view}'")
        assert page.locator(".save").count(), view
        for button in page.locator(".save:not(:text('PNG'))").all():
            with page.expect_download() as download:
                button.click()
            saved = download.value.path().read_text("utf-8-sig")
            assert not re.search(r"undefined|NaN|null|\[object", saved)
            assert saved.startswith("<svg") or not re.search("[a-z]", saved.splitlines()[0])
            # Chromium drops downloads that come faster than ten a second.
            page.wait_for_timeout(110)


@pytest.mark.slow
def test_print_has_every_row_and_column(show, width):
    def marks_on(sheet):
        within_margins = sheet.get_textpage().get_text_bounded(30, 0, sheet.get_width() - 30)
        return len(re.findall("[✓✕]", within_margins))

    rows = [row | {"member": "議員名" + row["member"]} for row in samples.many_stances(70 * 45, 70)]
    page = show(rows, width=width)
    paper = pypdfium2.PdfDocument(page.pdf(format="A4"))
    words = "".join("".join(sheet.get_textpage().get_text_range().split()) for sheet in paper)
    assert all(f"議案第{bill}号" in words for bill in range(45))
    marks = sum(map(marks_on, paper))
    assert marks >= sum(row["stance"] != "absent" for row in rows)
    assert len(bills(page)) < 45
    page.set_viewport_size({"width": 700, "height": 800})
    page.emulate_media(media="print")
    page.wait_for_function("document.querySelectorAll('.matrix').length > 1")
    assert len(set(texts(page, ".voter"))) == 70
    assert page.locator(".matrix .mark").count() == 70 * 45
    assert page.evaluate("document.documentElement.scrollWidth") == 700


def test_paging_and_showing_more_keep_the_focus_and_the_menu_in_view(show, width):
    page = show(samples.many_stances(4000, 20), width=width)
    page.locator("text=Next").last.focus()
    for _ in range(7):
        page.keyboard.press("Enter")
        assert focus_is_in_view(page)
    assert page.inner_text("[role=status]") == "181–200 of 200"
    page.click(".voter a")
    page.locator(".more").last.focus()
    page.keyboard.press("Enter")
    assert focus_is_in_view(page) and page.locator(".of-predicted > :nth-child(6):focus").count()
    assert page.evaluate("scrollY") > 800 and page.locator("nav").bounding_box()["y"] == 0


def test_users_text_stays_text(show):
    words = samples.HOSTILE
    quote = dict.fromkeys(["quote", "speaker", "place"], words)
    named = dict.fromkeys(["assembly", "session", "title", "date", "reason"], words)
    rows = [
        samples.stance(1, words, evidence=[quote], **named),
        samples.sentence(1, words, 7, party=words, made_by=words),
        samples.sentence(1, words, 7, party=words, year=2026, unit=words),
        samples.pledge(1, words, words, amount=words, subject=words),
    ]
    page = show(rows, title=words)
    page.fill("[name=q]", "<img")
    assert sum(words in page.inner_text("main") for _ in views(page)) >= 7
    page.click("nav >> text=Votes")
    page.click(".matrix .mark")
    for selector in ["h1", "dialog blockquote", ".matrix .voter"]:
        assert page.inner_text(selector) == words
    assert page.evaluate("[window.ran, document.images.length]") == [None, 0]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_view_fits_a_phone_with_every_label_filled_in(show, language):
    page = show(samples.everything() + samples.many_stances(300, 30), width=360, language=language)
    for view in views(page):
        assert page.evaluate("document.documentElement.scrollWidth") == 360, view
        assert not re.search(r"undefined|NaN|null|false|\[object|[{}]", page.inner_text("body"))


@pytest.mark.slow
def test_no_view_or_panel_has_a_serious_fault_of_access(show, width):
    def faults():
        found = Axe().run(page).response["violations"]
        serious = [one for one in found if one["impact"] in ("serious", "critical")]
        return [(one["id"], one["nodes"][0]["html"]) for one in serious]

    members = [row | {"assembly": "港町議会"} for row in samples.many_stances(150, 15)]
    page = show(samples.everything() + members, width=width)
    for view in views(page):
        assert faults() == [], view
    for address in [
        "view=votes&assembly=青葉市議会/party&open=2025-03-21/議案第3号|青空会",
        "view=votes&open=2025-03-21/議案第3号",
        "view=agreement&assembly=青葉市議会/party",
        "view=voters&who=議員1&lang=ja",
        "view=positions&open=Harbour+2030",
        "view=pledges&open=pHarbour20302",
        "view=links&open=p1|2025-03-21/議案第2号",
    ]:
        page.goto(f"{page.url.partition('#')[0]}#{address}")
        assert page.is_visible("dialog") == ("open=" in address)
        assert faults() == [], address


@pytest.mark.slow
def test_results_of_the_first_format_fill_every_view(show, root):
    names = "sentences.csv", "positions.jsonl", "stances.csv"
    page = show([root / "tests/project/stored" / name for name in names], "dimension=social")
    for view in views(page):
        assert not re.search(r"undefined|NaN|null|Nothing", page.inner_text("main")), view
    assert {"Pledges", "Left and right", "Records"} <= {*texts(page, "nav a")}
    page.click("nav >> text=Left and right")
    page.click(".name a")
    assert "do not say what pulled this measure" in page.inner_text("dialog")
