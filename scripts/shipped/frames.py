"""Sets real pledges in other words, so that a model learns their meaning and not their frame."""

import random
import re
from collections.abc import Sequence
from dataclasses import replace
from string import Formatter

import torch
from shipped.material import WORDING, with_names
from shipped.varying import vary

from pledgetool.training.examples import Example
from pledgetool.training.lessons import Lesson
from pledgetool.training.tasks import LEVEL, MEANING, OTHER_LEVEL, TESTABLE, THEME

_KINDS = {"same": 0.47, "refusal": 0.06, "vague": 0.04, "none": 0.43}
#: The level of each kind that changes it, and whether that kind is testable.
_LABELS_OF = {"refusal": (4, True), "vague": (3, False), "none": (1, False)}
#: A sentence is reframed if it is this likely to be more than rhetoric.
_SURE = 0.85
_HEADING = 70
_NAMES = {"party": "{party}", "rival": "{rival}"}


def reframed(
    lessons: Sequence[Lesson], language: str, count: int, seed: int = 0, only: str | None = None
) -> Lesson:
    """`count` rewordings of the lessons' pledges, with the targets that each frame implies.

    `only` is a frame that keeps the pledge, to be used for all of them.
    """
    wording, dice = WORDING[language], random.Random(seed)
    pledges = [
        (lesson, row, parts)
        for lesson in lessons
        for row in (lesson.targets[LEVEL][:, 2:].sum(1) > _SURE).nonzero()[:, 0].tolist()
        if lesson.examples[row].language in (language, None)
        and (parts := _parts(lesson.texts[row], language))
    ]
    widths = {task: rows.shape[1] for lesson in lessons for task, rows in lesson.targets.items()}
    targets = {task: torch.zeros(count, width) for task, width in widths.items()}
    examples: list[Example] = []
    while len(examples) < count:
        lesson, row, parts = dice.choice(pledges)
        (kind,) = dice.choices(list(_KINDS), list(_KINDS.values()))
        frame = dice.choice(wording[kind])
        if only:
            kind, frame = "same", only
        if any(name and name not in parts for _, name, _, _ in Formatter().parse(frame)):
            continue
        if kind == "refusal" and lesson.targets[LEVEL][row, 5:].sum() < _SURE:
            continue
        lead_in, _, text = frame.format_map(parts).rpartition(" | ")
        text, lead_in = with_names([text, lead_in], language, dice)
        pos = len(examples)
        examples.append(Example(text, "reframed", pos, lead_in=lead_in or None, language=language))
        for task, rows in lesson.targets.items():
            targets[task][pos] = rows[row]
        if kind in _LABELS_OF:
            level, testable = _LABELS_OF[kind]
            targets[LEVEL][pos] = torch.eye(widths[LEVEL])[level - 1]
            targets[TESTABLE][pos] = torch.eye(2)[int(testable)]
        if kind == "refusal":  # Its theme may now be the opposite one.
            targets[THEME][pos], targets[MEANING][pos] = 0, 0
    return Lesson(examples, targets | {OTHER_LEVEL: targets[LEVEL]}, alone=0.5, reword=vary)


def as_headings(headings: Lesson, text: Lesson) -> Lesson:
    """Each short, firm pledge over three of the text's sentences that are none."""
    firm = headings.targets[LEVEL][:, 3:].sum(1) > _SURE
    short = [row for row, one in enumerate(headings.texts) if firm[row] and len(one) < _HEADING]
    plain = (text.targets[LEVEL][:, 0] > _SURE).nonzero()[:, 0].tolist()
    bodies = (plain[start : start + 3] for start in range(0, len(plain), 3))
    chosen = [
        pair
        for heading, body in zip(short, bodies, strict=False)
        for pair in [(headings, heading), *((text, row) for row in body)]
    ]
    examples = [
        replace(lesson.examples[row], doc_id="headed", pos=pos)
        for pos, (lesson, row) in enumerate(chosen)
    ]
    targets = {
        task: torch.stack([lesson.targets[task][row] for lesson, row in chosen])
        for task in (LEVEL, OTHER_LEVEL, TESTABLE)
    }
    return Lesson(examples, targets, alone=0)


def _parts(text: str, language: str) -> dict[str, str]:
    wording = WORDING[language]
    if not (match := re.fullmatch(wording["pledge"], text)):
        return {}
    parts = {name: part[0].lower() + part[1:] for name, part in match.groupdict().items()}
    if language in ("de", "ja"):  # A capital there is a noun's or a name's.
        parts = match.groupdict()
    if language == "en":
        forms = wording["verbs"].get(parts["verb"]) or _regular_forms(parts["verb"])
        parts |= dict(zip(("did", "done", "doing"), forms.split(), strict=True))
        if passive := re.fullmatch(wording["object"], parts["rest"]):
            parts |= passive.groupdict()
    capitals = {name.capitalize(): part[:1].upper() + part[1:] for name, part in parts.items()}
    return parts | capitals | _NAMES


def _regular_forms(verb: str) -> str:
    past = re.sub(r"(?<=[^aeiou])y$", "i", verb.removesuffix("e")) + "ed"
    return f"{past} {past} {re.sub(r'(?<!e)e$', '', verb)}ing"
