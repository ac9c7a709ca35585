"""A quick check that text is English, from its function words and how well a vocabulary fits it.

Each word gives evidence: positive for English, negative against. Names and figures give little,
so a short heading passes unless it stands among sentences of another language.
"""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pledgetool.inference.neighbours import NO_NEIGHBOUR

_FOREIGN_BELOW = -1.4
_SURE_FROM = 2.0

_ENGLISH = frozenset(
    """the and that with our are have has this from by which their they you your its not been would
    should shall must who more these those were than there into it be what when""".split()  # noqa: SIM905
)
# As common in English, but words of another language too.
_SHARED = frozenset("of to for we will is on as at all or was new but can".split())  # noqa: SIM905
_FOREIGN = frozenset(
    """der die das und wir nicht für von zu mit den dem ein eine einen einer ist sind werden wird
    auf im sich auch bei oder wollen mehr durch des zur zum sie ich es
    le la les et du une nous pour dans qui que est sont au aux sur avec pas ce cette ces nos notre
    il ils un de en à se leur tous vous je
    el los las y por para una con más su sus como al lo nuestro nuestra vamos todos
    os da dos em uma não ao na mais é com di che della delle dei gli è sono nel alla più
    het een van voor zijn wij niet naar worden wordt aan ook te moet meer dat op willen vir ons nie
    och att som är vi ska vill för av på inte med det ett og til skal vil ikke af er að við
    ja että ovat ei myös tulee się nie że dla jest oraz w z na pro že budeme bude sa za
    și în să pentru az és hogy egy ve bir için bu dan yang untuk kami akan dengan
    yn yr ar bydd mae ac ein ni wedi gyda hefyd byddwn agus ag chun ng mga ang kwa ya wa""".split()  # noqa: SIM905
)
_LETTERS = re.compile(r"[^\W\d_]+")
_OTHER_SCRIPT = re.compile(r"[^\x00-\u036f\u1e00-\u1eff\ufb00-\ufb06\uff21-\uff5a]")
_ADDRESS = re.compile(r"://|www\.|@|\w\.\w{2}")
_LONGEST_ACRONYM = 5


def has_words(text: str) -> bool:
    """Whether there is any letter to judge."""
    return _LETTERS.search(text) is not None


def word_evidence(word: str, pieces: Sequence[str]) -> float:
    """The evidence of one space-separated word, which the vocabulary cuts into `pieces`."""
    parts = _LETTERS.findall(word)
    letters = "".join(parts)
    if foreign := len(_OTHER_SCRIPT.findall(letters)):
        return -max(1.0, foreign * 0.75)
    if not letters or _ADDRESS.search(word):
        return 0.0
    lower = letters.lower()
    if lower in _ENGLISH:
        return 2.0
    if lower in _SHARED:
        return 1.0
    if letters.isupper() and len(letters) <= _LONGEST_ACRONYM:
        return 0.0
    weight = 1.0 if letters[0].islower() else 0.5
    if lower in _FOREIGN:
        return -2.0 * weight
    if not letters.isascii():
        return -weight
    cuts = sum(piece.startswith("##") for piece in pieces)
    if cuts == 0:
        return 0.75 if len(letters) > 3 else 0.0
    # An English word that the vocabulary lacks is still cut into a long stem and an ending.
    return -weight if len(letters) / (cuts + len(parts)) < 4 else 0.0


def are_english(evidence: NDArray[np.float64], neighbours: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Judge each text by its summed evidence and, where that is weak, by its neighbours'."""
    votes = evidence.clip(-_SURE_FROM, _SURE_FROM)[neighbours]
    around = np.where(neighbours == NO_NEIGHBOUR, 0, votes).sum(1)
    doubtful = (evidence < _SURE_FROM) & (around <= -_SURE_FROM)
    return np.where(doubtful, False, evidence >= _FOREIGN_BELOW)
