"""Finds the language of a document, and of any sentence in it that is plainly in another."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Any

DEFAULT = "en"
KNOWN = ("en", "ja", "de", "sv", "no", "es", "fr")
"""The languages whose lists and abbreviations we know."""
_NAMES = {
    "en": "eng english",
    "ja": "jp jpn japanese 日本語",
    "de": "deu ger german deutsch",
    "sv": "se swe swedish svenska",
    "no": "nb nn nor nob nno norwegian norsk bokmål nynorsk",
    "es": "spa spanish español castellano",
    "fr": "fra fre french français",
}
_CODES = {name: code for code, names in _NAMES.items() for name in names.split()}
_OTHERS = """af ar bg bn ca cs cy da el et eu fa fi ga gl he hi hr hu hy id is it ka ko lt lv mt nl
    pl pt ro ru sk sl sq sr sw ta th tl tr uk ur vi zh"""
# The commonest words of the known languages, of their near kin, and of the rest (None).
_COMMON: dict[str | None, str] = {
    "en": """the and that with our are have has this from by which their they you your its not been
        would should shall must who more these those were than there into it be what when of to for
        we will is on as at all or was new but can a an in no so do up out over every per us also
        under i me he she his her how why""",
    "de": """der die das und wir nicht für von zu mit den dem ein eine einen einer ist sind werden
        wird auf im sich auch bei oder wollen mehr durch des zur zum sie ich es in an als aus um so
        was will also neue alle nach über wie dass muss müssen soll unsere keine am vor du""",
    "sv": """och att som är vi ska vill för av på inte med det ett en i till den de har om kan mer
        fler från alla måste ökad öka också eller så sin vara när under man nya du""",
    "no": """og å som er vi skal vil for av på ikke med det et en i til den de har om kan mer flere
        fra alle må at øke også eller så sin være når under man nye bli oss gjøre etter mellom uten
        over du ikkje ein""",
    "da": """og at som er vi skal vil for af på ikke med det et en i til den de har om kan mere
        flere fra alle må øge også eller så sin være når under man nye blive os gøre efter mellem
        uden ud over du have noget""",
    "es": """el la los las y por para una un con más su sus como al lo de del en que se a no es
        nuestro nuestra vamos todos este esta entre o sin le les son""",
    "fr": """le la les et du une un nous pour dans qui que est sont au aux sur avec pas ce cette ces
        nos notre il ils de des en à se leur tous vous je par plus a on ne ou son entre y""",
    "pt": "o os a as da do das dos em um uma não ao na no mais é com de que para por se e como",
    "it": "il la le i di che della delle dei del gli è e sono nel alla più per un una in con non a",
    "ca": "el la els les i amb per de del dels que en un una a al és més no es",
    "nl": """het een van voor zijn wij niet naar worden wordt aan ook te moet meer dat op willen de
        en in is we die met of er om als""",
    None: """að við ja että ovat ei myös tulee się nie że dla jest oraz w z že budeme bude sa za și
        în să pentru az és hogy egy ve bir için bu dan yang untuk kami akan dengan yn yr ar bydd mae
        ac ni wedi gyda hefyd byddwn agus ag chun ng mga ang kwa ya wa vir ons""",
}
_WORDS = {language: frozenset(words.split()) for language, words in _COMMON.items()}
_EVERY = frozenset().union(*_WORDS.values())
_OWN = {
    language: words.difference(*(others for others in _WORDS.values() if others is not words))
    for language, words in _WORDS.items()
}
_ACCENTS = {"de": "äöüß", "sv": "åäöé", "no": "åæøé", "es": "áéíóúñü", "fr": "àâçéèêëîïôùûœ"}
_WORD = re.compile(r"[^\W\d_]+(?:[-.][^\W\d_]+)*")
_ADDRESS = re.compile(r"\S*(?:://|www\.|@)\S*")
_KANA = re.compile("[ぁ-ゖァ-ヺｦ-ﾝ]")
_JAPANESE = re.compile("[ぁ-ヺー々一-鿿ｦ-ﾝ]")
_NOT_LATIN = re.compile(r"[^\W\d_\x00-\u036f\u1e00-\u1eff\ufb00-\ufb06\uff21-\uff5a]")
SAMPLE_CHARACTERS = 3000
"""So much of a document's start decides its language."""
KANJI_RUN = 25
"""Longer text with no kana is not Japanese."""
MIXED_SHARE = 0.15
"""Where so many rows are plainly foreign, each short row has to speak for itself."""


def language_code(name: object) -> str | None:
    """The ISO 639-1 code for `de`, `de-AT`, `German` and the like."""
    word = re.split("[-_ ]", name.strip().lower())[0] if isinstance(name, str) else ""
    return _CODES.get(word) or (word if re.fullmatch("[a-z]{2}", word) and word != "na" else None)


def likely_language(text: str, named: str | None = None) -> str:
    """A quick answer for readers, which need the language before there are sentences."""
    step = max(len(text) // 8, SAMPLE_CHARACTERS // 4)
    sample = [text[at : at + SAMPLE_CHARACTERS // 4] for at in range(0, len(text), step)]
    if plain := language_code(named) or _plain_language(sample):
        return plain
    words = " ".join(sample).lower().split()
    counts = {code: sum(map(_WORDS[code].__contains__, words)) for code in KNOWN if code in _WORDS}
    return max(counts, key=counts.__getitem__)


class Language:
    """A document's language. A sentence shares it, unless its own words say otherwise."""

    def __init__(self, sample: Iterable[str], expected: str = DEFAULT) -> None:
        texts = [text[:SAMPLE_CHARACTERS] for text in sample]
        self.code = _identify(texts, expected)
        plain = [code for text in texts if (code := _plain_language([text]))]
        self.mixed = sum(code != self.code for code in plain) > MIXED_SHARE * len(plain)

    def of(self, text: str) -> str:
        text = text[:SAMPLE_CHARACTERS]
        if text.isascii() or not _NOT_LATIN.search(text):
            if not _OWN.get(self.code, frozenset()).isdisjoint(text.lower().split()):
                return self.code
            if not (self.mixed or self._looks_foreign(text)):
                return self.code
        elif self.code == "ja" and not self.mixed and _JAPANESE.search(text):
            return self.code
        return _identify([text], self.code)

    def _looks_foreign(self, text: str) -> bool:
        text = _without_names(text).lower()
        words = set(text.split())
        own, accents = _WORDS.get(self.code, _WORDS[None]), _ACCENTS.get(self.code, "")
        foreign = (words & _EVERY) - own
        if self.code == "en":
            foreign |= {word for word in words if word[-1] in "aiou"} - own
        accented = self.code in KNOWN and not all(c.isascii() or c in accents for c in text)
        return len(foreign) + 2 * accented > len(words & own) + 1


def _identify(texts: list[str], expected: str) -> str:
    """Loading py3langid takes half a second, so it is asked only what common words leave open."""
    if plain := _plain_language(texts):
        return plain
    text = " ".join(map(_without_names, texts))
    if len(text) < 4 and text.isascii():
        return expected
    words = set(text.lower().split())
    own = words & _OWN.get(expected, frozenset())
    if own and len(words) <= 10 * len(own) and words & _EVERY <= _WORDS[expected]:
        return expected

    def odds(ranked: tuple[str, float]) -> float:
        code, probability = ranked
        return probability * (4 if code == expected else 1) * (3 if code in KNOWN else 1)

    return str(max(_identifier().rank(text), key=odds)[0])


def _plain_language(texts: list[str]) -> str | None:
    """The known language that the script or the common words leave no doubt of."""
    text = " ".join(texts)
    if japanese := len(_JAPANESE.findall(text)):
        written = _KANA.search(text) or (japanese < KANJI_RUN and _in_japanese_code(text))
        if written and japanese > len(re.findall("[a-z]", _ADDRESS.sub("", text))) / 3:
            return "ja"
    words = " ".join(map(_without_names, texts)).lower().split()
    common = [word for word in words if word in _EVERY]
    counts = {code: sum(map(known.__contains__, common)) for code, known in _WORDS.items()}
    best = max(counts, key=counts.__getitem__)
    if best not in KNOWN or counts[best] < max(2, len(words) / 7):
        return None
    if best != DEFAULT and counts[best] < counts[DEFAULT] + 2 and _OWN[best].isdisjoint(common):
        return None  # As in "a de facto ban".
    for code, rival in _WORDS.items():
        against = sum(word in rival and word not in _WORDS[best] for word in common)
        lead = counts[best] - counts[code]
        if code != best and lead < 2 * against + (code != "da"):  # Danish is the rarer.
            return None
    return best


def _in_japanese_code(text: str) -> bool:
    """Most simplified Chinese characters are not."""
    kanji = "".join(_JAPANESE.findall(text))
    return kanji.encode("cp932", "ignore").decode("cp932") == kanji


def _without_names(text: str) -> str:
    """Names say nothing of the language around them, nor do the particles inside them."""
    words = _WORD.findall(unicodedata.normalize("NFC", _ADDRESS.sub("", text)))
    if (text.isupper() and len(words) > 1) or _NOT_LATIN.search(text):
        return " ".join(words).lower()
    named = [not (word[index == 0 :].islower()) for index, word in enumerate(words)] + [False]
    return " ".join(
        word
        for index, word in enumerate(words)
        if not named[index] and not (named[index - 1] and named[index + 1] and len(word) < 3)
    )


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages([*KNOWN, *_OTHERS.split()])
    return identifier
