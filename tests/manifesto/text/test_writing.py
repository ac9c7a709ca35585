"""Each language's own stops, wraps, hyphens and lists."""

import re

import pytest

from pledgetool.manifesto.text.languages import KNOWN
from pledgetool.manifesto.text.writing import rules_of

RULES = {
    f"{name}.{rule}": table
    for name in ("common", *KNOWN)
    for rule, table in rules_of(name).items()
    if isinstance(table, dict) and "pattern" in table
}


@pytest.mark.parametrize("rule", RULES)
def test_a_rule_agrees_with_its_examples(rule):
    pattern = re.compile(RULES[rule]["pattern"], re.VERBOSE)
    assert [text for text in RULES[rule]["yes"] if not pattern.search(text)] == []
    assert [text for text in RULES[rule]["no"] if pattern.search(text)] == []


# Wrapped text, with | between its sentences and ~ for a hyphen or break that must go.
WRAPPED = {
    "de": "Wir wollen im 21. Jahrhundert z. B. das Planungs-\nund Baurecht mit 5 Mrd. Euro "
    "ver~\neinfachen.|Das gilt ab dem\n3. Oktober auch für die kleinen und die großen\nGemeinden.",
    "sv": "Vi vill stärka t.ex. EU och hälso-\noch sjukvården i hela lan~\ndet.|Det är inte dyrt.",
    "no": "Vi vil gi kr. 500 til bl.a. Norges syke~\nhus fra 1. januar.|Det er ikke dyrt.",
    "es": "El Sr. García y EE. UU. no van a cons~\ntruir más viviendas.|¿Por qué no?|¡Lo haremos!",
    "fr": "Nous répondrons à M. Dupont sur le loge~\nment dans les îles.|« Nous le ferons ! »",
    "ja": "私たちは、子どもが安心して学べるように学校給食を無~\n"
    "償化し、教員を１．５倍に増やします。"
    "|「やめよう！」という声に~\nも応えます。",
}


@pytest.mark.parametrize("name", ["m.txt", "m.md"])
@pytest.mark.parametrize("language", WRAPPED)
def test_wrapped_text_gives_whole_sentences(language, name, save, sentences):
    hyphen, space = ("", "") if language == "ja" else ("-", " ")
    found = sentences(save(name, WRAPPED[language].replace("~", hyphen).replace("|", space)))
    wanted = WRAPPED[language].replace("~\n", "").replace("\n", " ").split("|")
    assert [one.text for one in found] == wanted
    assert {one.language for one in found} == {language}


@pytest.mark.parametrize(
    ("language", "lead_in", "lines"),
    [
        ("de", "Wir werden:", ["Den Mindestlohn erhöhen", "Mieten deckeln"]),
        ("sv", "Vi vill:", ["Sänka skatten", "Bygga fler bostäder"]),
        ("no", "Vi vil:", ["Senke skatten", "Gi alle barn skolemat"]),
        ("es", "Proponemos:", ["Bajar el IVA", "Construir más viviendas"]),
        ("fr", "Nous allons :", ["Bloquer les loyers", "Construire des écoles"]),
        ("ja", "私たちの約束：", ["給食費の無償化", "消費税を廃止"]),
    ],
)
@pytest.mark.parametrize("mark", ["", "•\n\n", "■ "])
def test_items_keep_their_lead_in(language, lead_in, lines, mark, save, sentences):
    text = "\n".join([lead_in, *(mark + line for line in lines)])
    found = sentences(save("m.txt", text), language=language)
    assert [(one.text, one.lead_in) for one in found[1:]] == [(line, lead_in) for line in lines]


@pytest.mark.parametrize(
    "marks", ["・・", "●●", "○○", "〇〇", "■■", "①②", ["（1）", "（2）"], ["１．", "２．"]]
)
def test_japanese_bullets(marks, save, sentences):
    lead_in, lines = "以下の政策を実行します。", ["医療・介護の充実", "消費税を廃止します。"]
    text = "\n".join([lead_in, *(mark + line for mark, line in zip(marks, lines, strict=True))])
    found = sentences(save("m.txt", text))
    assert [(one.text, one.lead_in) for one in found[1:]] == [(line, lead_in) for line in lines]


def test_japanese_that_has_lost_its_line_breaks(save, sentences):
    filler = "みなと党は、島の暮らしを守るために力を尽くします。" * 30
    text = (
        f"【くらし】{filler}柱は①教育、②医療です。① 給食費の無償化② 診療所の新設- 3 -"
        "2. 港と航路みなと党は、運賃を下げます。"
    )
    found = [(one.fields["unit"], one.text) for one in sentences(save("m.txt", text))]
    assert found[:1] + found[31:] == [
        ("heading", "【くらし】"),
        ("sentence", "柱は①教育、②医療です。"),
        ("bullet", "給食費の無償化"),
        ("bullet", "診療所の新設"),
        ("heading", "2. 港と航路"),
        ("sentence", "みなと党は、運賃を下げます。"),
    ]


def test_japanese_prose_with_a_comma_is_no_table(save, texts):
    assert texts(save("m.txt", "1,000戸を建てます。家賃を下げます。")) == [
        "1,000戸を建てます。",
        "家賃を下げます。",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "A de facto ban on fracking",
        "We will fund Te Aka Whai Ora and kura kaupapa Māori in Tāmaki Makaurau.",
        "Údarás na Gaeltachta and Bord na Móna will get €5 million.",
    ],
)
def test_english_with_borrowed_words_stays_english(text, sentences):
    assert sentences(records=[{"text": text}])[0].language == "en"
