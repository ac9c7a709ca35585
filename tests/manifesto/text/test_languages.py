import pytest

from pledgetool import UsageError
from pledgetool.manifesto.text import languages

PLEDGES = {
    "en": "We will build new schools in every town.",
    "ja": "すべての町に学校を建てます。",
    "de": "Wir bauen neue Schulen.",
    "sv": "Vi vill bygga fler skolor i hela landet.",
    "no": "Vi vil bygge flere skoler og øke lønna til lærerne.",
    "es": "Construiremos más escuelas en todos los pueblos.",
    "fr": "Nous baisserons les impôts.",
}
OTHERS = {
    "da": "Vi vil have mere ud af skolerne og gøre noget ved det.",
    "nl": "Wij willen meer scholen bouwen voor het hele land.",
    "it": "Costruiremo nuove scuole in ogni città.",
    "fi": "Rakennamme uusia kouluja.",
    "ru": "Мы построим школы.",
    "zh": "我们将建设更多学校",
}


@pytest.fixture
def found(sentences):
    def read(*lines, **options):
        records = [line if isinstance(line, dict) else {"text": line} for line in lines]
        return [one.language for one in sentences(records=records, **options)]

    return read


def test_a_sentence_has_its_language_alone_in_a_mixed_table_and_among_english(found):
    every = PLEDGES | OTHERS
    assert found(*every.values()) == list(every)
    for code, text in every.items():
        assert found(text) == [code]
        assert found(*[PLEDGES["en"]] * 20, text)[-1] == code


@pytest.mark.parametrize("code", PLEDGES)
def test_plain_text_needs_no_identifier_and_short_rows_go_with_it(code, found, monkeypatch):
    monkeypatch.setattr(languages, "_identifier", None)
    assert set(found("Sport", *[PLEDGES[code]] * 3, "2030")) == {code}


def test_each_doc_id_has_its_own_language(found):
    rows = [{"doc_id": code, "text": text} for code in PLEDGES for text in ("IT", PLEDGES[code])]
    assert found(*rows) == [row["doc_id"] for row in rows]


@pytest.mark.parametrize(
    "text",
    ["Disestablish Te Whare Kaimoana.", "Abolish Bord na gCuan.", "Fund kōhanga reo and kura."],
)
def test_names_leave_english_english(text, found):
    assert found(text) == ["en"]


def test_a_column_names_the_language_and_the_option_overrules_it(found):
    rows = [{"text": "Sport", "Language": name} for name in ("German", "nb-NO", "pl")]
    assert found(*rows) == ["de", "no", "pl"]
    assert found(*rows, language="sv") == ["sv"] * 3
    with pytest.raises(UsageError, match="no language"):
        found("Sport", language="Klingon")


def test_the_language_drives_splitting(save, texts):
    parts = ["Wir feiern am 3. Oktober die Einheit.", "Das ist für uns ein Auftrag."]
    assert texts(save("m.txt", " ".join(parts))) == parts
