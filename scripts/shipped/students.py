"""The two small networks that ship. Each is as large as the speed of `score` allows."""

import random
import re
from collections.abc import Sequence
from dataclasses import replace

from shipped import start
from shipped.course import Course
from shipped.frames import as_headings, reframed
from shipped.parts import Parts
from shipped.patterns import patterned
from shipped.varying import vary

from pledgetool.training.encoders import TransformerEncoder
from pledgetool.training.examples import Example, texts_of
from pledgetool.training.learners import Learner
from pledgetool.training.lessons import Lesson
from pledgetool.training.pruning import keep_pieces, narrow_layers
from pledgetool.training.recipe import MINI_LM, MULTILINGUAL
from pledgetool.training.tasks import LEVEL, MEANING, OTHER_LEVEL, SIZES, label_targets

_LATIN = re.compile(r"[ -~äöüßåæøéáíóúñàâçèêëîïôùûœ]*", re.IGNORECASE)
_JAPANESE = re.compile("[ぁ-鿿]")
_RAREST_PIECE = -14
_REFRAMED = {"ja": 14_000, "de": 4000, "sv": 4000, "no": 3000, "es": 3000, "fr": 3000}


def english_lessons(
    course: Course, parts: Parts, pool: Sequence[Example], seed: int
) -> list[Lesson]:
    real = [
        course.real(_english(parts.real), 0.6, passes=2),
        course.real(parts.first, 0.45, meanings=False),
        course.real(pool, 0, passes=0.8),
    ]
    written = course.written(_english(parts.written), passes=1.5)
    frames = replace(reframed([*real, written], "en", 80_000, seed), passes=0.25)
    return [*real, written, frames, course.crowd(parts.crowd, passes=1)]


def later_english(
    course: Course, later: Sequence[Example], pool: Sequence[Example]
) -> list[Lesson]:
    """More wordings, and more of other countries' styles."""
    examples = patterned(50_000)
    targets = label_targets(examples)
    return [
        Lesson(examples, targets | {OTHER_LEVEL: targets[LEVEL]}, 0.3, 0.6, vary),
        course.written(_english(later), passes=6),
        course.real([one for one in pool if one.doc_id == "passages"], 0, passes=1.5),
    ]


def headed_english(course: Course, parts: Parts) -> Lesson:
    """In real text most headings are topics, so context would overrule a pledge that is one."""
    text = course.real(parts.first, 0.45, meanings=False)
    written = course.written(_english(parts.written), passes=1)
    return as_headings(reframed([text, written], "en", 25_000, only="{Act}"), text)


def other_lessons(course: Course, parts: Parts, pool: Sequence[Example], seed: int) -> list[Lesson]:
    own = [
        course.real(_english(parts.real, False), 0.6, passes=1.5),
        course.real(pool, 0, passes=0.7),
        course.written(_english(parts.written, False), passes=1.5),
    ]
    frames = [
        replace(reframed(own, language, count, seed), passes=0.25)
        for language, count in _REFRAMED.items()
    ]
    return [*own, *frames]


def later_others(course: Course, later: Sequence[Example]) -> list[Lesson]:
    real = [one for one in later if one.doc_id != "written"]
    written = [one for one in _english(later, False) if one.doc_id == "written"]
    return [course.real(real, 0.8, passes=4), course.written(written, passes=6)]


def english_for_others(course: Course, parts: Parts) -> list[Lesson]:
    """What is learned in one language carries over to the others."""
    return [
        course.real(_english(parts.real), 0.6, passes=0.3),
        course.real(parts.first, 0.45, passes=0.12, meanings=False),
        course.written(_english(parts.written), passes=0.2),
    ]


def english_student(course: Course, parts: Parts) -> Learner:
    student = _student(TransformerEncoder(MINI_LM, 2), course)
    start.load_weights(course.first_themes, student.network)
    narrow_layers(student.encoder, 1152, sample_of([*parts.first, *_english(parts.written)]))
    return student


def multilingual_student(course: Course, parts: Parts) -> Learner:
    """Its embeddings stay as they are, so that words that it never saw keep their meanings."""
    encoder = TransformerEncoder(MULTILINGUAL, 4)
    encoder.freeze_lower(0)
    keep_pieces(encoder, _is_wanted)
    narrow_layers(encoder, 1024, sample_of(_english([*parts.real, *parts.written], False)))
    return _student(encoder, course)


def sample_of(examples: Sequence[Example]) -> list[str]:
    return texts_of(random.Random(0).sample(examples, 768))


def _student(encoder: TransformerEncoder, course: Course) -> Learner:
    sizes = SIZES | {OTHER_LEVEL: SIZES[LEVEL], MEANING: course.meanings.width}
    return Learner(encoder, sizes, course.teacher.cache, dropout=0.0)


def _english(examples: Sequence[Example], wanted: bool = True) -> list[Example]:
    return [one for one in examples if (one.language == "en") == wanted]


def _is_wanted(piece: str, chance: float) -> bool:
    if _LATIN.fullmatch(piece):
        return chance > _RAREST_PIECE or len(piece) < 3
    if len(piece) == 1:
        return not piece.isalpha() or piece < "\u0250" or "\u3000" < piece < "\ua000"
    return (
        bool(_JAPANESE.search(piece)) and piece.encode("cp932", "ignore").decode("cp932") == piece
    )
